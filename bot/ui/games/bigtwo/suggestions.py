"""What `/bigtwo play` offers as a move is typed."""

from bot.locales import _
from bot.render.bigtwo.menu import LONGEST_MENU, play_title, shortlist
from bot.render.typed import PASS_WORDS, Ambiguous, could_mean, mentions, read_move
from bot.tables.games.bigtwo import encode_move
from bot.tables.games.contract import PASS
from engine import Refusal, View


def suggestions(text: str, view: View) -> dict[str, str]:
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
