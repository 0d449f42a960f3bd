"""One command or click, with everything that an action needs to answer it."""

from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial

import discord

from bot.runtime.background import Background
from bot.runtime.clock import Clock
from bot.runtime.jobs import JobQueue
from bot.storage.database import Database, StorageError
from bot.storage.records import Person, Presence
from bot.tables.auto_pass import AutoPass
from bot.tables.bars import Bars
from bot.tables.challenges import Challenges
from bot.tables.daily.dailies import Dailies
from bot.tables.idle import IdleTables
from bot.tables.people import People
from bot.tables.privacy import Privacy
from bot.tables.recounts import Recounts
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.runner import Step, Tables, unchanged
from bot.tables.settings import Settings
from bot.tables.steps import presence
from bot.tables.table import Table
from bot.ui.controls import AT_A_TABLE, Action, Control
from bot.ui.emojis import SuitEmojis
from bot.ui.languages import language_of
from bot.ui.messages.channel_events import ChannelEvents
from bot.ui.messages.panel import Panel
from bot.ui.messages.panels import Panels
from bot.ui.messages.table_message import TableMessages
from bot.ui.screens.panel_state import Page
from bot.ui.screens.parts import Screen, screen
from bot.ui.transport.calls import Channel, Content, Token
from bot.ui.transport.faults import CallFailed
from bot.ui.transport.reply import Reply


@dataclass(frozen=True)
class Services:
    tables: Tables
    auto_pass: AutoPass
    settings: Settings
    database: Database
    clock: Clock
    background: Background
    emojis: SuitEmojis
    table_messages: TableMessages
    panels: Panels
    channel_events: ChannelEvents
    privacy: Privacy
    people: People
    challenges: Challenges
    bars: Bars
    recounts: Recounts
    idle: IdleTables
    dailies: Dailies
    reviews: JobQueue
    file_jobs: JobQueue  # Charts, exports and recounts, which should not wait behind reviews.


class ActionContext:
    """Until it is closed, it holds back pushes to the person's panel."""

    def __init__(self, services: Services, interaction: discord.Interaction, control: Control) -> None:
        self.services = services
        self.interaction = interaction
        self.control = control
        self.person = person_of(interaction.user)
        self.guild_id, self.channel_id = interaction.guild_id or 0, interaction.channel_id or 0
        private = interaction.message is not None and interaction.message.flags.ephemeral
        self.on_panel = private and control.action in AT_A_TABLE  # So the answer changes it in place.
        self._on_posted = partial(services.channel_events.answer_posted, self.channel_id, self.person.id)
        token = Token.of(interaction, services.emojis.colour, self._on_posted)
        self.reply = Reply(interaction, token, services.clock, services.background)
        self._held = ExitStack()
        table = self.table_meant()
        self.panel = self._hold_panel(table.id if table else control.table_id)
        if table and self.on_panel:
            self.follow(table)
        self._moment_tapped = self.panel.content.moment()

    def close(self) -> None:
        self.reply.finish()
        self._held.close()

    @property
    def choice(self) -> str:
        """What was picked from a menu."""
        values = dict(self.interaction.data or {}).get("values")
        return str(values[0]) if isinstance(values, list) and values else ""

    @property
    def language(self) -> str:
        return language_of(self.services.settings, self.person.id, self.interaction.locale.value)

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

    def table_meant(self) -> Table | None:
        tables = self.services.tables
        return tables.meant_by(self.person.id, self.guild_id, self.channel_id, self.control.table_id)

    def mean_channels_table(self) -> None:
        """For what outlasts one deal, such as the waiting list: whichever table is here now."""
        if (table := self.services.tables.in_channel(self.channel_id)) is None:
            raise TableRefusal(TableReason.NO_TABLE)
        self.control = self.control._replace(table_id=table.id)

    def table(self) -> Table:
        """The table that this is about. My hand, at any age, leads to the present one."""
        if (table := self.table_meant()) is None:
            raise TableRefusal(TableReason.NO_TABLE)
        self.follow(table)
        if self.control.table_id not in (0, table.id) and self.control.action is not Action.HAND:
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

    async def take_seat(self) -> Table:
        """The same, for someone who must have a seat there."""
        table = await self.sit_down()
        table.require_seat(self.person.id)
        return table

    async def change(self, step: Step) -> Table:
        return self.follow(await self.services.tables.change(self.table(), step))

    def follow(self, table: Table) -> Table:
        if table.includes(self.person.id):
            if self.panel.table_id != table.id:
                self.panel = self._hold_panel(table.id)
            self.panel.follow(table)
        return table

    async def show_panel(self) -> None:
        self.services.panels.place(self.panel, self.channel_id)
        await (
            self.panel.update(self.reply, self._moment_tapped)
            if self.on_panel
            else self.panel.open(self.reply)
        )

    async def acknowledge_on_panel(self) -> None:
        """For an answer that has to wait for something else."""
        with suppress(CallFailed):  # The answer itself will meet the same fault, and deal with it.
            await self.reply.acknowledge()

    async def tell(self, text: str) -> None:
        await self.reply.private(screen(text))

    async def announce(self, message: Screen) -> int:
        """Answer in public, and return the id. If it is too late for that, post in the channel as well."""
        if message_id := await self.reply.public(message):
            return message_id
        await self.reply.private(message)
        return await self.post(message)

    async def post(self, message: Screen) -> int:
        channel = Channel(self.interaction.client, self.channel_id, self.services.emojis.colour)
        message_id = await channel.send(Content(message), str(self.interaction.id))
        self._on_posted(message_id, False)
        return message_id

    async def refuse(self, text: str) -> None:
        if self.on_panel:
            self.panel.content.notice = text
            await self.show_panel()
        else:
            await self.tell(text)

    def _hold_panel(self, table_id: int) -> Panel:
        answering = self.services.panels.answering(
            table_id, self.person.id, self.channel_id, self.interaction.id
        )
        panel = self._held.enter_context(answering)
        panel.content.locale = self.interaction.locale.value
        if self.control.action in AT_A_TABLE:
            panel.content.notice, panel.content.page, panel.content.tap = None, Page.MAIN, self.interaction.id
        return panel


Handler = Callable[[ActionContext], Awaitable[None]]
RunCommand = Callable[[discord.Interaction, Handler], Awaitable[None]]


def person_of(user: discord.User | discord.Member) -> Person:
    own = (user.guild_avatar if isinstance(user, discord.Member) else None) or user.avatar
    return Person(user.id, user.display_name, f"{own.url.rpartition('.')[0]}.png?size=128" if own else None)
