"""The network plays all the seats of many deals, and every decision is noted."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.bigtwo.rules import HAND_SIZE, PRESETS, SEAT_COUNTS, SWITCHES, Rules
from engine.computers.expert.arrays import Array, Floats, Ints, best_of_each, starts_of
from engine.computers.expert.deals import Deals
from engine.computers.expert.features import features
from engine.computers.expert.network import Network
from tools.training.designs import Design
from tools.training.oracle import Oracle


class Turn(NamedTuple):
    """One decision in each of several deals."""

    deal: Ints
    seat: Ints
    in_earnest: Array  # Nothing is learnt from a careless seat's move.
    state: Floats
    oracle: Floats
    moves: Floats
    choices: Ints  # How many rows of `moves` are each decision's.
    chosen: Ints  # Counted from the decision's first move.
    log_chance: Floats


class Games(NamedTuple):
    turns: list[Turn]
    points: Ints


def draw_table(chance: np.random.Generator) -> tuple[Rules, int]:
    """A preset, perhaps played for places, or a mix of switches; and a number of seats."""
    mix = Rules(**{name: choices[chance.integers(len(choices))] for name, choices in SWITCHES.items()})
    preset = list(PRESETS.values())[chance.integers(len(PRESETS))]
    rules = [preset, replace(preset, scoring="places"), mix][chance.choice(3, p=(0.45, 0.2, 0.35))]
    return rules, int(chance.choice(SEAT_COUNTS, p=(0.25, 0.3, 0.45)))


def deal_hands(games: int, seats: int, chance: np.random.Generator) -> Ints:
    decks = chance.permuted(np.tile(1 << np.arange(52), (games, 1)), axis=1)
    each = 17 if seats == 3 else HAND_SIZE
    hands = decks[:, : seats * each].reshape(games, seats, each).sum(axis=2)
    if seats == 3:
        hands[np.arange(games), (hands & -hands).argmin(axis=1)] += decks[:, -1]
    return hands


def play(network: Network, deals: Deals, design: Design, chance: np.random.Generator) -> Games:
    carelessness = _draw_carelessness(deals, design.careless_share, chance)
    oracle = Oracle(deals, carelessness)
    turns = []
    while not deals.finished:
        legal = deals.legal_moves()
        made = starts_of(legal.deal)
        choices = np.diff(made, append=len(legal.deal))
        if (free := choices > 1).any():
            deal, seat = legal.deal[made[free]], legal.seat[made[free]]
            seen = features(deals, legal.only(np.flatnonzero(free.repeat(choices))))
            scores = network.scores(seen) / carelessness[deal, seat][seen.owners]
            chosen, log_chance = _sample(scores, seen.owners, chance)
            made[free] += chosen
            turns.append(
                Turn(
                    deal,
                    seat,
                    carelessness[deal, seat] == 1,
                    seen.state[:, : design.state_widths[0]],
                    oracle.describe(deal) if design.critic_sees_all else seen.state[:, :0],
                    seen.moves[:, : design.move_widths[0]],
                    choices[free],
                    chosen,
                    log_chance,
                )
            )
        deals.apply(legal.only(made))
    return Games(turns, deals.points())


def _draw_carelessness(deals: Deals, share: float, chance: np.random.Generator) -> Floats:
    """What each seat's scores are divided by. People make mistakes, and the expert should profit by them."""
    games = len(deals.hands)
    by_game = np.where(chance.random(games) < share, 2 ** chance.uniform(1, 4, games), 1)
    by_seat = by_game[:, None].repeat(deals.seats, axis=1).astype(np.float32)
    by_seat[:, 0] = 1
    return by_seat


def _sample(scores: Floats, owners: Ints, chance: np.random.Generator) -> tuple[Ints, Floats]:
    starts = starts_of(owners)
    picked = best_of_each(scores + chance.gumbel(size=len(scores)), owners)
    return picked - starts, scores[picked] - np.logaddexp.reduceat(scores, starts)
