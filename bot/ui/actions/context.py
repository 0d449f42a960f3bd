"""One command or click, with everything that an action needs to answer it."""

from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.runtime.background import Background
from bot.runtime.clock import Clock
from bot.runtime.jobs import JobQueue
from bot.storage.database import Database, StorageError
from bot.storage.records import Person, Presence
from bot.tables.privacy import Privacy
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.runner import Step, Tables, unchanged
from bot.tables.settings import Settings
from bot.tables.steps import presence
from bot.tables.steps.passing import AutoPass
from bot.tables.table import Table
from bot.ui.controls import Control
from bot.ui.languages import language_of
from bot.ui.messages.panel import Panel
from bot.ui.publishing.publisher import Publisher
from bot.ui.screens.parts import Screen, screen
from bot.ui.transport.calls import Channel, Content
from bot.ui.transport.reply import Reply


@dataclass(frozen=True)
class Services:
    tables: Tables
    publisher: Publisher
    auto_pass: AutoPass
    settings: Settings
    database: Database
    clock: Clock
    background: Background
    privacy: Privacy
    reviews: JobQueue
    file_jobs: JobQueue  # Charts and exports, which should not wait behind reviews.


@dataclass(frozen=True)
class ActionContext:
    services: Services
    interaction: discord.Interaction
    control: Control
    reply: Reply
    panel: Panel
    person: Person
    guild_id: int
    channel_id: int
    on_panel: bool  # The click came from the panel, so the answer changes it in place.

    @property
    def choice(self) -> str:
        """What was picked from a menu."""
        values = dict(self.interaction.data or {}).get("values")
        return str(values[0]) if isinstance(values, list) and values else ""

    @property
    def server_locale(self) -> str:
        return self.interaction.guild_locale.value if self.interaction.guild_locale else ""

    @property
    def server_language(self) -> str:
        return language_of(self.services.settings, self.guild_id, self.server_locale)

    def require_admin(self) -> None:
        # Checked at every step: a server can show the command to anyone, and a menu outlives a role.
        if not self.interaction.permissions.manage_guild:
            raise TableRefusal(TableReason.ADMIN_ONLY)

    def table(self) -> Table:
        """The table that this is about."""
        table = self.services.tables.in_channel(self.channel_id)
        if table is None:
            raise TableRefusal(TableReason.NO_TABLE)
        self.follow(table)
        if self.control.table_id not in (0, table.id):
            raise TableRefusal(TableReason.OLD_TABLE)
        return table

    async def sit_down(self) -> Table:
        """The table, with this person's seat back from any stand-in and its clock running."""
        table = self.table()
        if table.presence_of(self.person.id) is Presence.AWAY:
            return await self.change(lambda table: presence.come_back(table, self.person.id))
        if self.services.tables.is_stopped(table):
            with suppress(StorageError):  # Looking at cards needs no database.
                return await self.change(unchanged)
        return table

    async def change(self, step: Step) -> Table:
        return self.follow(await self.services.tables.change(self.table(), step))

    def follow(self, table: Table) -> Table:
        if table.seat_of(self.person.id) is not None:
            self.panel.follow(table)
        return table

    async def show_panel(self) -> None:
        await (self.panel.update(self.reply) if self.on_panel else self.panel.open(self.reply))

    async def tell(self, text: str) -> None:
        await self.reply.private(screen(text))

    async def announce(self, message: Screen) -> None:
        """Answer in public. If it is too late for that, post in the channel as well as answering."""
        if await self.reply.public(message) is None:
            await self.reply.private(message)
            await self.post(message)

    async def post(self, message: Screen) -> None:
        channel = Channel(self.interaction.client.http, self.channel_id)
        await channel.send(Content(message), nonce=str(self.interaction.id))

    async def refuse(self, text: str) -> None:
        if self.on_panel:
            self.panel.notice = text
            await self.panel.update(self.reply)
        else:
            await self.tell(text)


def person_of(user: discord.User | discord.Member) -> Person:
    own = (user.guild_avatar if isinstance(user, discord.Member) else None) or user.avatar
    return Person(user.id, user.display_name, f"{own.url.rpartition('.')[0]}.png?size=128" if own else None)
