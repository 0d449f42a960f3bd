"""Opening a table: for any game, or for another deal."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import discord

from bot.locales import _
from bot.storage.records import Phase
from bot.tables import limits
from bot.tables.games import MAIN_GAME
from bot.tables.games.contract import Game
from bot.tables.last_choices import with_last_choices
from bot.tables.options import TURN
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.settings import TURN_CAP, TURN_TIME
from bot.tables.steps import choosing, giving_way, lobby, presence
from bot.tables.table import Table
from bot.ui.access import access_trouble, membership_trouble
from bot.ui.actions import threads
from bot.ui.actions.context import ActionContext
from bot.ui.controls import Control
from bot.ui.screens.refusals import seat_offer


def new_lobby(context: ActionContext, game: Game, rules: str | None = None) -> Table:
    """In this channel, with the server's settings and then the host's last choices, and then `rules`."""
    services = context.services
    own = server_rules(context, game)
    new = lobby.new_lobby(services.tables.fresh(), game, context.guild_id, context.channel_id, context.person)
    new = new.with_option(TURN, int(services.settings.get(context.guild_id, TURN_TIME)))
    new = with_last_choices(services.settings, replace(new, rules=own, locale=context.server_locale))
    new = choosing.capped(new, int(services.settings.get(context.guild_id, TURN_CAP)))
    return replace(new, rules=rules or new.rules, own_rules=game.same_rules(rules or new.rules, own))


async def start(context: ActionContext, new: Table) -> None:
    services = context.services
    find = partial(services.tables.in_channel, new.channel_id)
    try:
        await _open(context, new, find, lambda current: giving_way.start(current, new, services.clock.now()))
    except TableRefusal as refusal:
        if refusal.reason is not TableReason.ALREADY_OPEN or not (current := find()):
            raise
        link = services.table_messages.link_to(current)
        await context.reply.private(seat_offer(current, context.person.id, link))


async def no_such_opponent(context: ActionContext) -> None:
    await context.refuse(_("Challenge another person, or leave the opponent out to play the computer."))


async def play_again(context: ActionContext) -> None:
    meant = context.table_meant()
    new = new_lobby(context, meant.game if meant else MAIN_GAME)
    if meant:
        new = replace(new, channel_id=meant.channel_id)

    def step(current: Table | None) -> Table:
        if not _still_applies(context.control, current):
            raise TableRefusal(TableReason.OLD_TABLE)
        again = lobby.play_again(current, new, context.person, server_rules(context, new.game))
        return presence.come_back(again, context.person.id)

    await _open(context, new, context.table_meant, step)


async def start_in_thread(context: ActionContext, new: Table) -> None:
    """A private panel can't be opened in another channel, so the host gets theirs with a tap there."""
    channel, tables = context.interaction.channel, context.services.tables
    if not isinstance(channel, discord.TextChannel):
        # It is in a thread already, or somewhere that can't have one.
        return await start(context, new)
    if trouble := threads.missing_permission(context.interaction, channel):
        return await context.refuse(trouble)
    # Before there is a thread to leave empty.
    context.services.bars.require_not_barred(context.guild_id, context.person.id)
    limits.require_room(context.guild_id, context.person.id, tables)
    if (thread_id := await threads.make_thread(context, channel, new)) is None:
        return await context.refuse(_("Discord wouldn't make a thread. Try again, or start without one."))
    return await threads.invite_to(context, await open_in_thread(context, replace(new, channel_id=thread_id)))


async def open_in_thread(context: ActionContext, new: Table) -> Table:
    tables, clock = context.services.tables, context.services.clock
    find = partial(tables.in_channel, new.channel_id)
    return await tables.open(find, lambda current: giving_way.start(current, new, clock.now()))


def _still_applies(again: Control, current: Table | None) -> bool:
    """A late tap may join a lobby, or show a hand. It never answers a later result."""
    if current is None:  # Only the main game's Play again opens a lobby from nothing.
        return again.text in ("", MAIN_GAME.name)
    return again.table_id in (0, current.id) or current.phase is not Phase.RESULT


def server_rules(context: ActionContext, game: Game) -> str:
    return game.server_rules(partial(context.services.settings.get, context.guild_id))


async def _open(
    context: ActionContext,
    new: Table,
    find: Callable[[], Table | None],
    step: Callable[[Table | None], Table],
) -> None:
    """`step` gets the table that `find` gives. Any table that it opens has the id of `new`."""
    interaction = context.interaction
    if new.channel_id and (trouble := access_trouble(interaction) or await membership_trouble(interaction)):
        await context.refuse(trouble)
        return
    services = context.services
    # A tap on a panel needs its answer to take that panel away, so then the table is posted separately.
    async with services.table_messages.first_post_as(None if context.on_panel else context.reply, new):
        context.follow(await services.challenges.open(find, step))
        services.channel_events.note_permissions(interaction)
        if context.on_panel:
            await context.acknowledge_on_panel()
    await context.show_panel()
