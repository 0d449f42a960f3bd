"""Gives each table its own board and announcer, so that a slow channel holds up no other."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial

import discord

from bot.runtime.background import Background
from bot.runtime.clock import Clock
from bot.storage.database import Database, StorageError
from bot.storage.postings import delete_posting, load_postings
from bot.storage.records import Ending, Phase, Posting
from bot.tables.refusal import TableRefusal
from bot.tables.runner import Tables
from bot.tables.settings import Settings
from bot.tables.steps.passing import AutoPass
from bot.tables.table import Table
from bot.ui.access import access_trouble, unexplained_trouble
from bot.ui.messages.panels import Panels
from bot.ui.publishing.announcer import Announcer
from bot.ui.publishing.board import BURIED_UNDER, Board
from bot.ui.publishing.easel import Easel
from bot.ui.publishing.errand import Errand
from bot.ui.publishing.outlet import Outlet
from bot.ui.publishing.painter import Painter
from bot.ui.transport.calls import Channel
from bot.ui.transport.faults import Fault
from bot.ui.transport.limiter import Limiter
from bot.ui.transport.reply import Reply


@dataclass
class _Publication:
    outlet: Outlet
    easel: Easel
    board: Board
    errands: list[Errand]
    told_of_trouble: set[int] = field(default_factory=set)


@dataclass
class Publisher:
    client: discord.Client
    tables: Tables
    panels: Panels
    limiter: Limiter
    painter: Painter
    auto_pass: AutoPass
    settings: Settings
    database: Database
    clock: Clock
    background: Background
    _publications: dict[int, _Publication] = field(default_factory=dict, init=False)
    _stored: dict[int, Posting] = field(default_factory=dict, init=False)
    _withheld: set[int] = field(default_factory=set, init=False)

    async def load(self) -> None:
        self._stored = await load_postings(self.database)

    def publish(self, table: Table) -> None:
        if table.id not in self._publications:
            self._publications[table.id] = self._publication_for(table)
        self._publications[table.id].outlet.table = table
        self.painter.prepare(table)
        self.review(table)

    def review(self, table: Table) -> None:
        """Look again at whether the table's channel needs anything."""
        if (publication := self._publications.get(table.id)) and table.id not in self._withheld:
            for errand in publication.errands:
                errand.request()

    @asynccontextmanager
    async def first_post_as(self, reply: Reply | None, table_id: int) -> AsyncIterator[None]:
        """If the block opens this table, post it as the answer, which puts it above the opener's panel."""
        self._withheld.add(table_id)
        try:
            yield
            if reply and (publication := self._publications.get(table_id)):
                await publication.board.post_as(reply)
        finally:
            self._withheld.remove(table_id)
            if publication := self._publications.get(table_id):
                self.review(publication.outlet.table)

    def link_to(self, table: Table) -> str:
        publication = self._publications.get(table.id)
        posting = publication.outlet.posting if publication else self._stored.get(table.id)
        channel = f"https://discord.com/channels/{table.guild_id}/{table.channel_id}"
        return f"{channel}/{posting.message_id}" if posting and posting.message_id else channel

    def note_permissions(self, channel_id: int, granted: discord.Permissions) -> None:
        if (publication := self._in_channel(channel_id)) and publication.easel.allow_pictures(
            granted.attach_files
        ):
            self.review(publication.outlet.table)

    def trouble_for(self, interaction: discord.Interaction) -> str | None:
        """What to tell this person, once, if the channel has shut the bot out. Retries if that seems over."""
        publication = self._in_channel(interaction.channel_id or 0)
        if publication is None or not any(errand.blocked for errand in publication.errands):
            return None
        trouble = access_trouble(interaction)
        if trouble is None:
            if any(errand.refusals > 1 for errand in publication.errands):
                trouble = unexplained_trouble()
            else:
                publication.told_of_trouble.clear()
            for errand in publication.errands:
                errand.unblock()
        if trouble is None or interaction.user.id in publication.told_of_trouble:
            return None
        publication.told_of_trouble.add(interaction.user.id)
        return trouble

    def chat_posted(self, channel_id: int) -> None:
        for panel in self.panels.in_channel(channel_id):
            panel.depth += 1
        if publication := self._in_channel(channel_id):
            publication.board.depth += 1
            if publication.board.depth >= BURIED_UNDER:
                self.review(publication.outlet.table)

    def messages_deleted(self, channel_id: int, message_ids: set[int]) -> None:
        publication = self._in_channel(channel_id)
        if publication and publication.outlet.posting.message_id in message_ids:
            publication.board.lost = True
            self.review(publication.outlet.table)

    async def channel_gone(self, channel_id: int) -> None:
        if table := self.tables.in_channel(channel_id):
            # If it stays open, its next message fails and leads back here.
            with suppress(TableRefusal, StorageError):
                await self.tables.change(table, lambda table: table.closed(Ending.CHANNEL_GONE))

    def _in_channel(self, channel_id: int) -> _Publication | None:
        table = self.tables.in_channel(channel_id)
        return self._publications.get(table.id) if table else None

    def _publication_for(self, table: Table) -> _Publication:
        channel = Channel(self.client.http, table.channel_id)
        restored = table.id in self._stored
        posting = self._stored.pop(table.id, None) or Posting(table.id)
        outlet = Outlet(table, posting, channel, self.limiter, self.database, self.settings)
        easel = Easel(outlet, self.painter)
        board = Board(outlet, easel, self.panels, self.clock, restored=restored)
        announcer = Announcer(outlet, self.panels, self.auto_pass, self.clock)

        async def unless_gone(part: Board | Announcer) -> float | None:
            return None if outlet.table.ending is Ending.CHANNEL_GONE else await part.catch_up()

        on_rest = partial(self._at_rest, table.id)
        errands = [
            Errand(partial(unless_gone, part), on_rest, self.clock, self.background)
            for part in (board, announcer)
        ]
        return _Publication(outlet, easel, board, errands)

    async def _at_rest(self, table_id: int, fault: Fault | None) -> None:
        if (publication := self._publications.get(table_id)) is None:
            return
        table = publication.outlet.table
        if table.phase is not Phase.CLOSED:
            if fault is Fault.CHANNEL_GONE:
                await self.channel_gone(table.channel_id)
        elif all(errand.resting for errand in publication.errands):
            del self._publications[table_id]
            with suppress(StorageError):  # The row left behind costs one edit at the next start.
                await delete_posting(self.database, table_id)
