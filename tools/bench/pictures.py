"""Time and size of every picture of many deals, with avatars that are hard to compress."""

import time
from collections.abc import Callable
from functools import partial

from bot.render.bigtwo.pictures import preparations, result_picture, table_picture
from bot.render.pictures.tokens import Sitter, small_avatar
from engine import GameController, strategy
from engine.cards import ALL_CARDS
from tests.standin.server import AVATAR
from tools.bench.rig import Figures, spread

DEALS = 30


async def measure() -> Figures:
    sitters = [Sitter(computer=False, avatar=small_avatar(AVATAR))] * 4
    # The fullest result there can be: nobody but the winner played a card.
    jobs: list[Callable[[], bytes]] = [
        partial(result_picture, sitters, [(), *(ALL_CARDS[seat::4] for seat in (1, 2, 3))], [0, 39, 39, 39])
    ]
    for seed in range(DEALS):
        game, computer = GameController.deal(seed=seed), strategy("normal")
        while not game.finished:
            jobs.append(partial(table_picture, game.view(), sitters))
            game.apply(game.turn, computer.choose(game.view(game.turn)))
        jobs.append(partial(result_picture, sitters, [tuple(p.hand) for p in game.players], game.penalties))

    started = time.perf_counter()
    for job in preparations():
        job()
    warm_up, seconds, sizes = time.perf_counter() - started, [], []
    for job in jobs:
        started = time.perf_counter()
        sizes.append(len(job()) / 1000)
        seconds.append(time.perf_counter() - started)
    return {
        "warming up, once at start-up": f"{warm_up:.1f} s",
        "a picture": spread(seconds),
        "size": f"median {sorted(sizes)[len(sizes) // 2]:.0f} KB, largest {max(sizes):.0f} KB",
    }
