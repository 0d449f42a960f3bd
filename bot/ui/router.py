"""The one way in for every command and click: it finds the table meant, and turns errors into answers."""

import logging
from collections import ChainMap
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

import discord

from bot.locales import _, speaking
from bot.render.refusals import refusal_text
from bot.storage.database import DatabaseDamaged, StorageError
from bot.tables.focus import Meant
from bot.tables.people import People
from bot.tables.refusal import TableReason, TableRefusal
from bot.ui.actions.direct_pings import tell_if_refused
from bot.ui.context import Context, Services, TableContext, choice_of
from bot.ui.controls import Control, read_control
from bot.ui.double_taps import DoubleTaps, Tap
from bot.ui.games.registry import screens_of
from bot.ui.handlers import Button, ButtonMenu, PanelButton, TableButton
from bot.ui.messages.messages import Messages
from bot.ui.screens.refusals import table_refusal_text
from bot.ui.transport.calls import Token
from bot.ui.transport.faults import CallFailed, Fault
from bot.ui.transport.reply import Reply
from engine import Refusal

log = logging.getLogger(__name__)


class Request(NamedTuple):
    handler: Callable[[Any], Awaitable[None]]  # It gets a TableContext if a table is `meant`.
    meant: Meant | None = None
    table_id: int = 0
    for_admins: bool = False
    needs_a_server: bool = True


class Router:
    def __init__(self, services: Services, messages: Messages) -> None:
        self._services = services
        self._messages = messages
        self._core = messages.core
        self._double_taps = DoubleTaps(messages.core.clock)

    async def click(self, interaction: discord.Interaction) -> None:
        control = read_control(str(dict(interaction.data or {}).get("custom_id")))
        if isinstance(control, ButtonMenu):
            control = read_control(choice_of(interaction))
        if isinstance(control, TableButton):
            request = Request(control.tapped, control.meant, control.table_id)
        elif isinstance(control, Button):
            table_id = control.table_id if isinstance(control, PanelButton) else 0
            request = Request(control.tapped, None, table_id, control.for_admins, control.needs_a_server)
        else:
            request = Request(_unknown_button, Meant.OWN)
        tap = None if choice_of(interaction) else _tap_of(interaction, control)
        if tap and self._double_taps.is_repeat(interaction.user.id, tap):
            with self.context_for(interaction) as context, suppress(CallFailed):
                await context.reply.acknowledge()
        else:
            await self.answer(interaction, request, tap)

    async def answer(
        self, interaction: discord.Interaction, request: Request, tap: Tap | None = None
    ) -> None:
        self._double_taps.begin(interaction.user.id, tap)
        with self.context_for(interaction) as context:
            try:
                misplaced = request.needs_a_server and not context.guild_id
                await self._handle(context, Request(_servers_only) if misplaced else request)
            except CallFailed as failed:
                # Not retried. Whatever was saved reaches the table and the panels by the usual pushes.
                level = logging.ERROR if failed.fault is Fault.UNEXPECTED else logging.WARNING
                log.log(level, "Discord did not take an answer: %s", failed)
            finally:
                if tap:
                    self._double_taps.end(tap, worked=not context.reply.refused)

    @contextmanager
    def context_for(self, interaction: discord.Interaction) -> Iterator[Context]:
        self._core.background.join()  # So that it ends at shutdown, before the connections do.
        where = (interaction.channel_id or 0, interaction.user.id)
        on_posted = partial(self._messages.events.answer_posted, *where)
        token = Token.of(interaction, self._messages.services.emojis.colour, on_posted)
        reply = Reply(interaction, token, self._core.clock, self._core.background)
        with ExitStack() as held:
            held.callback(reply.finish)
            context = Context(self._services, interaction, reply, held)
            with speaking(context.language):
                yield context

    async def _handle(self, plain: Context, request: Request) -> None:
        events, context = self._messages.events, plain
        try:
            events.note_permissions(plain.interaction)
            await plain.service(People).note(plain.guild_id, plain.person)
            try:
                context = await self._at_its_table(plain, request)
                # Checked at every step: a server can show the command to anyone, and a menu outlives a role.
                if request.for_admins and not plain.interaction.permissions.manage_guild:
                    raise TableRefusal(TableReason.ADMIN_ONLY)
                await request.handler(context)
            except (TableRefusal, Refusal, StorageError) as error:
                await context.refuse(self._explain(context, error))
        except CallFailed:
            raise
        except Exception:
            log.exception("An action failed")
            await context.refuse(_("Something went wrong on my side. Try again"))
        if trouble := events.trouble_for(plain.interaction):
            await plain.tell(trouble)
        await tell_if_refused(plain)

    async def _at_its_table(self, context: Context, request: Request) -> Context:
        tapped_a_panel = context.on_private and request.table_id
        if not (request.meant or tapped_a_panel):
            return context
        found = await self._core.focus.find(request.meant or Meant.PRESENT, context.asker, request.table_id)
        if tapped_a_panel and found.table and found.table.id == request.table_id:
            self._core.focus.visit(found.table, context.person.id)
        if not request.meant:
            return context
        return TableContext(context, found, request.table_id, in_place=context.on_private)

    def _explain(self, context: Context, error: Exception) -> str:
        table = context.found.table if isinstance(context, TableContext) else None
        match error:
            case TableRefusal(reason=TableReason() as reason):
                public = self._core.tables.in_channel(context.channel_id)
                link = self._messages.public.link_to(public) if public else ""
                return table_refusal_text(reason, table, link)
            case TableRefusal(reason=reason):
                return ChainMap(*(dict(each.refusal_texts()) for each in context.drawing.additions))[reason]
            case Refusal():
                return screens_of(table).refusal_text(error, table) if table else refusal_text(error)
            case DatabaseDamaged():
                return _("The bot's database is damaged, so nothing changed. Tell whoever runs it")
        return _("That couldn't be saved, so nothing changed. Try again")


def _tap_of(interaction: discord.Interaction, control: Control | None) -> Tap:
    data: dict[str, Any] = dict(interaction.data or {})
    if interaction.message and interaction.message.flags.ephemeral:
        return Tap(data["custom_id"], data.get("row"), control is not None and control.every_tap_counts)
    return Tap(data["custom_id"], row=None, every_tap_counts=False)  # Its answer is a new message.


async def from_another_version(context: Context) -> None:
    await context.tell(_("That is from another version of the bot. `/bigtwo help` shows what there is now."))


async def _unknown_button(context: TableContext) -> None:
    has_place = context.found.table and context.found.table.has_place(context.person.id)
    await (context.show_panel() if has_place else from_another_version(context))


async def _servers_only(context: Context) -> None:
    await context.tell(_("Big Two is played in a server's channels."))
