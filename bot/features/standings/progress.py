"""What depends on the order of the deals: ratings, careers and each result's running total."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from math import inf
from sqlite3 import Connection
from typing import Self

from bot.features.standings.careers import CareerSoFar, after_deal
from bot.features.standings.rating import Meetings, Player, Sheet, rate
from bot.features.standings.scored import ScoredDeal, Write
from bot.storage.records import ALL_TIME, Result
from bot.tables.games.bigtwo import BIG_TWO

_CAREER = ", ".join(CareerSoFar._fields)
_SAVE_CAREER = (
    f"INSERT OR REPLACE INTO careers (guild_id, user_id, {_CAREER}) "
    f"VALUES (?, ?{', ?' * len(CareerSoFar._fields)})"
)
_WHOSE = "(guild_id, season, user_id) = (?, ?, ?)"
_SAVE_SHEET = "INSERT OR REPLACE INTO rating_sheets (sheet, guild_id, season, user_id) VALUES (?, ?, ?, ?)"
_SAVE_RATING = f"UPDATE standings SET rating = ? WHERE game = '{BIG_TWO.name}' AND {_WHOSE}"
_SAVE_RESULT = (
    "UPDATE results SET total = ?, rating = ?, rating_change = ?, par = ? WHERE table_id = ? AND seat = ?"
)


@dataclass
class Progress:
    """Where some of a server's people stand, in memory."""

    guild_id: int
    all_time: bool = True  # Or else only each season's own figures are kept.
    settled_from: float = inf  # The ratings that are stored for this season and later ones are left alone.
    careers: dict[int, CareerSoFar] = field(default_factory=dict)
    # By season and person. A sheet that isn't in use is held as it is stored, in a tenth of the memory.
    sheets: dict[tuple[int, int], Sheet | str] = field(default_factory=dict)
    penalties: dict[tuple[str, int, int], int] = field(default_factory=dict)  # By game, season and person.
    unsaved: set[tuple[int, int]] = field(default_factory=set)  # Seasons and people.

    @classmethod
    def before(cls, connection: Connection, deal: ScoredDeal) -> Self:
        """As stored, for the people in a deal that has yet to be counted."""
        self = cls(deal.guild_id)
        for user_id in deal.people.values():
            select = f"SELECT {_CAREER} FROM careers WHERE (guild_id, user_id) = (?, ?)"
            for career in connection.execute(select, [deal.guild_id, user_id]):
                self.careers[user_id] = CareerSoFar(*career)
            select = f"SELECT penalty FROM standings WHERE game = ? AND {_WHOSE}"
            for (penalty,) in connection.execute(select, [deal.game, deal.guild_id, deal.season, user_id]):
                self.penalties[deal.game, deal.season, user_id] = penalty
            for period in (deal.season, ALL_TIME):
                select = f"SELECT sheet FROM rating_sheets WHERE {_WHOSE}"
                for (sheet,) in connection.execute(select, [deal.guild_id, period, user_id]):
                    self.sheets[period, user_id] = sheet
        return self

    def count(self, deal: ScoredDeal) -> tuple[Result, ...]:
        """Returns its results, with where it leaves each person."""
        results = [result._replace(total=None, rating=None, rating_change=None) for result in deal.results]
        people, periods = deal.people, (deal.season, ALL_TIME) if self.all_time else (deal.season,)
        if deal.is_big_two:
            unsettled = [period for period in periods if period < self.settled_from]
            self.unsaved.update(product(unsettled, people.values()))
        if deal.struck:
            return tuple(results)
        rated = deal.is_big_two and deal.competitive
        ratings = self._rate(deal, deal.season) if rated else {}
        if rated and self.all_time:
            self._rate(deal, ALL_TIME)
        for seat, user_id in people.items():
            whose = deal.game, deal.season, user_id
            total = self.penalties[whose] = self.penalties.get(whose, 0) + results[seat].penalty
            rating, change = ratings.get(seat, (None, None))
            results[seat] = results[seat]._replace(total=total, rating=rating, rating_change=change)
            if deal.is_big_two and self.all_time:
                self.careers[user_id] = after_deal(self.careers.get(user_id, CareerSoFar()), deal, seat)
        return tuple(results)

    def saving(self, only_season: int | None = None) -> Iterator[Write]:
        """What stores the careers and ratings that may have changed. Someone may be left with none."""
        for period, user_id in sorted(key for key in self.unsaved if only_season in (None, key[0])):
            self.unsaved.remove((period, user_id))
            whose = self.guild_id, period, user_id
            if (sheet := self._sheet(period, user_id)).deals:
                yield _SAVE_SHEET, (text := _text_of(sheet), *whose)
                self.sheets[period, user_id] = text
            else:
                yield f"DELETE FROM rating_sheets WHERE {_WHOSE}", whose
            yield _SAVE_RATING, (sheet.rating if sheet.deals else None, *whose)
            if period == ALL_TIME and (career := self.careers.get(user_id)):
                yield _SAVE_CAREER, (self.guild_id, user_id, *career)
            elif period == ALL_TIME:
                yield "DELETE FROM careers WHERE (guild_id, user_id) = (?, ?)", (self.guild_id, user_id)

    def pack(self, last_season: int) -> None:
        """Take little memory until the next deal, which is of that season or a later one."""
        self.sheets = {
            key: sheet if isinstance(sheet, str) else _text_of(sheet)
            for key, sheet in self.sheets.items()
            if key[0] in (ALL_TIME, last_season)
        }
        self.penalties = {key: total for key, total in self.penalties.items() if key[1] == last_season}

    def _rate(self, deal: ScoredDeal, period: int) -> dict[int, tuple[int, int]]:
        """Returns each new rating and its change, by seat."""
        sheets = {seat: self._sheet(period, user_id) for seat, user_id in deal.people.items()}
        spread, players = deal.spread, []
        for seat, (user_id, net, par) in enumerate(zip(deal.user_ids, deal.net, deal.pars, strict=True)):
            sheet, margin = sheets.get(seat), (net - par) / spread
            before = (sheet.strength, sheet.met) if sheet else (deal.computers_strength, {})
            players.append(Player(user_id, margin, *before))
        old = {seat: sheet.rating for seat, sheet in sheets.items()}
        rate(sheets, players)
        return {seat: (sheet.rating, sheet.rating - old[seat]) for seat, sheet in sheets.items()}

    def _sheet(self, period: int, user_id: int) -> Sheet:
        sheet = self.sheets.get((period, user_id)) or Sheet()
        sheet = self.sheets[period, user_id] = _sheet_from(sheet) if isinstance(sheet, str) else sheet
        return sheet


def result_writes(stored: ScoredDeal, results: tuple[Result, ...]) -> Iterator[Write]:
    """For the seats whose figures differ."""
    for seat, (old, new) in enumerate(zip(stored.results, results, strict=True)):
        if new != old:
            yield _SAVE_RESULT, (new.total, new.rating, new.rating_change, new.par, stored.table_id, seat)


def rename_in_sheets(connection: Connection, guild_id: int, user_id: int, alias: int) -> None:
    """Among other people's opponents."""
    update = (
        "UPDATE rating_sheets SET sheet = replace(sheet, ?1, ?2) WHERE guild_id = ?3 AND instr(sheet, ?1)"
    )
    connection.execute(update, [f'"{user_id}"', f'"{alias}"', guild_id])


def _text_of(sheet: Sheet) -> str:
    return json.dumps([sheet.deals, sheet.weight, sheet.points, sheet.met], separators=(",", ":"))


def _sheet_from(text: str) -> Sheet:
    deals, weight, points, met = json.loads(text)
    return Sheet(deals, weight, points, {int(opponent): Meetings(*sums) for opponent, sums in met.items()})
