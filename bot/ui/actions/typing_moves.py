"""`/bigtwo play`, for keyboards and screen readers."""

from bot.locales import _
from bot.render.refusals import ambiguity_text
from bot.render.typed import Ambiguous
from bot.render.words import cards_text
from bot.storage.database import DatabaseDamaged, StorageError
from bot.tables.games.contract import PASS
from bot.tables.steps import moves
from bot.tables.table import Table
from bot.ui.actions.context import ActionContext
from bot.ui.games import screens_of
from bot.ui.screens.parts import screen
from engine import Refusal
from engine.cards import parse_cards


async def play_typed(context: ActionContext, text: str) -> None:
    before = after = await context.take_seat()
    seat, turn_token = before.require_cards(context.person.id), before.require_position().turn_token
    screens = screens_of(before)
    try:
        move = screens.typed_move(text, before, seat)
        after = await context.change(
            lambda table: moves.person_moves(table, context.person.id, turn_token, move)
        )
    except DatabaseDamaged:
        raise  # The router says so.
    except StorageError:
        outcome = _("Your move was not made: it couldn't be saved. Try again")
    except Ambiguous as ambiguous:
        outcome = ambiguity_text(ambiguous.readings)
    except Refusal as refusal:
        outcome = screens.refusal_text(refusal, before)
    else:
        outcome = _move_made_text(move)
    answer = screen("\n".join([outcome, *screens.after_typed_move(before, after, seat)]))
    context.panel.replace_remark(await context.reply.private(answer))


def suggestions(table: Table | None, user_id: int, text: str) -> dict[str, str]:
    seat = table.seat_of(user_id) if table else None
    if table is None or seat is None or seat not in table.seats_to_act:
        return {}
    return screens_of(table).suggestions(text, table, seat)


def _move_made_text(move: str) -> str:
    if move == PASS:
        return _("You passed")
    return _("You played {cards}").format(cards=cards_text(parse_cards(move)))
