"""Runs a contest on every core, and prints how it went."""

import signal
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import active_children, get_context

from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table
from rich.text import Text

from bot.arena.contest import Contest, Score, estimates
from bot.errors import HostError

_DEALS_A_TASK = 10


def run_arena(contest: Contest, games: int, jobs: int | None) -> None:
    seats = len(contest.names)
    deals = _play(contest, max(2, -(-games // seats)), jobs)
    table = Table("Strategy", box=box.SIMPLE_HEAD)
    for heading in ("Seats", "Points a game", "Penalty", "Wins"):
        table.add_column(heading, justify="right", no_wrap=True)
    table.columns[0].overflow = "fold"
    for name in deals[0]:
        points, penalty, wins = estimates([deal[name] for deal in deals])
        table.add_row(
            Text(name),
            str(contest.names.count(name)),
            f"{points.mean:+.2f} ± {points.error:.2f}",
            f"{penalty.mean:.2f} ± {penalty.error:.2f}",
            f"{wins.mean:.1%} ± {wins.error:.1%}",
        )
    Console().print(table)
    print(f"{len(deals) * seats:,} games: {len(deals):,} deals, each from every seat. ± is a standard error.")
    print(f"To repeat them: --seed {contest.seed}")


def _play(contest: Contest, deals: int, jobs: int | None) -> list[dict[str, Score]]:
    # Ctrl+C is for this process alone, or each worker would print a traceback.
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        # Not `pool.map`: it cancels what is left when it stops, which a terminated pool then trips over.
        numbers = (range(deals)[start : start + _DEALS_A_TASK] for start in range(0, deals, _DEALS_A_TASK))
        tasks = [pool.submit(contest.play_deals, some) for some in numbers]
        played = (deal for task in tasks for deal in task.result())
        return list(track(played, "Playing", total=deals, console=Console(stderr=True), transient=True))
    except BrokenProcessPool:
        raise HostError("A strategy ended its process, so there is no result.") from None
    finally:
        for worker in active_children():  # One may be stuck in someone's endless loop.
            worker.terminate()
        pool.shutdown()
