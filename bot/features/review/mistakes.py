"""What the expert would have done otherwise in a finished deal."""

from collections.abc import Sequence
from string import ascii_letters
from typing import NamedTuple

from bot.storage.records import PASS, DealRecord
from bot.tables.games.bigtwo import BIG_TWO, encode_move
from engine.cards import ALL_CARDS


class Mistake(NamedTuple):
    number: int  # How many moves had been made.
    preferred: str
    points: float


def mistakes(deal: DealRecord, seat: int) -> list[Mistake]:
    """Takes seconds, so it is a job for a JobQueue."""
    from engine.computers.expert.review import review

    made = BIG_TWO.replay(deal).view().history
    decisions = [(BIG_TWO.replay(deal.until(n)).view(seat), made[n].play) for n in deal.own_moves(seat)]
    costs = review(decisions)
    return [Mistake(len(c.doubt.view.history), encode_move(c.doubt.preferred), c.points) for c in costs]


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
