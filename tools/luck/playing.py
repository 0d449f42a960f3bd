"""Plays the deals to learn from. The expert's moves are made for many deals at once, which is far quicker."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from engine import Card, Dealer, GameController, Hand, Rules, strategy
from engine.bigtwo.rules import CLASSIC, PRESETS, SEAT_COUNTS, SWITCHES
from engine.cards import ALL_CARDS, cards_in, mask_of
from engine.computers.expert.arrays import Ints, best_of_each, starts_of
from engine.computers.expert.deals import Deals, Plays
from engine.computers.expert.endgame import sure_run
from engine.computers.expert.features import features
from engine.computers.expert.player import trained_network


class Played(NamedTuple):
    rules: Rules
    masks: tuple[int, ...]
    opener: int | None
    levels: tuple[str, ...]
    penalties: dict[str, tuple[int, ...]]  # By scoring.

    @property
    def hands(self) -> list[list[Card]]:
        return [cards_in(mask) for mask in self.masks]


def draw_table(chance: Random, seat_shares: Sequence[float]) -> tuple[Rules, int]:
    """Classic, any preset, a preset played for places, or a mix of switches; and a number of seats."""
    mix = Rules(**{name: chance.choice(choices) for name, choices in SWITCHES.items()})
    preset = chance.choice(list(PRESETS.values()))
    (rules,) = chance.choices([CLASSIC, preset, replace(preset, scoring="places"), mix], (25, 40, 13, 22))
    return rules, chance.choices(SEAT_COUNTS, seat_shares)[0]


def self_play(rules: Rules, seats: int, count: int, chance: Random) -> list[Played]:
    """The expert's network in every seat, some of them careless. Cheap, but not quite how anyone plays."""
    games, openers, deals = _deal(rules, seats, count, chance)
    noise = np.random.default_rng(chance.getrandbits(64))
    carelessness = noise.choice((0.5, 1.5, 2.5, 4), (count, seats))
    while not deals.finished:
        legal = deals.legal_moves()
        blur = noise.gumbel(size=len(legal.deal)) * carelessness[legal.deal, legal.seat]
        scores = _scores(deals, legal, np.ones(len(legal.deal), bool))
        deals.apply(legal.only(best_of_each(scores + blur, _owners(legal.deal))))
    return _results(games, openers, deals, [("network",) * seats] * count)


def real_play(rules: Rules, tables: Sequence[tuple[str, ...]], chance: Random) -> list[Played]:
    """A deal for each table of levels. Each computer makes the moves that it would make in the bot."""
    games, openers, deals = _deal(rules, len(tables[0]), len(tables), chance)
    players = {level: strategy(level, chance.getrandbits(64)) for level in sorted(set().union(*tables))}
    is_expert = np.array(tables) == "expert"
    while not deals.finished:
        legal = deals.legal_moves()
        scores = _scores(deals, legal, is_expert[legal.deal, legal.seat])
        made = best_of_each(scores, _owners(legal.deal))
        masks = legal.mask.tolist()
        for number, first in enumerate(starts_of(legal.deal)):
            deal = legal.deal[first]
            view = games[deal].view(games[deal].turn)
            by_mask = {deals.catalogue.mask_of(play.cards): play for play in view.legal_plays}
            if is_expert[deal, view.turn]:
                move = sure_run(view) or by_mask.get(masks[made[number]])
            else:
                move = players[tables[deal][view.turn]].choose(view)
            made[number] = masks.index(deals.catalogue.mask_of(move.cards) if move else 0, first)
            games[deal].apply(view.turn, move)
        deals.apply(legal.only(made))
    return _results(games, openers, deals, tables)


def _deal(
    rules: Rules, seats: int, count: int, chance: Random
) -> tuple[list[GameController], list[int | None], Deals]:
    openers = [chance.randrange(seats) if chance.random() < 0.3 else None for _ in range(count)]
    games = [GameController.deal(rules, seats, chance.randbytes(32), opener) for opener in openers]
    masks = [[sum(1 << rules.strength(card) for card in hand) for hand in game.dealt] for game in games]
    deals = Deals(rules, np.array(masks))
    deals.turn[:] = [game.opener for game in games]
    deals.must_include[[opener is not None for opener in openers]] = 0
    return games, openers, deals


def _owners(deal: Ints) -> Ints:
    """The deals, numbered again from 0 with no gaps."""
    return np.unique(deal, return_inverse=True)[1]


def _scores(deals: Deals, legal: Plays, wanted: np.ndarray) -> np.ndarray:
    """The network's score for each wanted move that has a rival, and 0 for the rest."""
    scores = np.zeros(len(legal.deal))
    if len(asked := np.flatnonzero(wanted & (np.bincount(legal.deal)[legal.deal] > 1))):
        scores[asked] = trained_network().scores(features(deals, legal.only(asked)))
    return scores


def _results(
    games: list[GameController], openers: list[int | None], deals: Deals, tables: Sequence[tuple[str, ...]]
) -> list[Played]:
    """A deal that was played for cards is scored in every way that counts cards."""
    rules = deals.rules
    in_order = sorted(ALL_CARDS, key=rules.strength)
    dealers = [Dealer(Rules(scoring=scoring)) for scoring in SWITCHES["scoring"] if scoring != "places"]
    results = []
    for deal, game in enumerate(games):
        if rules.for_places:
            penalties = {"places": tuple(deals.out_before[deal].tolist())}
        else:
            masks = deals.hands[deal].tolist()
            left = [Hand(card for place, card in enumerate(in_order) if mask >> place & 1) for mask in masks]
            penalties = {dealer.rules.scoring: dealer.score(left, map(len, game.dealt)) for dealer in dealers}
            if len(left) == 2:  # Playing for places would have ended here too.
                penalties["places"] = tuple(min(len(hand), 1) for hand in left)
        results.append(Played(rules, tuple(map(mask_of, game.dealt)), openers[deal], tables[deal], penalties))
    return results
