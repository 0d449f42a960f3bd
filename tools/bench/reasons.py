"""How many of a review's verdicts, and how many hints, come with a reason."""

from collections import Counter

from engine import GameController, strategy
from engine.computers.expert.review import review
from engine.computers.reasons import reason_against, reason_for
from tools.bench.rig import Figures

DEALS = 200
LEVELS = ("beginner", "easy", "normal", "expert")


async def measure() -> Figures:
    expert, given, asked = strategy("expert"), Counter[str](), Counter[str]()
    for seed in range(DEALS):
        game, decisions = GameController.deal(seed=seed), []
        players = [strategy(level, seed) for level in LEVELS]
        reviewed = seed % 3  # Any but the expert.
        while not game.finished:
            move = players[game.turn].choose(view := game.view(game.turn))
            if game.turn == reviewed and len(view.legal_moves) > 1:
                decisions.append((view, move))
            game.apply(game.turn, move)
        reasons = {
            "hints": [reason_for(view, expert.choose(view)) for view, _ in decisions],
            "verdicts": [
                reason_against(cost.doubt.view, cost.doubt.preferred, cost.doubt.played)
                for cost in review(decisions).mistakes
            ],
        }
        for kind, found in reasons.items():
            asked[kind] += len(found)
            given[kind] += sum(map(bool, found))
    return {f"{kind} with a reason": f"{given[kind]} of {asked[kind]}" for kind in asked}
