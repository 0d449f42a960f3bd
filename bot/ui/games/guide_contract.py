"""How a game explains itself."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from bot.tables.settings import Setting
from bot.ui.screens.parts import SettingWords


class GameGuide(ABC):
    @abstractmethod
    def rules_page(self, rules: str, seats: int) -> str: ...

    def setting_words(self) -> Mapping[Setting, SettingWords]:
        """For the game's server settings."""
        return {}
