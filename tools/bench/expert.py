"""How long the expert thinks, and whether its reviews can be believed."""

import asyncio
import subprocess
import sys
import time
from collections import Counter, defaultdict
from random import Random

from engine import GameController, Play, Rules, View, strategy
from engine.bigtwo.listing import plays_in
from engine.bigtwo.rules import PRESETS, SEAT_COUNTS
from engine.cards import ALL_CARDS, mask_of
from engine.computers.expert.endgame import sure_run
from engine.computers.expert.player import ranked_moves, trained_network
from engine.computers.expert.review import Doubt, costliest, review
from engine.computers.planning import Planner
from tools.bench.rig import Figures, spread

DEALS_A_TABLE = 20
REVIEWS = 60
OWN = "the expert's own move"
FIRST_MOVE = """
import time
from engine import GameController, strategy
game, started = GameController.deal(seed=0), time.perf_counter()
strategy("expert").choose(game.view(game.turn))
print(f"{1000 * (time.perf_counter() - started):.0f} ms", end="")
"""

Decision = tuple[View, Play | None]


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
    first = await asyncio.to_thread(subprocess.check_output, [sys.executable, "-c", FIRST_MOVE], text=True)
    return {
        "a process's first move, with loading": first,
        "a move": spread(_think_through(games)),
        "with the most plays": spread(_think_through(crowded)),
    }


def _think_through(games: list[GameController]) -> list[float]:
    expert, seconds = strategy("expert"), []
    for game in games:
        while not game.finished:
            view, started = game.view(game.turn), time.perf_counter()
            move = expert.choose(view)
            if len(view.legal_moves) > 1:
                seconds.append(time.perf_counter() - started)
            game.apply(game.turn, move)
    return seconds


async def reviews() -> Figures:
    flagged, tried, seconds = Counter(), Counter(), []
    for seed in range(REVIEWS):
        decisions = _decisions(seed)
        for kind, blunder in _blunders(decisions, Random(seed)).items():
            tried[kind] += 1
            flagged[kind] += len(review([blunder], seed).mistakes)

        # A review passes the expert's own move without a test, so here each is tested against its runner-up.
        doubts = [Doubt(view, move, _runner_up(view, move)) for view, move in decisions]
        started = time.perf_counter()
        flagged[OWN] += len(costliest(doubts, seed))
        seconds.append(time.perf_counter() - started)
        tried[OWN] += len(doubts)
    figures: Figures = {f"flagged, {kind}": f"{flagged[kind]} of {tried[kind]}" for kind in tried}
    return figures | {"a review that doubts every move": spread(seconds)}


def _blunders(decisions: list[Decision], chance: Random) -> dict[str, Decision]:
    """One of each kind that this deal has room for. None is chosen by the network's scores."""
    found: dict[str, list[Decision]] = defaultdict(list)
    for view, move in decisions:
        planner, hand = Planner(plays_in(view.hand, view.rules)), mask_of(view.hand)
        for play in view.legal_plays:
            if play != move:
                found["any other play, at random"].append((view, play))
            if play != move and planner.plan(hand ^ play.mask).cost >= planner.plan(hand).cost + 2:
                found["a play that wrecks the hand"].append((view, play))
        if view.may_pass and sure_run(view):
            found["a pass in place of a sure win"].append((view, None))
    return {kind: chance.choice(blunders) for kind, blunders in found.items()}


def _decisions(seed: int) -> list[Decision]:
    """Those of the opener, at a table of experts, that had a choice."""
    game, expert, decisions = GameController.deal(seed=seed), strategy("expert"), []
    while not game.finished:
        move = expert.choose(view := game.view(game.turn))
        if view.seat == game.opener and len(view.legal_moves) > 1:
            decisions.append((view, move))
        game.apply(game.turn, move)
    return decisions


def _runner_up(view: View, move: Play | None) -> Play | None:
    return next(other for other in ranked_moves(view, trained_network()) if other != move)
