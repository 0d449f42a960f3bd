"""`/bigtwo play`, for keyboards and screen readers."""

from bot.locales import _
from bot.render.bigtwo.hand import hand_text
from bot.render.bigtwo.menu import LONGEST_MENU, play_title, shortlist
from bot.render.duel import last_trick_lines
from bot.render.refusals import ambiguity_text, refusal_text
from bot.render.typed import PASS_WORDS, Ambiguous, could_mean, mentions, read_card, read_move
from bot.render.words import cards_text
from bot.storage.database import StorageError
from bot.tables.games.bigtwo import encode_move
from bot.tables.games.contract import PASS
from bot.tables.steps import moves
from bot.tables.table import Table
from bot.ui.actions.context import ActionContext
from bot.ui.screens.parts import seat_names
from engine import Refusal, View
from engine.cards import card_codes
from engine.duel import DuelView


async def play_typed(context: ActionContext, text: str) -> None:
    table = await context.sit_down()
    seat = table.require_seat(context.person.id)
    game = table.require_game()
    view = game.view(seat)
    try:
        if isinstance(view, View):
            cards = play.cards if (play := read_move(text, view)) else ()
        else:
            cards = (read_card(text, view.hand),)
        move = card_codes(cards) or PASS
        table = await context.change(
            lambda table: moves.person_moves(table, context.person.id, game.turn_token, move)
        )
    except StorageError:
        outcome = _("Your move was not made: it couldn't be saved. Try again")
    except Ambiguous as ambiguous:
        outcome = ambiguity_text(ambiguous.readings)
    except Refusal as refusal:
        outcome = refusal_text(refusal, view.to_beat if isinstance(view, View) else None)
    else:
        outcome = _("You played {cards}").format(cards=cards_text(cards)) if cards else _("You passed")
    lines, now = [outcome], table.game.view(seat) if table.game else view
    if isinstance(now, DuelView) and table.turn_token != game.turn_token:
        lines += last_trick_lines(now, seat_names(table))
    await context.tell("\n".join([*lines, hand_text(now.hand)] if now.hand else lines))


def suggestions(table: Table | None, user_id: int, text: str) -> dict[str, str]:
    """The legal moves that have what is typed so far: each one's title, by the text that makes it."""
    seat = table.seat_of(user_id) if table else None
    if not (table and table.game) or seat not in table.seats_to_act:
        return {}
    view = table.game.view(seat)
    if not isinstance(view, View):
        return {
            card.code: cards_text([card]) for card in view.hand if card.code.startswith(text.strip().lower())
        }
    passing = {PASS: _("Pass")} if view.may_pass else {}
    if text.strip() and any(word.startswith(text.strip().lower()) for word in PASS_WORDS):
        return passing
    try:
        typed = mentions(text)
    except Refusal:
        return {}
    fitting = [play for play in view.legal_plays if could_mean(typed, play.cards)]
    # Enter takes the first suggestion, so that must be no more than was typed.
    if not typed:
        first, last = {}, passing
    elif len(exact := [play for play in fitting if len(play) == len(typed)]) == 1 and _is_clear(text, view):
        first, last = {encode_move(exact[0]): play_title(exact[0])}, {}
    else:
        first, last = {text.strip()[:100]: text.strip()[:100]}, {}
    return (
        first | {encode_move(play): play_title(play) for play in shortlist(fitting, LONGEST_MENU - 1)} | last
    )


def _is_clear(text: str, view: View) -> bool:
    try:
        read_move(text, view)
    except (Ambiguous, Refusal):
        return False
    return True
