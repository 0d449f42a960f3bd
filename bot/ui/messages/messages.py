"""All the messages that the bot keeps up to date."""

import asyncio

from bot.runtime.load import Shed
from bot.tables.core import Service
from bot.ui.messages.channel_events import ChannelEvents
from bot.ui.messages.live import MessageServices
from bot.ui.messages.table_message import TableMessages
from bot.ui.transport.calls import Channel

_CATCH_UPS_A_SECOND = 60


class Messages(Service):
    def __init__(self, services: MessageServices) -> None:
        super().__init__(services.core)
        self.services = services
        self.public = TableMessages(services)
        self.panels = self.public.panels
        self.events = ChannelEvents(services.core.tables, self.public, services.core.clock)
        self._shed = Shed.NOTHING
        self._catching_up: asyncio.Task[None] | None = None
        self.core.load.on_change.append(self._load_changed)

    async def load(self) -> None:
        await self.public.load()

    def settings_changed(self, user_id: int) -> None:
        """It may be their turn just now, at any table."""
        for table in self.core.tables:
            if table.has_place(user_id):
                self.core.auto_moves.watch(table)
                self.public.refresh(table)
                self.panels.refresh(table.id)

    def _load_changed(self) -> None:
        before, self._shed = self._shed, self.core.load.shed
        if self._shed < before:
            if self._catching_up:
                self._catching_up.cancel()
            self._catching_up = self.core.background.start(self._catch_up())

    async def _catch_up(self) -> None:
        """A few tables at a time, or that would be a load of its own."""
        for table in [*self.core.tables, *self.public.closed_tables()]:
            self.public.refresh(table)
            self.panels.refresh(table.id)
            await self.core.clock.sleep(1 / _CATCH_UPS_A_SECOND)

    def channel(self, channel_id: int) -> Channel:
        return Channel(self.services.client, channel_id, self.services.emojis.colour)
