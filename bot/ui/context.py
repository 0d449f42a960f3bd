"""One command or click, with what a handler needs to answer it: a plain one, and one at a table."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import ExitStack, suppress
from typing import TypeVar

import discord

from bot.storage.database import StorageError
from bot.storage.records import Person, Presence
from bot.tables.core import Service
from bot.tables.focus import Asker, Found, Meant, found_or_not
from bot.tables.refusal import TableRefusal
from bot.tables.runner import Step, unchanged
from bot.tables.steps import presence
from bot.tables.table import Table
from bot.ui.controls import Control
from bot.ui.languages import language_of
from bot.ui.messages.messages import Messages
from bot.ui.messages.panel import Panel
from bot.ui.screens.panel_state import Question
from bot.ui.screens.parts import Screen, button, screen, small
from bot.ui.transport.calls import Content
from bot.ui.transport.reply import PrivateMessage, Reply

Wanted = TypeVar("Wanted", bound=Service)
Services = Mapping[type[Service], Service]


class Context:
    def __init__(
        self, services: Services, interaction: discord.Interaction, reply: Reply, held: ExitStack
    ) -> None:
        self.services = services
        self._held = held  # What is let go once the handler has ended.
        self.interaction = interaction
        self.reply = reply
        self.messages = self.service(Messages)
        self.core = core = self.messages.core
        self.database, self.tables, self.settings = core.database, core.tables, core.settings
        self.now = core.clock.now
        self.drawing = self.messages.services.drawing
        self.person = person_of(interaction.user)
        self.guild_id, self.channel_id = interaction.guild_id or 0, interaction.channel_id or 0
        self.asker = Asker(self.person.id, self.guild_id, self.channel_id)
        self.on_private = interaction.message is not None and interaction.message.flags.ephemeral

    @property
    def choice(self) -> str:
        return choice_of(self.interaction)

    @property
    def language(self) -> str:
        return language_of(self.core.settings, self.person.id, self.interaction.locale.value)

    @property
    def server_locale(self) -> str:
        return self.interaction.guild_locale.value if self.interaction.guild_locale else ""

    @property
    def server_language(self) -> str:
        return language_of(self.core.settings, self.guild_id, self.server_locale)

    def service(self, wanted: type[Wanted]) -> Wanted:
        service = self.services[wanted]
        assert isinstance(service, wanted)
        return service

    def at(self, table: Table | None, *, in_place: bool = False) -> TableContext:
        """For a handler that goes on to a table of its own choosing, or is about to open one."""
        return TableContext(self, found_or_not(table), 0, in_place=in_place)

    async def own_table(self) -> Table | None:
        return next(iter(await self.core.focus.own_tables(self.asker)), None)

    async def way_back(self, came_from: int = 0) -> int:
        """The id of the table that a page should lead back to, or 0 if they have a seat at none."""
        found = await self.core.focus.find(Meant.PRESENT, self.asker, came_from) if came_from else Found(None)
        named = found.table
        tables = filter(None, [named, await self.own_table()])
        return next((table.id for table in tables if table.seat_of(self.person.id) is not None), 0)

    async def tell(self, text: str) -> None:
        await self.reply.private(screen(text))

    async def refuse(self, text: str) -> None:
        self.reply.refused = True
        await self.tell(text)

    async def show_page(self, page: Screen) -> PrivateMessage:
        """In place of the private page that was tapped. A public message stays as it is for the others."""
        return await (self.reply.update(page) if self.on_private else self.reply.private(page))

    async def announce(self, message: Screen) -> int:
        """Answer in public, and return the id. If it is too late for that, post in the channel as well."""
        if message_id := await self.reply.public(message):
            return message_id
        await self.reply.private(message)
        return await self.post(message)

    async def post(self, message: Screen) -> int:
        channel = self.messages.channel(self.channel_id)
        message_id = await channel.send(Content(message), str(self.interaction.id))
        self.messages.events.answer_posted(self.channel_id, self.person.id, message_id, private=False)
        return message_id


class TableContext(Context):
    """It holds back pushes to the person's panel, since the answer will usually carry the change."""

    def __init__(self, context: Context, found: Found, named_id: int, *, in_place: bool) -> None:
        vars(self).update(vars(context))  # It answers the same interaction.
        self.found = found
        self.on_panel = in_place  # The answer turns the tapped message into the panel.
        self.panel = self._hold_panel(found.table.id if found.table else named_id)
        self.panel.content.mode = found.mode
        if found.table:
            self._show_on_panel(found.table)
        self._moment_tapped = self.panel.content.moment()

    @property
    def table(self) -> Table:
        """The one that is meant, as it was last seen."""
        if self.found.refusal:
            raise TableRefusal(self.found.refusal)
        assert self.found.table
        return self.found.table

    async def sit_down(self) -> Table:
        """The table, with this person's seat back from any stand-in and its clock running."""
        if self.table.presence_of(self.person.id) is Presence.AWAY:
            return await self.change(lambda table: presence.come_back(table, self.person.id))
        if self.tables.is_stopped(self.table):
            with suppress(StorageError):  # Looking at cards needs no database.
                return await self.change(unchanged)
        return self.table

    async def take_seat(self) -> Table:
        """The same, for someone who must have a seat there."""
        table = await self.sit_down()
        table.require_seat(self.person.id)
        return table

    async def change(self, step: Step) -> Table:
        return self.follow(await self.tables.change(self.table, step))

    def follow(self, table: Table) -> Table:
        self.found = found_or_not(table)
        self._show_on_panel(table)
        return table

    async def show_panel(self) -> None:
        if self.found.table:
            self.core.focus.visit(self.found.table, self.person.id)
        self.messages.panels.place(self.panel, self.channel_id)
        if self.on_panel:
            return await self.panel.update(self.reply, self._moment_tapped)
        return await self.panel.open(self.reply)

    async def ask(self, text: str, label: str, confirm: Control) -> None:
        """Before what can't be undone. On the panel, so that it is plain which table that is about."""
        self.panel.content.question = Question(text, [button(label, confirm, "red")], has_way_back=True)
        await self.show_panel()

    def named(self, text: str) -> Screen:
        """Under its table's name, if they have another."""
        table = self.found.table
        if table and self.core.focus.needs_naming(table, self.person.id):
            return screen(f"{small(self.drawing.modes[table.mode].name(table))}\n{text}")
        return screen(text)

    async def tell(self, text: str) -> None:
        await self.reply.private(self.named(text))

    async def refuse(self, text: str) -> None:
        self.reply.refused = True
        if self.on_panel:
            self.panel.content.refuse(text)
            await self.show_panel()
        else:
            await self.tell(text)

    def _show_on_panel(self, table: Table) -> None:
        if table.includes(self.person.id):
            if self.panel.table_id != table.id:
                self.panel = self._hold_panel(table.id)
            self.panel.follow(table)

    def _hold_panel(self, table_id: int) -> Panel:
        panels = self.messages.panels
        answering = panels.answering(table_id, self.person.id, self.channel_id, self.interaction.id)
        panel = self._held.enter_context(answering)
        panel.content.locale = self.interaction.locale.value
        if self.interaction.message:
            panel.content.back_to_main()
            panel.content.tap = self.interaction.id
        return panel


def person_of(user: discord.User | discord.Member) -> Person:
    own = (user.guild_avatar if isinstance(user, discord.Member) else None) or user.avatar
    return Person(user.id, user.display_name, f"{own.url.rpartition('.')[0]}.png?size=128" if own else None)


def choice_of(interaction: discord.Interaction) -> str:
    """What was picked from a menu."""
    values = dict(interaction.data or {}).get("values")
    return str(values[0]) if isinstance(values, list) and values else ""
