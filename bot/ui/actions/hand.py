"""`/bigtwo hand`: one of a person's tables, and the way to their games in other channels."""

from discord import app_commands

from bot.locales import _
from bot.render.words import countdown
from bot.storage.records import Phase
from bot.tables.focus import Meant
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.steps.awaiting import Need, wait_at
from bot.tables.table import Table
from bot.ui.actions.playing import show_hand
from bot.ui.context import Context, TableContext
from bot.ui.games.registry import screens_of
from bot.ui.handlers import command
from bot.ui.screens.parts import screen, small
from bot.ui.screens.refusals import table_refusal_text

_GAMES_LISTED = 10


async def _own_tables(context: Context) -> dict[str, Table]:
    """By name."""
    tables = sorted(await context.core.focus.own_tables(context.asker), key=lambda table: table.id)
    names = [context.drawing.modes[table.mode].name(table) for table in tables]
    counts = [
        f" {names[: n + 1].count(name)}" if names.count(name) > 1 else "" for n, name in enumerate(names)
    ]
    return {name + count: table for name, count, table in zip(names, counts, tables, strict=True)}


async def _suggest_tables(context: Context, typed: str) -> dict[str, str]:
    return {name: name for name in await _own_tables(context) if typed.strip().casefold() in name.casefold()}


@command("hand", _("Show your cards again"), meant=Meant.OWN, suggest={"table": _suggest_tables})
@app_commands.describe(table=_("Which of your tables. Leave it out for the one that you were last at"))
async def hand(context: TableContext, table: app_commands.Range[str, 1, 100] | None = None) -> None:
    if table is not None:
        names = list(await _suggest_tables(context, table))
        if len(names) != 1:
            raise TableRefusal(TableReason.NOT_THEIR_TABLE)
        context = context.at((await _own_tables(context))[names[0]])
    elif games := _games_elsewhere(context):
        listing, found = games_text(games, context.person.id), context.found.table
        if not (found and found.has_place(context.person.id)):
            reason = TableReason.NOT_SEATED if found else TableReason.NO_TABLE
            return await context.refuse(f"{table_refusal_text(reason, found, '')}\n{listing}")
        await context.reply.private(screen(listing))  # First, so that the cards are at the bottom.
    return await show_hand(context)


def _games_elsewhere(context: Context) -> list[tuple[Table, str]]:
    """Each with a link. None, if they have a seat in this channel."""
    user_id, here = context.person.id, context.tables.in_channel(context.channel_id)
    if here and here.seat_of(user_id) is not None:
        return []
    in_channels = (
        t for t in context.tables if t.channel_id and t.guild_id == context.guild_id and t is not here
    )
    return [(t, context.messages.public.link_to(t)) for t in in_channels if _is_theirs(t, user_id)]


def _is_theirs(table: Table, user_id: int) -> bool:
    """Whoever has left a deal can take their seat back, but not a result."""
    seat = table.seat_of(user_id)
    if seat is None:
        return table.is_waiting(user_id)
    return table.phase is not Phase.RESULT or table.seats[seat].may_play_again


def games_text(games: list[tuple[Table, str]], user_id: int) -> str:
    def urgency(game: tuple[Table, str]) -> tuple[bool, float]:
        wait = wait_at(game[0])
        return (False, wait.until) if wait and user_id in wait.user_ids else (True, game[0].deadline)

    lines = ["### " + _("Your games")]
    for table, link in sorted(games, key=urgency)[:_GAMES_LISTED]:
        lines += [
            f"[{screens_of(table).title()}]({link}) <#{table.channel_id}>",
            small(_state_text(table, user_id)),
        ]
    if more := len(games[_GAMES_LISTED:]):
        lines.append(small(f"+{more}"))
    return "\n".join(lines)


def _state_text(table: Table, user_id: int) -> str:
    if (wait := wait_at(table)) and user_id in wait.user_ids:
        text = (
            _("**Your turn** ends {when}")
            if wait.need is Need.MOVE
            else _("**Waiting for you**, ends {when}")
        )
        return "👉 " + text.format(when=countdown(wait.until))
    if table.is_waiting(user_id):
        return _("You are on the waiting list")
    if table.seat_of(user_id) in table.away:
        return _("**A computer is playing for you**")
    return _("The deal is over") if table.phase is Phase.RESULT and not wait else _("Waiting for the others")
