"""Positions in which the seat to move can go out whatever the others hold."""

from random import Random
from typing import NamedTuple

from engine.bigtwo.controller import GameController
from engine.bigtwo.listing import plays_in
from engine.bigtwo.outlook import threats_to
from engine.bigtwo.plays import Play
from engine.bigtwo.rules import Rules
from engine.bigtwo.sure_wins import SureWins, TooDeep
from engine.bigtwo.view import View
from engine.cards import Rank, mask_of
from engine.computers.planning import Planner
from engine.computers.simple import Easy

_MOST_POSITIONS = 1500  # Some 20 ms. It also keeps the answer to each move of a puzzle quick.
_MOST_HELD, _MOST_UNSEEN = 8, 21  # What a person can take in, on a phone.


class Proof(NamedTuple):
    sure_moves: frozenset[Play | None]
    plays: int  # The fewest in which the hand can be emptied, if the others only pass.


class Puzzle(NamedTuple):
    game: GameController  # Stopped at the position.
    plays: int


def prove(view: View, beatable_plays: int = 2) -> Proof | None:
    """None if no win is sure. A hand that needs more `beatable_plays`, or too long a search, isn't tried."""
    if not view.legal_plays or view.out or _beatable_plays(view) > beatable_plays:
        return None
    search = SureWins(view, _MOST_POSITIONS)
    try:
        way = search.shortest_way()
        return Proof(frozenset(filter(search.wins, view.legal_moves)), sum(map(bool, way))) if way else None
    except TooDeep:
        return None


def obvious_moves(view: View) -> set[Play]:
    """The weakest play; and, to lead, the longest that has the lowest card."""
    with_lowest = [play for play in view.legal_plays if view.hand[0] in play.cards and not view.to_beat]
    return {view.legal_plays[0], max(with_lowest or view.legal_plays[:1], key=len)}


def puzzle_from_a_deal(rules: Rules, chance: Random) -> Puzzle | None:
    """Computers play a fresh deal, until the seat with the most high cards has a puzzle."""
    game, computer = GameController.deal(rules, seed=chance.getrandbits(60)), Easy(chance)
    solver = max(range(len(game.dealt)), key=lambda seat: sum(c.rank >= Rank.ACE for c in game.dealt[seat]))
    while not (game.finished or (view := game.view(game.turn)).out):
        move = computer.choose(view)
        if view.seat == solver:
            if plays := _plays_of_puzzle(view):
                return Puzzle(game, plays)
            # Sitting on high cards, as many people do, makes long puzzles far more common.
            is_saving = move and move.top.rank >= Rank.QUEEN and min(view.counts) > 2
            move = None if is_saving and view.may_pass else move
        game.apply(game.turn, move)
    return None


def _plays_of_puzzle(view: View) -> int:
    """0 if it is no puzzle."""
    is_small = len(view.hand) <= _MOST_HELD and sum(view.counts) - len(view.hand) <= _MOST_UNSEEN
    proof = prove(view, beatable_plays=1) if is_small and len(view.legal_plays) > 1 else None
    return proof.plays if proof and proof.plays > 1 and not proof.sure_moves & obvious_moves(view) else 0


def _beatable_plays(view: View) -> float:
    """The fewest that any way of splitting the hand has."""
    threats = threats_to(view)
    planner = Planner(plays_in(view.hand, view.rules), lambda play: bool(play.beaten_by(threats)))
    return planner.plan(mask_of(view.hand)).cost
