"""What `/bigtwo play` offers as a move is typed."""

from collections.abc import Iterable

from bot.locales import _
from bot.render.bigtwo.menu import LONGEST_MENU, play_title, shortlist
from bot.render.notation import describe
from bot.render.typed import Ambiguous, is_pass, read_move
from bot.render.vocabulary import PASSES
from bot.storage.records import PASS
from bot.tables.games.bigtwo import encode_move
from engine import Play, Refusal, View


def suggestions(text: str, view: View) -> dict[str, str]:
    passing = {PASS: _("Pass")} if view.may_pass else {}
    text = text.strip()
    if is_pass(text) or (text and any(word.startswith(text.lower()) for word in PASSES)):
        return passing
    # Enter takes the first suggestion, so that must be no more than was typed.
    exact = _legal_play_named(text, view)
    first = _titles([exact]) if exact else {text[:100]: text[:100]} if text else {}
    try:
        fitting = list(filter(describe(text).fits, view.legal_plays))
    except Refusal:
        return first if exact else {}
    return first | _titles(shortlist(fitting, LONGEST_MENU - 1)) | ({} if text else passing)


def _titles(plays: Iterable[Play]) -> dict[str, str]:
    return {encode_move(play): play_title(play) for play in plays}


def _legal_play_named(text: str, view: View) -> Play | None:
    try:
        play = read_move(text, view)
    except (Ambiguous, Refusal):
        return None
    return play if play in view.legal_plays else None
