"""What the expert makes of one person's choices in a finished deal."""

from string import ascii_letters
from typing import NamedTuple

from bot.storage.records import PASS, DealRecord
from bot.tables.games.bigtwo import BIG_TWO, encode_move
from engine.cards import ALL_CARDS


class Mistake(NamedTuple):
    number: int  # How many moves had been made.
    preferred: str
    points: float


class Findings(NamedTuple):
    choices: int
    sound: int
    best: int | None  # The number of that move.
    mistakes: tuple[Mistake, ...]  # The costliest few.

    @property
    def moves(self) -> list[int]:
        """The numbers of those that it speaks of."""
        return [*([] if self.best is None else [self.best]), *(each.number for each in self.mistakes)]


def findings(deal: DealRecord, seat: int) -> Findings:
    """Takes seconds, so it is a job for a JobQueue."""
    from engine.computers.expert.review import review

    made = BIG_TWO.replay(deal).view().history
    turns = [(BIG_TWO.replay(deal.until(n)).view(seat), made[n].play) for n in deal.own_moves(seat)]
    # Going out takes no judgement, and would be the best move of most wins.
    found = review([(view, play) for view, play in turns if not play or len(play) < len(view.hand)])
    mistakes = (
        Mistake(len(c.doubt.view.history), encode_move(c.doubt.preferred), c.points) for c in found.mistakes
    )
    return Findings(found.choices, found.sound, len(found.best.history) if found.best else None, (*mistakes,))


# The buttons carry the whole review, so that a page needs no second analysis. An id is short.
_LETTER_OF = {card.code: letter for card, letter in zip(ALL_CARDS, ascii_letters, strict=True)}
_CODE_OF = {letter: code for code, letter in _LETTER_OF.items()}


def findings_code(found: Findings) -> str:
    def letters(move: str) -> str:
        return "" if move == PASS else "".join(_LETTER_OF[code] for code in move.split())

    summary = f"{found.choices}.{found.sound}.{'' if found.best is None else found.best}"
    mistakes = (f"{number}.{letters(move)}.{round(points)}" for number, move, points in found.mistakes)
    return ",".join([summary, *mistakes])


def read_findings(code: str) -> Findings | None:
    """None if it makes no sense."""
    try:
        (choices, sound, best), *rest = (each.split(".") for each in code.split(","))
        mistakes = tuple(
            Mistake(int(number), " ".join(_CODE_OF[letter] for letter in letters) or PASS, int(points))
            for number, letters, points in rest
        )
        return Findings(int(choices), int(sound), int(best) if best else None, mistakes)
    except (ValueError, KeyError):
        return None
