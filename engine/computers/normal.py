"""A computer player that plans its hand."""

from engine.bigtwo.listing import plays_in
from engine.bigtwo.plays import Play
from engine.bigtwo.view import View
from engine.cards import mask_of
from engine.computers.odds import Odds
from engine.computers.planning import Plan, Planner

# Every play costs a turn. One that takes the trick earns that turn back, and a free lead besides.
_WORTH_OF_CONTROL = 1.8
_NEARLY_SURE = 0.9
_WASTE_ALLOWED = 1.5  # Past this, it passes and keeps its plan whole.
_FEW_CARDS = 3


class Normal:
    """Plans its hand into the fewest plays, keeps its control cards, and blocks a player on one card."""

    def choose(self, view: View) -> Play | None:
        if not view.legal_plays:
            return None
        position = _Position(view)
        if run := position.winning_run():
            return run
        return position.follow() if view.to_beat else position.lead()


class _Position:
    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view = view
        self.odds = Odds(view)
        self.planner = Planner(plays_in(view.hand, view.rules), self.cost)
        self.hand = mask_of(view.hand)
        self.opponents = [count for seat, count in enumerate(view.counts) if count and seat != view.seat]

    def cost(self, play: Play) -> float:
        return 1 - _WORTH_OF_CONTROL * self.odds.holds(play)

    def plan_after(self, play: Play) -> Plan:
        return self.planner.plan(self.hand ^ play.mask)

    def waste(self, play: Play) -> float:
        """How much worse the hand gets for being played this way; 0 for a part of the best plan."""
        return self.cost(play) + self.plan_after(play).cost - self.planner.plan(self.hand).cost

    def winning_run(self) -> Play | None:
        """A play that goes out, or that starts a run in which only the last play can be beaten."""
        for play in reversed(self.view.legal_plays):
            if play.mask == self.hand:
                return play
        for play in self.view.legal_plays:
            if self.odds.holds(play) >= _NEARLY_SURE:
                beatable = [p for p in self.plan_after(play).plays if self.odds.holds(p) < _NEARLY_SURE]
                if len(beatable) <= 1:
                    return play
        return None

    def lead(self) -> Play:
        plays = self.view.legal_plays
        if 1 in self.opponents:
            # A set is safe from someone on one card. Failing that, the highest single is the best hope.
            sets = [play for play in plays if len(play) > 1]
            return min(sets, key=self.lead_order) if sets else plays[-1]
        return min(plays, key=self.lead_order)

    def lead_order(self, play: Play) -> float:
        """Lowest for what the plan most wants rid of: weak plays, and many cards at once."""
        lets_someone_out = len(play) in self.opponents
        return 2 * self.waste(play) + self.odds.holds(play) - 0.12 * len(play) + 0.3 * lets_someone_out

    def follow(self) -> Play | None:
        plays = self.view.legal_plays
        if len(plays[0]) == 1 and 1 in self.opponents:
            return [play for play in plays if len(play) == 1][-1]
        best = min(plays, key=lambda play: 2 * self.waste(play) + self.odds.holds(play))
        must = min(self.opponents) <= _FEW_CARDS or not self.view.may_pass
        return best if must or self.waste(best) <= _WASTE_ALLOWED else None
