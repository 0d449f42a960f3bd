"""Big Two's finished deals."""

from functools import partial

from bot.locales import _
from bot.render.bigtwo import past_words as words
from bot.render.bigtwo.past_pictures import replay_picture
from bot.render.names import SEAT_MARKS
from bot.storage.archive import FinishedDeal
from bot.storage.records import net_points
from bot.tables.games.bigtwo import BIG_TWO, BigTwoPosition
from bot.tables.steps import matches
from bot.tables.table import Table
from bot.ui.games.contract import GameRecords
from bot.ui.screens.illustrated import Scene, sitters_of
from bot.ui.screens.names import seat_names


class BigTwoRecords(GameRecords):
    def replay_scene(self, finished: FinishedDeal, step: int) -> Scene:
        position = BIG_TWO.replay(finished.deal.until(step))
        hands = [position.hand(seat) for seat in range(len(finished.seats))]
        draw = partial(replay_picture, position.view(), hands, sitters_of(finished))
        return Scene(
            _text(finished, position, with_hands=True), _text(finished, position, with_hands=False), draw
        )

    def no_standings_text(self) -> str:
        return _("No deal counts here yet. `/bigtwo start` opens a table.")


def net_by_seat(played: Table | FinishedDeal) -> list[tuple[int, ...]]:
    """Each seat's net points in every deal at these seats, with this one last. A struck one gives none."""
    assert played.deal
    own, nothing = tuple(result.penalty for result in played.deal.results), (0,) * len(played.seats)
    deals = matches.sheet(played) if isinstance(played, Table) else (own,)
    return list(zip(*(net_points(deal or nothing) for deal in deals), strict=True))


def _text(finished: FinishedDeal, position: BigTwoPosition, *, with_hands: bool) -> str:
    """What changes is in small lines of its own, which are too short to wrap."""
    view, names, over = position.view(), seat_names(finished), bool(position.outcome)
    first = words.to_beat_line(view)
    if over:
        first = "🏆 **" + _("{name} wins").format(name=names[view.out[0]]) + "**"
    lines = [f"-# {first}"]
    for seat, name in enumerate(names):
        note = words.seat_note(view, seat)
        if over and (seat != view.turn or view.rules.for_places):
            note = _("penalty **{points}**").format(points=finished.deal.results[seat].penalty)
        elif not over and seat == view.turn:
            note = f"👉 {note}"
        lines += [f"{SEAT_MARKS[seat]} **{name}**", f"-# {note}"]
        if with_hands:
            lines += words.hand_lines(position.hand(seat), len(finished.deal.hands[seat].split()))
    return "\n".join(lines)
