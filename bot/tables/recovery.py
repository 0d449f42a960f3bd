"""Bringing stored tables back to life."""

import logging

from bot.storage.database import Database
from bot.storage.loading import unfinished_tables
from bot.storage.records import Phase, TableRecord
from bot.storage.saving import set_aside
from bot.tables.games.bigtwo import decode_rules
from bot.tables.steps.dealing import replay
from bot.tables.steps.lobby import LEVELS
from bot.tables.steps.matches import GOALS
from bot.tables.table import Table
from engine.bigtwo.rules import SEAT_COUNTS

log = logging.getLogger(__name__)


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
    game = replay(record.deal) if record.deal else None
    table = Table(**vars(record), game=game)
    if not _makes_sense(table):
        raise ValueError("the rows contradict each other")
    return table


def _makes_sense(table: Table) -> bool:
    decode_rules(table.rules)
    known = table.level in LEVELS and table.goal in GOALS and table.size in SEAT_COUNTS
    if not known or table.turn_seconds <= 0 or any(len(deal) != table.size for deal in table.earlier):
        return False
    if not (table.deal and table.game):
        return table.phase is Phase.CLOSED or (table.phase is Phase.LOBBY and table.host is not None)
    finished = bool(table.game.outcome)
    return (
        len(table.seats) == len(table.deal.hands)
        and len(table.deal.results) == len(table.game.outcome)
        and table.phase in (Phase.CLOSED, Phase.RESULT if finished else Phase.PLAYING)
    )
