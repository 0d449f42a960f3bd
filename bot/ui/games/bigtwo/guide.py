"""Big Two, explained."""

from collections.abc import Mapping

from bot.locales import _
from bot.render.bigtwo.rulebook import rules_text
from bot.render.bigtwo.switches import preset_name, switch_words
from bot.tables.games.bigtwo import (
    AS_IN_PRESET,
    PRESET,
    RULE_SWITCHES,
    decode_rules,
)
from bot.tables.settings import Setting
from bot.ui.games.guide_contract import GameGuide
from bot.ui.screens.parts import SettingWords


class BigTwoGuide(GameGuide):
    def rules_page(self, rules: str, seats: int) -> str:
        return rules_text(decode_rules(rules), seats)

    def setting_words(self) -> Mapping[Setting, SettingWords]:
        found = {PRESET: SettingWords(_("Rules"), _("The preset that new tables start from."), preset_name)}
        for switch, (title, positions) in switch_words().items():
            labels = {str(position): label for position, label in positions.items()}
            labels[AS_IN_PRESET] = _("As in the preset")
            meaning = _("A house rule on top of the preset. `/bigtwo rules` explains those in force.")
            found[RULE_SWITCHES[switch]] = SettingWords(title, meaning, labels.__getitem__, AS_IN_PRESET)
        return found
