"""Reading tables back at start-up, and turning rows into records."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from sqlite3 import Row
from typing import Any

from pydantic import TypeAdapter

from bot.storage import records
from bot.storage.database import Database
from bot.storage.groups import group_fields
from bot.storage.records import Cause, DealRecord, Ending, MoveRecord, Person, Phase, Presence, Result, Seat
from engine.shuffle import as_seed

SEATS_WITH_NAMES = (
    "SELECT seats.*, name, avatar FROM seats JOIN tables ON id = table_id "
    "LEFT JOIN people USING (guild_id, user_id)"
)
_OPTIONS = TypeAdapter(dict[str, records.OptionValue])
_SCORE_SHEET = TypeAdapter(tuple[tuple[int, ...], ...])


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

    @property
    def channel_held(self) -> int | None:
        """The channel that can have no other table while this one is stored as open."""
        return None if self.row["phase"] == Phase.CLOSED else _whole_number(self.row["channel_id"])

    def record(self) -> records.TableRecord:
        """Raises ValueError if the rows can't be read."""
        row = self.row
        return records.TableRecord(
            id=self.id,
            guild_id=int(row["guild_id"]),
            channel_id=_whole_number(row["channel_id"]),
            opened_by=row["opened_by"],
            host_id=row["host_id"],
            game_name=row["game_name"],
            mode_name=row["mode_name"],
            mode_state=row["mode_state"],
            rules=row["rules"],
            own_rules=bool(row["own_rules"]),
            options=_OPTIONS.validate_json(row["options"]),
            next_options=_OPTIONS.validate_json(row["next_options"]),
            next_rules=row["next_rules"],
            rules_outdated=bool(row["rules_outdated"]),
            locale=str(row["locale"]),
            seats=tuple(map(seat_from, self.seats)),
            phase=Phase(row["phase"]),
            deal=deal_from(row, self.moves, self.results) if row["game"] else None,
            deadline=float(row["deadline"]),
            paused_until=row["paused_until"] and float(row["paused_until"]),
            pauses=int(row["pauses"]),
            ending=row["ending"] and Ending(row["ending"]),
            ended_by=_person(row["ended_by"], row),
            seed=as_seed(row["seed"]),
            next_seed=as_seed(row["next_seed"]),
            opener=_whole_number(row["opener"]),
            previous_id=_whole_number(row["previous_id"]),
            match_id=int(row["match_id"]),
            earlier=_SCORE_SHEET.validate_json(row["earlier"]),
            struck=bool(row["struck"]),
            ends_match=bool(row["ends_match"]),
            **group_fields(row["group_state"]),
        )


async def unfinished_table_ids(database: Database) -> set[int]:
    """The open tables, and closed ones whose end the channel has yet to be shown."""
    select = "SELECT id FROM tables WHERE phase != 'closed' UNION SELECT table_id FROM postings"
    return {table_id for (table_id,) in await database.read(select)}


async def private_tables_mode(database: Database, table_id: int) -> str | None:
    """None unless that table, open or closed, has no channel."""
    rows = await database.read("SELECT mode_name FROM tables WHERE id = ? AND channel_id IS NULL", [table_id])
    return str(rows[0]["mode_name"]) if rows else None


async def stored_tables(database: Database, table_ids: Collection[int]) -> list[StoredTable]:
    among = f"({', '.join(map(str, table_ids))})"

    async def by_table(select: str, order: str) -> dict[int, list[Row]]:
        grouped = defaultdict(list)
        for row in await database.read(f"{select} WHERE table_id IN {among} ORDER BY table_id, {order}"):
            grouped[row["table_id"]].append(row)
        return grouped

    seats = await by_table(SEATS_WITH_NAMES, "seat")
    moves = await by_table("SELECT * FROM moves", "number")
    results = await by_table("SELECT * FROM results", "seat")
    tables = await database.read(
        f"""
        SELECT tables.*, name, avatar, game, hands, deck, free_lead, competitive,
            deals.rules AS deal_rules, deals.seed AS deal_seed, deals.opener AS deal_opener,
            (SELECT state FROM table_groups WHERE table_groups.table_id = id) AS group_state, struck
        FROM tables
        LEFT JOIN deals ON table_id = id
        LEFT JOIN people ON people.guild_id = tables.guild_id AND user_id = ended_by
        WHERE id IN {among} ORDER BY id
        """
    )
    return [StoredTable(row, seats[row["id"]], moves[row["id"]], results[row["id"]]) for row in tables]


async def last_table_id(database: Database) -> int:
    [(last,)] = await database.read("SELECT coalesce(max(id), 0) FROM tables")
    return int(last)


def deal_from(row: Row, moves: list[Row], results: list[Row]) -> DealRecord:
    return DealRecord(
        game=row["game"],
        rules=row["deal_rules"],
        seed=row["deal_seed"],
        hands=tuple(str(row["hands"]).split("/")),
        deck=str(row["deck"]),
        opener=_whole_number(row["deal_opener"]),
        free_lead=bool(row["free_lead"]),
        competitive=bool(row["competitive"]),
        moves=tuple(MoveRecord(move["seat"], str(move["move"]), Cause(move["cause"])) for move in moves),
        results=tuple(result_of(*(result[name] for name in Result._fields)) for result in results),
    )


def result_of(penalty: int, won: int, drew: int, caught: int, *filled_in: Any) -> Result:
    """From its columns, in the order of its fields."""
    return Result(penalty, bool(won), bool(drew), bool(caught), *filled_in)


def seat_from(row: Row) -> Seat:
    return Seat(
        _person(row["user_id"], row),
        Presence(row["presence"]),
        int(row["timeouts"]),
        row["queued_move"],
        _whole_number(row["queued_at"]),
        bool(row["ready"]),
        bool(row["hinted"]),
    )


def _person(user_id: int | None, row: Row) -> Person | None:
    return None if user_id is None else Person(int(user_id), str(row["name"] or ""), row["avatar"])


def _whole_number(value: int | str | None) -> int | None:
    return None if value is None else int(value)
