"""Bringing stored tables back to life."""

import logging

from bot.storage.database import Database
from bot.storage.loading import unfinished_tables
from bot.storage.records import Phase, TableRecord
from bot.storage.saving import set_aside
from bot.tables.bigtwo import GAME, BigTwo
from bot.tables.game import Game
from bot.tables.lobby import LEVELS
from bot.tables.table import Table

log = logging.getLogger(__name__)

_REPLAY = {GAME: BigTwo.replay}


async def recover(database: Database) -> list[Table]:
    tables = []
    for stored in await unfinished_tables(database):
        try:
            tables.append(_revive(stored.record()))
        except Exception as error:
            # The error's own text could name cards.
            log.warning("Table %d can't be read (%s), and is set aside", stored.id, type(error).__name__)
            await set_aside(database, stored.id)
    return tables


def _revive(record: TableRecord) -> Table:
    game: Game | None = _REPLAY[record.deal.game](record.deal) if record.deal else None
    table = Table(**vars(record), game=game)
    if not _makes_sense(table):
        raise ValueError("the rows contradict each other")
    return table


def _makes_sense(table: Table) -> bool:
    if table.level not in LEVELS or table.turn_seconds <= 0:
        return False
    if not (table.deal and table.game):
        return table.phase is Phase.CLOSED or (table.phase is Phase.LOBBY and table.host is not None)
    finished = bool(table.game.outcome)
    return (
        len(table.seats) == len(table.deal.hands)
        and len(table.deal.results) == len(table.game.outcome)
        and table.phase in (Phase.CLOSED, Phase.RESULT if finished else Phase.PLAYING)
    )
