"""How much of the luck of the cards par accounts for, and how long it takes."""

import asyncio
import subprocess
import sys
import time
from dataclasses import replace
from random import Random

import numpy as np

from bot.storage.records import net_points
from engine import Dealer, GameController, Rules, par, strategy
from engine.bigtwo.rules import CLASSIC, PRESETS, SEAT_COUNTS, SWITCHES
from engine.cards import ALL_CARDS
from tools.bench.rig import Figures
from tools.luck.samples import MIXED_TABLE

HEADLINE_DEALS, DEALS = 2000, 250
FIRST_CALL = """
import time
from engine import GameController, par
game, started = GameController.deal(seed=0), time.process_time()
par(game.rules, game.dealt)
print(f"{1000 * (time.process_time() - started):.1f} ms", end="")
"""

Deal = tuple[GameController, int | None]  # Played out, and with the seat that had a free lead.


async def measure() -> Figures:
    first = await asyncio.to_thread(subprocess.check_output, [sys.executable, "-c", FIRST_CALL], text=True)
    figures: Figures = {"a process's first call": first}
    for seats in SEAT_COUNTS:
        games = [GameController.deal(rules, seats, seed) for rules in PRESETS.values() for seed in range(200)]
        figures[f"a call, {seats} seats"] = _time(games)
    decks = sorted(ALL_CARDS, key=lambda card: card.suit), ALL_CARDS
    crowded = [GameController(CLASSIC, [deck[:18], deck[18:35], deck[35:]]) for deck in decks]
    figures["a call, whole suits or whole ranks"] = _time(crowded)

    figures["classic, 4 seats"] = _removed(_play(CLASSIC, 4, HEADLINE_DEALS))
    tables = PRESETS | {"classic, for places": replace(CLASSIC, scoring="places")}
    for seats in SEAT_COUNTS:
        played = {name: _play(rules, seats, DEALS, free_leads=True) for name, rules in tables.items()}
        for name, deals in played.items():
            figures[f"{name}, {seats} seats, half with a free lead"] = _removed(deals)
        for_cards = [deal for name in PRESETS for deal in played[name]]
        figures[f"the presets, {seats} seats, lowest card opens"] = _removed(for_cards[0::2])
        figures[f"the presets, {seats} seats, free lead"] = _removed(for_cards[1::2])
        for scoring in SWITCHES["scoring"]:
            if scoring != "places":
                figures[f"the presets, {seats} seats, scored as {scoring}"] = _removed(for_cards, scoring)
    return figures


def _time(games: list[GameController]) -> str:
    times = []
    for game in games:
        started = time.process_time()
        par(game.rules, game.dealt)
        times.append(1000 * (time.process_time() - started))
    return f"median {np.median(times):.1f} ms, worst {max(times):.1f} ms"


def _play(rules: Rules, seats: int, count: int, *, free_leads: bool = False) -> list[Deal]:
    chance, deals = Random(f"bench {rules.name} {rules.scoring} {seats} {count}"), []
    for number in range(count):
        opener = chance.randrange(seats) if free_leads and number % 2 else None
        game = GameController.deal(rules, seats, chance.randbytes(32), opener)
        game.play([strategy(level, chance.getrandbits(64)) for level in chance.sample(MIXED_TABLE, seats)])
        deals.append((game, opener))
    return deals


def _removed(deals: list[Deal], scoring: str | None = None) -> str:
    """The share of the variance of net points, and its standard error."""
    nets, pars = [], []
    for game, opener in deals:
        rules, penalties = game.rules, game.penalties
        if scoring:
            rules = replace(rules, scoring=scoring)
            penalties = Dealer(rules).score([player.hand for player in game.players], map(len, game.dealt))
        nets.append(net_points(penalties))
        pars.append(par(rules, game.dealt, opener))
    before, after = np.square(nets).sum(axis=1), np.square(np.subtract(nets, pars)).sum(axis=1)
    left = after.sum() / before.sum()
    error = np.std(after - left * before) / before.mean() / len(deals) ** 0.5
    return f"removes {1 - left:.1%} ± {error:.1%} of the variance, in {len(deals):,} deals"
