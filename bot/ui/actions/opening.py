"""Opening a table: for any game, for another deal, or in a personal mode."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.locales import _
from bot.render.words import countdown
from bot.storage.records import Phase
from bot.tables.challenges import Challenges
from bot.tables.focus import Meant
from bot.tables.games import MAIN_GAME
from bot.tables.games.contract import Game
from bot.tables.last_choices import with_last_choices
from bot.tables.mode import Mode
from bot.tables.options import SERVERS_TURN, TURN
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.runner import OpeningStep
from bot.tables.settings import TURN_CAP
from bot.tables.steps import choosing, giving_way, hosts, lobby, presence
from bot.tables.steps.giving_way import free_at
from bot.tables.table import Table
from bot.ui.access import access_trouble, membership_trouble
from bot.ui.actions import threads
from bot.ui.actions.seating import join_buttons
from bot.ui.context import Context, TableContext
from bot.ui.handlers import TableButton
from bot.ui.screens.parts import Screen, row, screen
from bot.ui.screens.refusals import table_refusal_text
from bot.ui.transport.faults import CallFailed


def new_lobby(context: Context, game: Game, rules: str | None = None) -> Table:
    """In this channel, with the server's settings and then the host's last choices, and then `rules`."""
    settings, guild_id = context.settings, context.guild_id
    own = settings.server_rules(guild_id, game)
    new = lobby.new_lobby(context.tables.fresh(), game, guild_id, context.channel_id, context.person)
    turn = settings.server_turn(guild_id)
    new = new.with_option(TURN, turn).with_option(SERVERS_TURN, turn)
    new = with_last_choices(settings, replace(new, rules=own, locale=context.server_locale))
    new = choosing.capped(new, int(settings.get(guild_id, TURN_CAP)))
    return replace(new, rules=rules or new.rules, own_rules=game.same_rules(rules or new.rules, own))


async def start(context: Context, new: Table) -> None:
    tables = context.tables
    here = context.at(tables.in_channel(context.channel_id))
    try:
        await _open(here, new, lambda current: giving_way.start(current, new, context.now()))
    except TableRefusal as refusal:
        current = tables.in_channel(context.channel_id)
        if refusal.reason is not TableReason.ALREADY_OPEN or not current:
            raise
        link = context.messages.public.link_to(current)
        await context.reply.private(_seat_offer(current, context.person.id, link))


async def no_such_opponent(context: Context) -> None:
    await context.refuse(_("Challenge another person, or leave the opponent out to play the computer."))


class PlayAgain(TableButton):
    """Or a match's next deal. With no table, it means this channel's, or a new one."""

    meant = Meant.PRESENT
    from_nothing: bool = True  # It may open a lobby of the main game, if no table is there any more.

    async def tapped(self, context: TableContext) -> None:
        found = context.found.table
        if context.found.mode.is_personal:
            raise TableRefusal(TableReason.OLD_TABLE)
        new = new_lobby(context, found.game if found else MAIN_GAME)
        new = replace(new, channel_id=found.channel_id) if found else new
        server_rules = context.settings.server_rules(context.guild_id, new.game)

        def step(current: Table | None) -> Table:
            if not self._still_applies(current):
                raise TableRefusal(TableReason.OLD_TABLE)
            current = current and hosts.note_tap(current, context.person.id, context.now())
            again = lobby.play_again(current, new, context.person, server_rules)
            return presence.come_back(again, context.person.id)

        if new.channel_id:
            await _open(context, new, step)
        else:
            await context.change(step)
            await context.show_panel()

    def _still_applies(self, current: Table | None) -> bool:
        """A late tap may join a lobby, or show a hand. It never answers a later result."""
        if current is None:
            return self.from_nothing
        return self.table_id in (0, current.id) or current.phase is not Phase.RESULT


async def start_in_thread(context: Context, new: Table) -> None:
    """A private panel can't be opened in another channel, so the host gets theirs with a tap there."""
    channel, tables = context.interaction.channel, context.tables
    if not isinstance(channel, discord.TextChannel):
        # It is in a thread already, or somewhere that can't have one.
        return await start(context, new)
    if trouble := threads.missing_permission(context.interaction, channel):
        return await context.refuse(trouble)
    # Before there is a thread to leave empty.
    context.core.bars.require_not_barred(context.guild_id, context.person.id)
    tables.require_room(context.guild_id, context.person.id)
    thread_id, refusal = await threads.make_thread(context, channel, new)
    if thread_id is None:
        return await context.refuse(refusal)
    return await threads.invite_to(context, await open_in_thread(context, replace(new, channel_id=thread_id)))


async def open_in_thread(context: Context, new: Table) -> Table:
    assert new.channel_id
    now = context.now()
    opened = await context.tables.open(new.channel_id, lambda current: giving_way.start(current, new, now))
    context.core.focus.visit(opened, context.person.id)
    return opened


async def _open(context: TableContext, new: Table, step: OpeningStep) -> None:
    """`step` gets the channel's table. Any table that it opens has the id of `new`."""
    interaction = context.interaction
    if trouble := access_trouble(interaction) or await membership_trouble(interaction):
        await context.refuse(trouble)
        return
    # A tap on a panel needs its answer to take that panel away, so then the table is posted separately.
    async with context.messages.public.first_post_as(None if context.on_panel else context.reply, new):
        context.follow(await context.service(Challenges).open(context.channel_id, step))
        context.messages.events.note_permissions(interaction)
        if context.on_panel:
            with suppress(CallFailed):  # The answer itself will meet the same fault, and deal with it.
                await context.reply.acknowledge()
    await context.show_panel()


def _seat_offer(table: Table, user_id: int, link: str) -> Screen:
    """For someone who wanted to start a table where there is one."""
    text = table_refusal_text(TableReason.ALREADY_OPEN, table, link)
    if when := free_at(table, user_id):
        later = _("If it stays idle, it gives way to your `/bigtwo start` {when}.")
        text += "\n" + later.format(when=countdown(when))
    buttons = join_buttons(table)
    if not buttons or table.seat_of(user_id) is not None or table.is_waiting(user_id):
        return screen(text)
    return screen(text, row(*buttons))


async def open_personal(context: Context, mode: Mode, step: OpeningStep, *, in_place: bool = True) -> None:
    """`step` gets their table of that mode in this server, if any. It returns that, or a new one."""
    tables, user_id, guild_id = context.tables, context.person.id, context.guild_id
    current = await tables.private_table(user_id, guild_id, mode)
    here = context.at(current, in_place=in_place and context.on_private)
    here.follow(await tables.open_personal(user_id, guild_id, mode, step))
    await here.sit_down()
    here.panel.content.back_to_main()
    await here.show_panel()


def table_in_mode(context: TableContext, mode: Mode) -> Table:
    if context.table.mode is not mode:
        raise TableRefusal(TableReason.OLD_TABLE)
    return context.table
