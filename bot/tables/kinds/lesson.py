"""The lesson: prepared positions that each bring one idea, and then a whole deal.

Each part is a table of its own. Their words are in `render/bigtwo/lesson.py`, in the same order.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from bot.tables.games.contract import PASS
from bot.tables.kinds.contract import Kind
from bot.tables.options import Option
from bot.tables.refusal import TableReason, TableRefusal

if TYPE_CHECKING:
    from bot.tables.table import Table


class Prepared(NamedTuple):
    """Moves are in order of play, between commas. The learner has the first seat, and always wins."""

    hands: tuple[str, ...]
    opener: int
    before: str  # The moves already made when it is first shown.
    script: str  # The rest, which every seat keeps to.
    otherwise: TableReason = TableReason.LOWER_WILL_DO  # Against any other play that is legal.


POSITIONS = (
    Prepared(("8h kc", "4s 5c 6d 10d"), 1, "5c", "8h, 10d, kc"),
    Prepared(("jh 2d 2s", "4c 7d jc as 2h"), 1, "jc", "jh, as, 2d, 2h, 2s"),
    Prepared(("4c qs", "5d 7c 9h kd"), 1, "kd", "pass, 7c, qs, pass, 4c"),
    Prepared(("6c 6h qd qs", "3h 4d 4s 7c 9d 9c"), 1, "4d 4s", "6c 6h, 9d 9c, qd qs"),
    Prepared(
        ("5d 6c 7h 8s 9d jc js kd kc ks", "3c 3h 4d 4s 5h 6d 6h 7c 8d 9h 10h qh"),
        1,
        "3c 4s 5h 6d 7c",
        "5d 6c 7h 8s 9d, 3h 6h 9h 10h qh, jc js kd kc ks",
    ),
    # From whole hands, so that the penalties are those of a real deal.
    Prepared(
        (
            "3s 4s 6s 7s 9s js qh qs kd kc kh ad ac",
            "4d 4c 6c 7c 8d 8c 8h 8s 9d 10d ks 2d 2c",
            "3h 4h 5d 5c 5h 5s 6d 7d 9c 10c jd ah 2h",
            "3d 3c 6h 7h 9h 10h 10s jc jh qd qc as 2s",
        ),
        3,
        "3d 3c, pass, 4d 4c, 5d 5c, pass, pass, pass, 3h 4h 5s 6d 7d, pass, pass, 6c 7c 8d 9d 10d, pass, "
        "pass, 3s 6s 7s 9s js, 8c 8h 8s 2d 2c, pass, pass, kd kc kh ad ac, pass, pass, pass",
        "qh qs, pass, pass, pass, 4s",
        TableReason.SINGLE_IS_RISKY,
    ),
)
WHOLE_DEAL = len(POSITIONS)
PART = Option("part", tuple(range(WHOLE_DEAL + 1)), 0)


def position_of(table: Table) -> Prepared | None:
    return POSITIONS[PART.of(table)] if PART.of(table) < WHOLE_DEAL else None


def scripted_move(table: Table) -> str | None:
    """For whichever seat is to move. None in the whole deal."""
    if not (prepared := position_of(table)):
        return None
    return f"{prepared.before}, {prepared.script}".split(", ")[table.turn_token or 0]


class Lesson(Kind):
    name = "lesson"
    hints = False  # The expert's might differ from the lesson's own advice.
    passes_for_you = False
    clears_wrong_moves = True

    def check_move(self, table: Table, seat: int, move: str) -> None:
        if prepared := position_of(table):
            table.require_position().after(seat, move)  # The rules have their say first.
            if set(move.split()) != set(str(scripted_move(table)).split()):
                raise TableRefusal(TableReason.NO_NEED_TO_PASS if move == PASS else prepared.otherwise)

    def computer_move(self, table: Table, seat: int) -> str:
        return scripted_move(table) or super().computer_move(table, seat)


LESSON = Lesson()
