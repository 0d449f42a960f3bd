"""Not feeding a player on one card: the last-card guard, kept by choice where the rules don't ask for it."""

from dataclasses import dataclass

from engine.bigtwo.plays import Play
from engine.bigtwo.view import Strategy, View


def with_guard(view: View) -> View:
    """The view of the seat to move, less the moves that the guard would forbid."""
    if not view.legal_plays or view.must_include or view.counts[view.next_seat] != 1:
        return view
    highest = view.hand[-1:]
    plays = tuple(play for play in view.legal_plays if len(play) > 1 or play.cards == highest)
    could_block = any(play.cards == highest for play in plays)
    return view._replace(legal_plays=plays, may_pass=view.may_pass and not could_block)


def keeps_guard(view: View, move: Play | None) -> bool:
    guarded = with_guard(view)
    return move in guarded.legal_plays if move else guarded.may_pass


@dataclass
class Polite:
    player: Strategy

    def choose(self, view: View) -> Play | None:
        return self.player.choose(with_guard(view))
