"""How long the expert thinks, and whether its reviews can be believed."""

import time
from random import Random

from engine import GameController, Play, Rules, View, strategy
from engine.bigtwo.rules import PRESETS, SEAT_COUNTS
from engine.cards import ALL_CARDS
from engine.computers.expert.player import ranked_moves, trained_network
from engine.computers.expert.review import Doubt, costliest, review
from tools.bench.rig import Figures, spread

DEALS_A_TABLE = 20
REVIEWS = 60


async def thinking() -> Figures:
    games = [
        GameController.deal(rules, seats, seed)
        for rules in PRESETS.values()
        for seats in SEAT_COUNTS
        for seed in range(DEALS_A_TABLE)
    ]
    # Whole suits, and whole ranks, make the most plays that a hand can have.
    decks = sorted(ALL_CARDS, key=lambda card: card.suit), ALL_CARDS
    crowded = [GameController(Rules.preset("classic"), [d[:18], d[18:35], d[35:]]) for d in decks]
    return {"a move": spread(_think_through(games)), "with the most plays": spread(_think_through(crowded))}


def _think_through(games: list[GameController]) -> list[float]:
    expert, seconds = strategy("expert"), []
    for game in games:
        while not game.finished:
            view, started = game.view(game.turn), time.perf_counter()
            move = expert.choose(view)
            if len(view.legal_plays) + view.may_pass > 1:
                seconds.append(time.perf_counter() - started)
            game.apply(game.turn, move)
    return seconds


async def reviews() -> Figures:
    found = false_alarms = own_moves = 0
    seconds = []
    for seed in range(REVIEWS):
        decisions = _decisions(seed)
        # One decision a deal is swapped for a blunder: the worst move, which is no pass, of four or more.
        view = Random(seed).choice(
            [view for view, _ in decisions if len(view.legal_plays) > 3] or decisions[0][:1]
        )
        blunder = next(move for move in reversed(ranked_moves(view, trained_network())) if move)
        found += bool(review([(view, blunder)], seed))

        # A review passes the expert's own move without a test, so here each is tested against its runner-up.
        doubts = [Doubt(view, move, _runner_up(view, move)) for view, move in decisions]
        started = time.perf_counter()
        false_alarms += len(costliest(doubts, seed))
        seconds.append(time.perf_counter() - started)
        own_moves += len(doubts)
    return {
        "planted blunders flagged": f"{found} of {REVIEWS}",
        "the expert's own moves flagged": f"{false_alarms} of {own_moves}",
        "a review that doubts every move": spread(seconds),
    }


def _decisions(seed: int) -> list[tuple[View, Play | None]]:
    """Those of the opener, at a table of experts, that had a choice."""
    game, expert, decisions = GameController.deal(seed=seed), strategy("expert"), []
    while not game.finished:
        move = expert.choose(view := game.view(game.turn))
        if view.seat == game.opener and len(view.legal_plays) + view.may_pass > 1:
            decisions.append((view, move))
        game.apply(game.turn, move)
    return decisions


def _runner_up(view: View, move: Play | None) -> Play | None:
    return next(other for other in ranked_moves(view, trained_network()) if other != move)
