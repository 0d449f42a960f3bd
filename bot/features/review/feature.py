"""What this feature hands to the core."""

from collections.abc import Sequence

from bot.features.review.actions import Review, Reviews
from bot.locales import _
from bot.tables.core import Service
from bot.tables.games.bigtwo import BIG_TWO
from bot.ui.feature import Feature
from bot.ui.messages.messages import Messages
from bot.ui.screens.parts import Component, button


class Reviewing(Feature):
    def services(self, messages: Messages) -> Sequence[Service]:
        return [Reviews(messages.core)]

    def deal_buttons(self, game_name: str, table_id: int) -> list[Component]:
        return [button(_("Review"), Review(table_id))] if game_name == BIG_TWO.name else []


FEATURE = Reviewing()
