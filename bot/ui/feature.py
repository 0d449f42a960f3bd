"""All that a feature hands to the core. Its buttons need no list: declaring one is enough."""

from collections.abc import Sequence

from bot.storage.store import Store
from bot.tables.core import Service
from bot.ui.additions import Additions
from bot.ui.handlers import Command
from bot.ui.messages.messages import Messages
from bot.ui.screens.contracts import ModeScreens


class Feature(Additions):
    commands: Sequence[Command] = ()
    modes: Sequence[ModeScreens] = ()  # Each names its mode.
    store = Store()

    def services(self, messages: Messages) -> Sequence[Service]:
        """Called once, as the bot is put together."""
        return ()
