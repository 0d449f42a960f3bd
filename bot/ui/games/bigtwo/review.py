"""What the expert makes of one person's deal, a mistake a page."""

from collections.abc import Sequence
from functools import partial
from string import ascii_letters

from discord import ButtonStyle

from bot.locales import _
from bot.render.bigtwo import past_words as words
from bot.render.bigtwo.past_pictures import review_picture
from bot.render.words import hand_text
from bot.storage.archive import FinishedDeal
from bot.tables.games.bigtwo import BIG_TWO, decode_move
from bot.tables.games.bigtwo_advice import Mistake
from bot.tables.games.contract import PASS
from bot.ui.controls import Action, Control
from bot.ui.screens.illustrated import Illustrated, Scene, sitters_of
from bot.ui.screens.names import seat_names
from bot.ui.screens.parts import Component, button, row
from engine.cards import ALL_CARDS

# The buttons carry the whole review, so that a page needs no second analysis. An id is short.
_LETTER_OF = {card.code: letter for card, letter in zip(ALL_CARDS, ascii_letters, strict=True)}
_CODE_OF = {letter: code for code, letter in _LETTER_OF.items()}


def mistakes_code(mistakes: Sequence[Mistake]) -> str:
    def letters(move: str) -> str:
        return "" if move == PASS else "".join(_LETTER_OF[code] for code in move.split())

    return ",".join(f"{number}.{letters(move)}.{round(points)}" for number, move, points in mistakes)


def read_mistakes(code: str) -> list[Mistake]:
    """Empty if it makes no sense."""
    try:
        return [
            Mistake(int(number), " ".join(_CODE_OF[letter] for letter in letters) or PASS, int(points))
            for number, letters, points in (each.split(".") for each in code.split(","))
        ]
    except (ValueError, KeyError):
        return []


def review_screen(
    finished: FinishedDeal, mistakes: Sequence[Mistake], page: int, seated_at: int | None, *, replays: bool
) -> Illustrated:
    """`seated_at` is the id of the table where the reader sits now."""
    heading = "### " + _("Your review")
    method = "-# " + _("Judged only on what you could know then.")
    buttons = []
    if seated_at:
        buttons.append(button(_("Back to the table"), Control(Action.HAND, seated_at), ButtonStyle.success))
    if not mistakes:
        none = _("**No clear mistake.** Any difference from the expert's moves was within the noise.")
        return Illustrated([heading], Scene(f"{none}\n{method}"), [row(*buttons)] if buttons else [])

    page = max(0, min(page, len(mistakes) - 1))
    number, preferred, points = mistakes[page]
    seat, played, _cause = finished.deal.moves[number]
    view = BIG_TWO.replay(finished.deal.until(number)).view(seat)
    opponents = "\n".join(words.opponent_lines(view, seat_names(finished)))
    hand = "\n".join([hand_text(()).rstrip(), *words.hand_lines(view.hand, len(view.hand))])
    scene = Scene(
        f"{opponents}\n{words.to_beat_line(view)}\n{hand}",
        opponents,
        partial(review_picture, view, sitters_of(finished)),
    )
    verdict = words.verdict_lines(decode_move(played, view.rules), decode_move(preferred, view.rules))
    method += " " + _("Points are penalty saved, plus the others' penalties if you win.")

    def turn(label: str, to: int) -> Component:
        control = Control(Action.REVIEW_PAGE, finished.table_id, mistakes_code(mistakes), page=to)
        return button(label, control, disabled=not 0 <= to < len(mistakes))

    turns = []
    if len(mistakes) > 1:
        heading += f" · {page + 1}/{len(mistakes)}"
        turns = [turn("‹", page - 1), turn("›", page + 1)]
    if replays:
        turns.append(button(_("Try from here"), Control(Action.PLAY_FROM, finished.table_id, step=number)))
    return Illustrated(
        [f"{heading}\n{words.cost_line(view, points)}"],
        scene,
        ["\n".join([*verdict, method]), *(row(*each) for each in (turns, buttons) if each)],
    )
