"""Starting a deal, and the table for the next one."""

from dataclasses import replace
from typing import NamedTuple

from bot.storage.records import Phase
from bot.tables.table import Table


class IdAndSeeds(NamedTuple):
    """What a new table needs that no step can work out."""

    id: int
    seed: bytes
    next_seed: bytes


def dealt(table: Table) -> Table:
    deal = table.game.deal(table, table.size)
    return replace(table, phase=Phase.PLAYING, deal=deal, position=table.game.replay(deal))


def successor(finished: Table, fresh: IdAndSeeds) -> Table:
    """The same table again, undealt, with the seed whose hash the result has shown."""
    assert finished.deal
    winner = next((seat for seat, result in enumerate(finished.deal.results) if result.won), None)
    return replace(
        finished,
        id=fresh.id,
        seed=finished.next_seed,
        next_seed=fresh.next_seed,
        opener=winner if finished.game.winner_opens(finished.rules) else None,
        phase=Phase.LOBBY,
        deal=None,
        position=None,
        pauses=0,
    )
