"""Tournaments in the database. Every step is taken there, in a transaction, so it is the one truth."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from sqlite3 import Connection
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.features.tournament.entries import forgetting
from bot.features.tournament.mode import Spot, spot_of
from bot.features.tournament.scores import DealScore, ScoreLine, scores_at, standings
from bot.features.tournament.tournament import Tournament, TournamentReason, TournamentStage
from bot.storage.people import save_person
from bot.storage.records import Person, TableRecord
from bot.storage.store import Store
from bot.tables.refusal import TableRefusal

Step = Callable[[Tournament], Tournament]


@dataclass(frozen=True)
class Posted:
    """What its channel has been shown."""

    message_id: int | None = None
    reposts: int = 0
    superseded_id: int | None = None  # Its message before it last moved, until that is deleted.
    roll_call_id: int | None = None


@dataclass(frozen=True)
class Scoreboard:
    """A tournament with its scores and its people, at one moment."""

    tournament: Tournament
    scores: list[DealScore]
    people: Mapping[int, Person]

    @cached_property
    def standings(self) -> list[ScoreLine]:
        return standings(self.tournament, self.scores)


class Title(NamedTuple):
    tournament_id: int
    number: int
    winner: Person


_STATE, _POSTED, _SPOT = TypeAdapter(Tournament), TypeAdapter(Posted), TypeAdapter(Spot)


class TournamentStore(Store):
    def deal_scored(self, connection: Connection, table: TableRecord, number: int | None) -> None:
        if spot := spot_of(table):
            add_scores(connection, spot.tournament_id, scores_at(table), table.id)

    def forget(self, connection: Connection, user_id: int, alias: int) -> None:
        naming = "SELECT state FROM tournaments WHERE instr(state, ?)"
        for (state,) in connection.execute(naming, [str(user_id)]).fetchall():
            _save(connection, tournament := forgetting(_STATE.validate_json(state), user_id, alias))
            theirs, who = "WHERE (tournament_id, user_id) = (?, ?)", [tournament.id, user_id]
            for table in ("tournament_scores", "tournament_titles"):
                connection.execute(f"UPDATE {table} SET user_id = ? {theirs}", [alias, *who])

    def erase(self, connection: Connection, guild_id: int) -> None:
        connection.execute("DELETE FROM tournaments WHERE guild_id = ?", [guild_id])


def open_in(connection: Connection, guild_id: int) -> Tournament | None:
    row = connection.execute(
        "SELECT state FROM tournaments WHERE guild_id = ? AND NOT is_over", [guild_id]
    ).fetchone()
    return _STATE.validate_json(row[0]) if row else None


def add(connection: Connection, new: Tournament) -> Tournament:
    """Returns the server's open one, which is `new` unless it had one."""
    if present := open_in(connection, new.guild_id):
        return present
    select = "SELECT coalesce(max(number), 0) FROM tournaments WHERE guild_id = ?"
    [(last,)] = connection.execute(select, [new.guild_id])
    connection.execute("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", [new.guild_id])
    insert = "INSERT INTO tournaments (id, guild_id, is_over, state) VALUES (?, ?, 0, '')"
    connection.execute(insert, [new.id, new.guild_id])
    _save(connection, new := replace(new, number=last + 1))
    return new


def read(connection: Connection, tournament_id: int) -> Tournament:
    row = connection.execute("SELECT state FROM tournaments WHERE id = ?", [tournament_id]).fetchone()
    if row is None:
        raise TableRefusal(TournamentReason.OVER)
    return _STATE.validate_json(row[0])


def change(
    connection: Connection, tournament_id: int, step: Step, newcomer: Person | None = None
) -> Tournament:
    before = read(connection, tournament_id)
    if newcomer:
        save_person(connection, before.guild_id, newcomer)
    if (after := step(before)) != before:
        _save(connection, after)
    if after.stage is not before.stage:
        award_titles(connection, tournament_id)
    return after


