"""Reading tables back at start-up, and turning rows into records."""

import json
from collections import defaultdict
from dataclasses import dataclass
from sqlite3 import Row

from bot.storage.database import Database
from bot.storage.records import (
    Cause,
    DealRecord,
    Ending,
    GameName,
    MoveRecord,
    Person,
    Phase,
    Presence,
    Result,
    Seat,
    TableRecord,
)
from engine.shuffle import as_seed

# The open tables, and closed ones whose end the channel has yet to be shown.
_UNFINISHED = "(SELECT id FROM tables WHERE phase != 'closed' UNION SELECT table_id FROM postings)"


@dataclass(frozen=True)
class StoredTable:
    """A table's rows, not yet understood, so that one bad table can fail alone."""

    row: Row
    seats: list[Row]
    moves: list[Row]
    results: list[Row]

    @property
    def id(self) -> int:
        return int(self.row["id"])

    def record(self) -> TableRecord:
        row = self.row
        return TableRecord(
            id=self.id,
            guild_id=int(row["guild_id"]),
            channel_id=int(row["channel_id"]),
            opened_by=row["opened_by"],
            host_id=row["host_id"],
            level=row["level"],
            turn_seconds=int(row["turn_seconds"]),
            seats=tuple(map(seat_from, self.seats)),
            phase=Phase(row["phase"]),
            deal=deal_from(row, self.moves, self.results) if row["game"] else None,
            deadline=float(row["deadline"]),
            paused_until=row["paused_until"] and float(row["paused_until"]),
            pauses=int(row["pauses"]),
            ending=row["ending"] and Ending(row["ending"]),
            ended_by=_person(row["ended_by"], row),
            tracker=bool(row["tracker"]),
            locale=str(row["locale"]),
            game_name=GameName(row["game_name"]),
            rules=row["rules"],
            size=int(row["size"]),
            seed=as_seed(row["seed"]),
            next_seed=as_seed(row["next_seed"]),
            opener=row["opener"],
            goal=row["goal"],
            hints=bool(row["hints"]),
            own_rules=bool(row["own_rules"]),
            match_id=int(row["match_id"]),
            earlier=tuple(tuple(map(int, deal)) for deal in json.loads(row["earlier"])),
        )


async def unfinished_tables(database: Database) -> list[StoredTable]:
    async def by_table(select: str, order: str) -> dict[int, list[Row]]:
        grouped = defaultdict(list)
        for row in await database.read(
            f"{select} WHERE table_id IN {_UNFINISHED} ORDER BY table_id, {order}"
        ):
            grouped[row["table_id"]].append(row)
        return grouped

    seats = await by_table(
        "SELECT seats.*, name, avatar FROM seats JOIN tables ON id = table_id "
        "LEFT JOIN people USING (guild_id, user_id)",
        "seat",
    )
    moves = await by_table("SELECT * FROM moves", "number")
    results = await by_table("SELECT * FROM results", "seat")
    tables = await database.read(
        f"""
        SELECT tables.*, name, avatar, game, hands, deck, free_lead,
            deals.rules AS deal_rules, deals.seed AS deal_seed, deals.opener AS deal_opener
        FROM tables
        LEFT JOIN deals ON table_id = id
        LEFT JOIN people ON people.guild_id = tables.guild_id AND user_id = ended_by
        WHERE id IN {_UNFINISHED} ORDER BY id
        """
    )
    return [StoredTable(row, seats[row["id"]], moves[row["id"]], results[row["id"]]) for row in tables]


async def last_table_id(database: Database) -> int:
    [(last,)] = await database.read("SELECT coalesce(max(id), 0) FROM tables")
    return int(last)


def deal_from(row: Row, moves: list[Row], results: list[Row]) -> DealRecord:
    return DealRecord(
        game=GameName(row["game"]),
        rules=row["deal_rules"],
        seed=row["deal_seed"],
        hands=tuple(row["hands"].split("/")),
        deck=row["deck"],
        opener=row["deal_opener"],
        free_lead=bool(row["free_lead"]),
        moves=tuple(MoveRecord(move["seat"], move["move"], Cause(move["cause"])) for move in moves),
        results=tuple(map(_result, results)),
    )


def _result(row: Row) -> Result:
    won, drew, caught = (bool(row[name]) for name in ("won", "drew", "caught"))
    return Result(row["penalty"], won, drew, caught, row["total"], row["rating"], row["rating_change"])


def seat_from(row: Row) -> Seat:
    passing_since = row["passing_since"] and int(row["passing_since"])
    return Seat(
        _person(row["user_id"], row),
        Presence(row["presence"]),
        int(row["timeouts"]),
        passing_since,
        bool(row["ready"]),
        bool(row["hinted"]),
    )


def _person(user_id: int | None, row: Row) -> Person | None:
    return None if user_id is None else Person(int(user_id), str(row["name"] or ""), row["avatar"])
