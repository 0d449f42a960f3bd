"""How a table of the lesson plays. Each part is a table of its own."""

from dataclasses import dataclass, replace
from functools import lru_cache

from bot.features.lesson.positions import POSITIONS, LessonReason, Prepared
from bot.storage.records import PASS, Cause, DealRecord, MoveRecord, TableRecord
from bot.tables.games.bigtwo import BIG_TWO, decode_move
from bot.tables.mode import PersonalMode
from bot.tables.options import LEVEL, SIZE
from bot.tables.refusal import TableRefusal
from bot.tables.steps.personal import dealt_in_mode
from bot.tables.table import Table
from engine import Play, View, strategy
from engine.computers.reasons import Because, reason_for
from engine.shuffle import as_seed

WHOLE_DEAL = len(POSITIONS)
_SEED = as_seed(388)  # The learner starts, has sets to play, and wins by following the advice.
_TOO_MANY = {1: LessonReason.ONE_CARD, 2: LessonReason.TWO_CARDS}


@dataclass(frozen=True)
class LessonState:
    part: int


class LessonMode(PersonalMode[LessonState]):
    hints = False  # The expert's might differ from the lesson's own advice.
    allows_retries = False
    moves_for_you = False
    clears_wrong_moves = True

    def check_cards(self, table: TableRecord, move: str) -> None:
        """The rules' reason would speak of plays that have yet to be taught."""
        if prepared := position_of(table):
            most = max(len(scripted.split()) for scripted in prepared.script.split(", "))
            if len(move.split()) > most and most in _TOO_MANY:
                raise TableRefusal(_TOO_MANY[most])

    def check_move(self, table: TableRecord, move: str) -> None:
        prepared, wanted = position_of(table), self.scripted_move(table)
        if prepared and wanted and set(move.split()) != set(wanted.split()):
            raise TableRefusal(LessonReason.NO_NEED_TO_PASS if move == PASS else prepared.otherwise)

    def scripted_move(self, table: TableRecord) -> str | None:
        """For whichever seat is to move. None in the whole deal."""
        if not (table.deal and (prepared := position_of(table))):
            return None
        return f"{prepared.before}, {prepared.script}".split(", ")[len(table.deal.moves)]


LESSON = LessonMode("lesson", LessonState)


def position_of(table: TableRecord) -> Prepared | None:
    part = LESSON.state_of(table).part
    return POSITIONS[part] if part < WHOLE_DEAL else None


def at_part(lobby: Table, part: int) -> Table:
    lobby = replace(lobby, rules=BIG_TWO.presets["classic"], seed=_SEED)
    lobby = lobby.with_option(LEVEL, "beginner").with_option(SIZE, SIZE.default)
    deal = _deal_of(POSITIONS[part], lobby) if part < WHOLE_DEAL else None
    return dealt_in_mode(lobby, LESSON, LessonState(part), deal)


def advised_move(table: Table) -> Play | None:
    """On the learner's turn."""
    view = table.view(View, 0)
    scripted = LESSON.scripted_move(table)
    return decode_move(scripted, view.rules) if scripted else advice(view)[0]


@lru_cache(maxsize=64)  # Each tap on a card draws it again.
def advice(view: View) -> tuple[Play | None, Because | None]:
    """From the normal computer, whose moves are easier to explain than the expert's."""
    move = strategy("normal").choose(view)
    return move, reason_for(view, move)


def _deal_of(prepared: Prepared, lobby: Table) -> DealRecord:
    hands, opener = prepared.hands, prepared.opener
    moves = tuple(
        MoveRecord((opener + number) % len(hands), move, Cause.COMPUTER)
        for number, move in enumerate(prepared.before.split(", "))
    )
    return DealRecord(
        BIG_TWO.name, lobby.rules, lobby.seed, hands, opener=opener, free_lead=True, moves=moves
    )
