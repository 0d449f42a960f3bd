"""`/bigtwo play`, for keyboards and screen readers."""

from discord import app_commands

from bot.locales import _
from bot.render.refusals import ambiguity_text
from bot.render.typed import Ambiguous
from bot.render.words import cards_text
from bot.storage.records import PASS
from bot.tables.focus import Meant
from bot.ui.actions.playing import make_move
from bot.ui.context import Context, TableContext
from bot.ui.games.registry import screens_of
from bot.ui.handlers import command
from engine import Refusal
from engine.cards import parse_cards


async def _suggest(context: Context, typed: str) -> dict[str, str]:
    table = await context.own_table()
    seat = table.seat_of(context.person.id) if table else None
    if table is None or seat is None or seat not in table.seats_to_act:
        return {}
    return screens_of(table).suggestions(typed, table, seat)


@command("play", _("Make your move by typing it"), meant=Meant.OWN_TO_CHANGE, suggest={"cards": _suggest})
@app_commands.describe(cards=_("For example: 3d 3s, 34567, or pass"))
async def play(context: TableContext, cards: app_commands.Range[str, 1, 100]) -> None:
    before = after = await context.take_seat()
    seat, turn_token = before.require_cards(context.person.id), before.require_position().turn_token
    screens, context.panel.content.question = screens_of(before), None
    try:
        move = screens.typed_move(cards, before, seat)
        after = await make_move(context, turn_token, move)
    except Ambiguous as ambiguous:
        outcome = ambiguity_text(ambiguous.readings)
    except Refusal as refusal:
        outcome = screens.refusal_text(refusal, before)
    else:
        outcome = _move_made_text(move)
    answer = context.named("\n".join([outcome, *screens.after_typed_move(before, after, seat)]))
    context.panel.replace_remark(await context.reply.private(answer))


def _move_made_text(move: str) -> str:
    if move == PASS:
        return _("You passed")
    return _("You played {cards}").format(cards=cards_text(parse_cards(move)))
