"""Big Two, explained."""

from collections.abc import Callable, Mapping

from bot.locales import _
from bot.render.bigtwo import rulebook
from bot.render.bigtwo.switches import preset_name, switch_words
from bot.tables.games.bigtwo import AS_IN_PRESET, PRESET, RULE_SWITCHES, decode_rules
from bot.tables.settings import Setting
from bot.ui.games.guide_contract import GameGuide
from bot.ui.screens.parts import SettingWords
from engine import Rules


class BigTwoGuide(GameGuide):
    def rules_pages(self, rules: str, seats: int) -> list[str]:
        return rulebook.rules_pages(decode_rules(rules), seats)

    def setting_words(self, value_of: Callable[[Setting], str]) -> Mapping[Setting, SettingWords]:
        preset = Rules.preset(value_of(PRESET))
        about_presets = _("The preset: the set of rules that new tables start from. House rules change it.")
        found = {PRESET: SettingWords(_("Rules"), about_presets, preset_name)}
        for switch, (title, meaning, positions) in switch_words().items():
            labels = {str(position): label for position, label in positions.items()}
            labels[AS_IN_PRESET] = _("As in the preset: {value}").format(
                value=positions[getattr(preset, switch)]
            )
            found[RULE_SWITCHES[switch]] = SettingWords(title, meaning, labels.__getitem__, AS_IN_PRESET)
        return found
