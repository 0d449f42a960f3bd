"""Big Two, explained."""

from collections.abc import Callable, Mapping

from bot.locales import _
from bot.render.bigtwo import rulebook
from bot.render.bigtwo.switches import preset_name, switch_words
from bot.tables.games.bigtwo import AS_IN_PRESET, BIG_TWO, PRESET, RULE_SWITCHES, decode_rules
from bot.tables.options import Setting
from bot.ui.games.contract import GameGuide
from bot.ui.screens.parts import SettingWords


class BigTwoGuide(GameGuide):
    def rules_pages(self, rules: str, seats: int) -> list[str]:
        return rulebook.rules_pages(decode_rules(rules), seats)

    def switch_words(self) -> Mapping[str, SettingWords]:
        return {
            switch: SettingWords(
                title, meaning, {str(each): name for each, name in names.items()}.__getitem__
            )
            for switch, (title, meaning, names) in switch_words().items()
        }

    def setting_words(self, value_of: Callable[[Setting], str]) -> Mapping[Setting, SettingWords]:
        preset = BIG_TWO.positions(BIG_TWO.presets[value_of(PRESET)])
        about_presets = _("The preset: the set of rules that new tables start from. House rules change it.")
        found = {PRESET: SettingWords(_("Rules"), about_presets, preset_name)}
        for switch, words in self.switch_words().items():
            labels = {position: words.label(position) for position in BIG_TWO.switches[switch]}
            labels[AS_IN_PRESET] = _("As in the preset: {value}").format(value=labels[preset[switch]])
            found[RULE_SWITCHES[switch]] = words._replace(label=labels.__getitem__, unset=AS_IN_PRESET)
        return found
