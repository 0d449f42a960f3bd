"""All the messages that the bot keeps up to date."""

from bot.tables.core import Service
from bot.ui.messages.channel_events import ChannelEvents
from bot.ui.messages.live import MessageServices
from bot.ui.messages.table_message import TableMessages
from bot.ui.transport.calls import Channel


class Messages(Service):
    def __init__(self, services: MessageServices) -> None:
        super().__init__(services.core)
        self.services = services
        self.public = TableMessages(services)
        self.panels = self.public.panels
        self.events = ChannelEvents(services.core.tables, self.public, services.core.clock)

    async def load(self) -> None:
        await self.public.load()

    def settings_changed(self, user_id: int) -> None:
        """It may be their turn just now, at any table."""
        for table in self.core.tables:
            if table.has_place(user_id):
                self.core.auto_moves.watch(table)
                self.public.refresh(table)
                self.panels.refresh(table.id)

    def channel(self, channel_id: int) -> Channel:
        return Channel(self.services.client, channel_id, self.services.emojis.colour)
