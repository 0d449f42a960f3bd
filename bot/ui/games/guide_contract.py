"""How a game explains itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping

from bot.tables.options import Setting
from bot.ui.screens.parts import SettingWords


class GameGuide(ABC):
    @abstractmethod
    def rules_pages(self, rules: str, seats: int) -> list[str]:
        """Each fits a phone's screen. The first tells a newcomer the aim."""

    def switch_words(self) -> Mapping[str, SettingWords]:
        """For each of the game's `switches`."""
        return {}

    def setting_words(self, value_of: Callable[[Setting], str]) -> Mapping[Setting, SettingWords]:
        """For the game's server settings, given their present values."""
        return {}