def read_scoreboard(connection: Connection, tournament_id: int) -> Scoreboard:
    tournament = read(connection, tournament_id)
    scores = connection.execute(
        "SELECT round, deal, table_number, user_id, net, tenths, coalesce(struck, 0) "
        "FROM tournament_scores LEFT JOIN deals USING (table_id) WHERE tournament_id = ?",
        [tournament_id],
    )
    ids = ", ".join(map(str, tournament.entries))
    select = f"SELECT user_id, name, avatar FROM people WHERE guild_id = ? AND user_id IN ({ids})"
    people = {row[0]: Person(*row) for row in connection.execute(select, [tournament.guild_id])}
    return Scoreboard(tournament, [DealScore(*row) for row in scores], people)


def add_scores(
    connection: Connection, tournament_id: int, scores: Iterable[DealScore], table_id: int | None = None
) -> None:
    insert = "INSERT OR IGNORE INTO tournament_scores VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
    connection.executemany(insert, [(tournament_id, *score[:-1], table_id) for score in scores])


def award_titles(connection: Connection, tournament_id: int) -> None:
    """Afresh, since a strike can change who won."""
    if read(connection, tournament_id).stage is TournamentStage.FINISHED:
        winners = [
            each.user_id for each in read_scoreboard(connection, tournament_id).standings if each.place == 1
        ]
        connection.execute("DELETE FROM tournament_titles WHERE tournament_id = ?", [tournament_id])
        insert = "INSERT INTO tournament_titles VALUES (?, ?)"
        connection.executemany(insert, [(tournament_id, user_id) for user_id in winners])


def titles(connection: Connection, guild_id: int) -> list[Title]:
    """Newest first. Whoever is forgotten has none."""
    rows = connection.execute(
        """
        SELECT id, number, user_id, name
        FROM tournaments CROSS JOIN tournament_titles ON tournament_id = id
            JOIN people USING (guild_id, user_id)
        WHERE guild_id = ? ORDER BY number DESC, name
        """,
        [guild_id],
    )
    return [Title(each, number, Person(user_id, name)) for each, number, user_id, name in rows]


def tournament_of_deal(connection: Connection, table_id: int, mode_name: str) -> int | None:
    select = "SELECT mode_state FROM tables WHERE id = ? AND mode_name = ?"
    row = connection.execute(select, [table_id, mode_name]).fetchone()
    return _SPOT.validate_json(row[0]).tournament_id if row else None


def unfinished(connection: Connection) -> list[int]:
    """Those that are open, or whose channel has yet to see how they ended."""
    return [each for (each,) in connection.execute("SELECT id FROM tournaments WHERE NOT is_shown")]


def read_posted(connection: Connection, tournament_id: int) -> tuple[Posted, bool]:
    """And whether that shows how it ended."""
    select = "SELECT posted, is_shown FROM tournaments WHERE id = ?"
    row = connection.execute(select, [tournament_id]).fetchone()
    return (_POSTED.validate_json(row[0]), bool(row[1])) if row else (Posted(), True)


def save_posted(connection: Connection, tournament_id: int, posted: Posted) -> None:
    update = "UPDATE tournaments SET posted = ? WHERE id = ?"
    connection.execute(update, [_POSTED.dump_json(posted).decode(), tournament_id])


def note_shown(connection: Connection, tournament_id: int) -> None:
    """Nothing is kept of one that never began."""
    connection.execute("UPDATE tournaments SET is_shown = 1 WHERE id = ?", [tournament_id])
    connection.execute("DELETE FROM tournaments WHERE id = ? AND number IS NULL", [tournament_id])


def _save(connection: Connection, tournament: Tournament) -> None:
    number, state = tournament.number if tournament.has_begun else None, _STATE.dump_json(tournament).decode()
    update = "UPDATE tournaments SET number = ?, is_over = ?, state = ? WHERE id = ?"
    connection.execute(update, [number, tournament.is_over, state, tournament.id])
