"""What a puzzle's table shows."""

from bot.features.puzzle.actions import OpenPuzzle, PassAdvised, ShowSureMove
from bot.features.puzzle.mode import PUZZLE
from bot.locales import _, ngettext
from bot.render.bigtwo import hand as words
from bot.render.bigtwo.catching_up import plays_in_lines
from bot.render.names import SEAT_MARKS
from bot.render.words import card_lines, cards_text
from bot.tables.games.bigtwo import decode_move
from bot.tables.table import Table
from bot.ui.games.bigtwo.hand import Extras, hand_parts
from bot.ui.screens.contracts import PersonalScreens
from bot.ui.screens.names import seat_names
from bot.ui.screens.panel_state import PanelPage, PanelState
from bot.ui.screens.parts import Part, button, row, small
from engine import View
from engine.bigtwo.view import must_guard

_MOST_LISTED = 28  # More unseen cards than this take less room by suit.
_LINES_OF_A_FAILURE = 2
_ROOM_IN_LINES = 9  # For what a puzzle adds, and for the cards at two lines a row.


class PuzzleScreens(PersonalScreens):
    mode = PUZZLE

    def name(self, table: Table) -> str:
        return _("Puzzle")

    def caption(self, table: Table) -> str:
        puzzle = PUZZLE.state_of(table)
        about = _("a win that you missed") if puzzle.is_own else plays_text(puzzle.plays)
        return f"{self.name(table)} · {about}"

    def without_a_table(self) -> list[Part]:
        return [_("This puzzle is over."), row(button(_("Next puzzle"), OpenPuzzle(), "green"))]

    def leave_warning(self, table: Table, user_id: int) -> str:
        return _("If you leave, this puzzle counts as unsolved.")

    def hand(self, state: PanelState, table: Table, seat: int) -> list[Part]:
        view = table.view(View, seat)
        failure = _failure_lines(table, view) if PUZZLE.state_of(table).wrong_at == table.turn_token else []
        goal = "🧩 " + _("**Go out, whatever they hold**")
        if state.record(PassAdvised).at == (table.id, table.turn_token):
            goal = "💡 " + _("Hint: tap **Pass**")
        above = () if state.page is PanelPage.MORE else (*_unseen_lines(view), *failure)
        extras = Extras(
            above=above,
            button=button(_("Skip"), OpenPuzzle(skips=table.id)),
            turn=(goal, _instruction(view)),
            hint=ShowSureMove(table.id),
            brief=len(above) + 2 * len(words.in_rows(view.hand)) > _ROOM_IN_LINES,
        )
        return hand_parts(state, table, seat, extras)

    def result(self, state: PanelState, table: Table) -> list[Part]:
        assert table.deal
        helped, history = PUZZLE.state_of(table).needed_help, table.view(View).history
        lines = ["### ✅ " + (_("Solved, with help") if helped else _("Solved!"))]
        lines.append(small(_("No cards could have stopped that.")))
        for number, move in enumerate((history[n].play for n in table.deal.own_moves(0)), 1):
            lines.append(f"{number}. " + (cards_text(move.cards) if move else _("Pass")))
        return ["\n".join(lines), row(button(_("Next puzzle"), OpenPuzzle(), "green"))]


def plays_text(plays: int) -> str:
    return ngettext("{count} play", "{count} plays", plays)


def _instruction(view: View) -> str:
    """The usual one for a free lead is to play anything."""
    is_free = not (view.to_beat or view.must_include or must_guard(view.rules, view.turn, view.counts))
    return _("You start. Choose the order with care") if is_free else words.instruction(view)


def _unseen_lines(view: View) -> list[str]:
    """The highest first."""
    unseen = view.unseen_highest_first
    if len(unseen) > _MOST_LISTED:
        return words.tracker(view)
    all_dealt = len(unseen) == sum(view.counts) - len(view.hand)
    title = _("Between them, the others hold") if all_dealt else _("Not seen yet")
    return [small(line) for line in (f"**{title}**", *card_lines(unseen))]


def _failure_lines(table: Table, view: View) -> list[str]:
    """How their last wrong move could have gone."""
    moves = [(seat, decode_move(move, view.rules)) for seat, move in PUZZLE.state_of(table).could_go]
    plays = [(_("You") if seat == view.seat else SEAT_MARKS[seat], play) for seat, play in moves if play]
    last_seat = moves[-1][0]
    goes_out = sum(len(play) for seat, play in moves if play and seat == last_seat) == view.counts[last_seat]
    end = _("{name} goes out first") if goes_out else _("You can't beat that, and lose the lead")
    end = f"→ **{end}**"  # Or it would pass for one of the seats' lines below.
    lines = plays_in_lines(plays)
    if len(lines) > _LINES_OF_A_FAILURE:
        lines = [lines[0], lines[-1].replace("-#", "-# …", 1)]
    title = _("**That could go wrong:**") if moves[0][1] else _("**After a pass, it could go:**")
    return [
        f"❌ {title}",
        *lines,
        small(end.format(name=f"{SEAT_MARKS[last_seat]} {seat_names(table)[last_seat]}")),
    ]
