"""Bringing stored tables back to life."""

import logging
from collections.abc import Collection, Mapping
from typing import NamedTuple

from bot.storage.database import Database
from bot.storage.loading import stored_tables
from bot.storage.records import Phase, TableRecord
from bot.storage.saving import set_aside
from bot.tables.games import GAMES
from bot.tables.mode import Mode, ModeWithState
from bot.tables.options import COMMON_OPTIONS, LONGEST_TURN
from bot.tables.steps.dealing import upcoming
from bot.tables.table import Table

log = logging.getLogger(__name__)


class Recovered(NamedTuple):
    tables: list[Table]
    suspended: dict[int, int]  # By channel, the ids of tables that a bug of ours kept from resuming.


async def recover(database: Database, modes: Mapping[str, Mode], table_ids: Collection[int]) -> Recovered:
    """Bad data raises ValueError, and closes its table. Any other error is ours, and changes nothing."""
    recovered = Recovered([], {})
    for stored in await stored_tables(database, table_ids):
        try:
            recovered.tables.append(_revive(stored.record(), modes))
        except ValueError as error:
            # The error's own text could name cards.
            log.warning("Table %d can't be read (%s), and is set aside", stored.id, type(error).__name__)
            await set_aside(database, stored.id)
        except Exception:
            log.exception("Table %d could not be resumed. It is kept for the next start", stored.id)
            if stored.channel_held:
                recovered.suspended[stored.channel_held] = stored.id
    return recovered


def _revive(record: TableRecord, modes: Mapping[str, Mode]) -> Table:
    game, mode = GAMES.get(record.game_name), modes.get(record.mode_name)
    if game is None or mode is None:
        raise ValueError("there is no such game or mode")
    if isinstance(mode, ModeWithState):
        mode.state_of(record)
    table = Table(**vars(record), mode=mode, position=game.replay(record.deal) if record.deal else None)
    if not _makes_sense(table):
        raise ValueError("the rows contradict each other")
    return table


def _makes_sense(table: Table) -> bool:
    options = (*COMMON_OPTIONS, LONGEST_TURN, *table.game.options)
    to_play = [upcoming(table)] if table.scored else [table, upcoming(table)]
    known = all(option.of(each) in option.choices for option in options for each in to_play)
    readable = table.game.same_rules(table.rules, table.rules)
    if not (known and readable) or any(len(deal) not in (0, table.size) for deal in table.earlier):
        return False
    computers = {number for number, seat in enumerate(table.seats) if not seat.person}
    if not set(table.match_seats.vacated) <= computers:
        return False
    if not (table.deal and table.position):
        return table.phase is Phase.CLOSED or (table.phase is Phase.LOBBY and table.host is not None)
    finished = bool(table.position.outcome)
    return (
        len(table.seats) == len(table.deal.hands)
        and len(table.deal.results) == len(table.position.outcome)
        and table.phase in (Phase.CLOSED, Phase.RESULT if finished else Phase.PLAYING)
    )
