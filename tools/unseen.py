"""`python -m tools.unseen`: fits the weights by which a review deals out the unseen cards."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from engine import GameController, Play, Rules, View, strategy
from engine.computers.expert.arrays import Array, Ints, rank_counts
from engine.computers.expert.clues import clues
from engine.computers.expert.unseen import HOLDINGS, unseen_cards
from tools.luck.playing import draw_table

WEIGHTS = Path(__file__).parents[1] / "engine" / "computers" / "expert" / "unseen.json"
LEVELS, SHARES = ("beginner", "easy", "normal", "expert"), (1, 2, 3, 3)
DEALS, POSITIONS_A_DEAL, SWAPS = 2500, 5, 40
SHRINKAGE = 10


class Position(NamedTuple):
    view: View
    hands: Ints  # What each seat really held.
    move: Play | None


def positions(rules: Rules, levels: Sequence[str], chance: Random) -> Iterator[Position]:
    """Plays a deal, and gives each turn that had a choice."""
    game = GameController.deal(rules, len(levels), chance.randbytes(32))
    players = [strategy(level, chance.getrandbits(64)) for level in levels]
    while not game.finished:
        move = players[game.turn].choose(view := game.view(game.turn))
        if len(view.legal_moves) > 1:
            hands = [sum(1 << rules.strength(card) for card in player.hand) for player in game.players]
            yield Position(view, np.array(hands), move)
        game.apply(game.turn, move)


def mixed_deal(chance: Random) -> list[Position]:
    rules, seats = draw_table(chance, (0.2, 0.2, 0.6))
    return list(positions(rules, chance.choices(LEVELS, SHARES, k=seats), chance))


def _swaps(position: Position, chance: np.random.Generator) -> Array:
    """A row for each swap of two unseen cards: the real deal's inputs, less those after the swap."""
    view, hands, _ = position
    first, second = 1 << chance.choice(unseen_cards(view), (2, SWAPS, 1))
    swapped = np.where((hands & first > 0) != (hands & second > 0), hands ^ first ^ second, hands)
    change = HOLDINGS[rank_counts(hands)] - HOLDINGS[rank_counts(swapped)]
    rows = np.tensordot(change, clues(view), ((1, 2), (0, 1))).reshape(SWAPS, -1)
    return rows[rows.any(axis=1)].astype(np.float32)


def _fit(rows: Array) -> Array:
    """Logistic regression by Newton's method, to tell each real deal from the swapped one."""
    weights, prior = np.zeros(rows.shape[1]), SHRINKAGE * np.eye(rows.shape[1])
    for _ in range(7):
        wrong = 1 / (1 + np.exp(rows @ weights.astype(np.float32)))
        scaled = rows * np.sqrt(wrong * (1 - wrong))[:, None]
        weights += np.linalg.solve(scaled.T @ scaled + prior, wrong @ rows - prior @ weights)
    return weights.reshape(HOLDINGS.shape[1], -1).T


def main() -> None:
    chance, swapping, rows = Random("unseen"), np.random.default_rng(0), []
    for _ in range(DEALS):
        deal = mixed_deal(chance)
        rows += [_swaps(one, swapping) for one in chance.sample(deal, min(len(deal), POSITIONS_A_DEAL))]
    weights = _fit(np.concatenate(rows)).round(3).tolist()
    WEIGHTS.write_text(json.dumps(weights, separators=(",", ":")) + "\n", "utf-8")
    print(f"Wrote {WEIGHTS.name}")


if __name__ == "__main__":
    main()
