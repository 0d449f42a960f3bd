"""Finished deals as the standings read them, and their par."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from sqlite3 import Connection, Row
from typing import NamedTuple

from bot.storage.records import Result, net_points
from bot.tables.games.bigtwo import BIG_TWO, decode_rules
from engine import par
from engine.cards import parse_cards
from engine.luck import spread, strength

Write = tuple[str, tuple[object, ...]]  # A statement and its values.


class ScoredDeal(NamedTuple):
    table_id: int
    guild_id: int
    number: int
    game: str
    season: int
    competitive: bool
    struck: bool
    rules: str
    level: str  # The computers'.
    user_ids: tuple[int | None, ...]  # By seat, with None for a computer.
    results: tuple[Result, ...]

    @property
    def people(self) -> dict[int, int]:
        """Their ids, by seat."""
        return {seat: user_id for seat, user_id in enumerate(self.user_ids) if user_id is not None}

    @property
    def net(self) -> tuple[int, ...]:
        return net_points([result.penalty for result in self.results])

    @property
    def pars(self) -> list[float]:
        return [result.par or 0 for result in self.results]

    @property
    def spread(self) -> float:
        return spread(decode_rules(self.rules), len(self.results))

    @property
    def computers_strength(self) -> float:
        return strength(self.level, decode_rules(self.rules), len(self.results))

    @property
    def is_big_two(self) -> bool:
        """Only those have par, ratings, streaks and rivalries."""
        return self.game == BIG_TWO.name

    @property
    def lacks_par(self) -> bool:
        return self.is_big_two and self.results[0].par is None


def scored_deals(connection: Connection, guild_id: int, first: int, last: int) -> Iterator[ScoredDeal]:
    """Those with these numbers and between, in order."""
    rows = connection.cursor()
    rows.row_factory = Row
    rows.execute(
        f"""
        SELECT table_id, deals.guild_id, deals.number, deals.game, season, competitive, struck, deals.rules,
            iif(user_id IS NULL, json_extract(options, '$.level'), NULL) AS level,
            user_id, {", ".join(Result._fields)}
        FROM deals CROSS JOIN tables ON id = table_id CROSS JOIN results USING (table_id)
        WHERE deals.guild_id = ? AND deals.number BETWEEN ? AND ? ORDER BY deals.number, seat
        """,
        [guild_id, first, last],
    )
    of_deal, of_result = itemgetter(*ScoredDeal._fields[:8]), itemgetter(*Result._fields)
    for _table_id, group in groupby(rows, key=itemgetter("table_id")):
        seats = list(group)
        table_id, guild_id, number, game, season, competitive, struck, rules = of_deal(seats[0])
        yield ScoredDeal(
            *(table_id, guild_id, number, game, season, competitive, struck, rules),
            level=next((row["level"] for row in seats if row["level"]), "normal"),
            user_ids=tuple(row["user_id"] for row in seats),
            results=tuple(Result(*of_result(row)) for row in seats),
        )


def with_par(connection: Connection, deal: ScoredDeal) -> ScoredDeal:
    """It is worked out once and then stored, so that new weights change no old rating."""
    if not deal.lacks_par:
        return deal
    select = "SELECT hands, iif(free_lead, opener, NULL) FROM deals WHERE table_id = ?"
    [(hands, opener)] = connection.execute(select, [deal.table_id])
    try:
        pars = par(decode_rules(deal.rules), [parse_cards(hand) for hand in hands.split("/")], opener)
    except ValueError:  # One damaged record mustn't stop a recount.
        pars, deal = (0,) * len(deal.results), deal._replace(rules=BIG_TWO.presets["classic"])
    results = zip(deal.results, pars, strict=True)
    return deal._replace(results=tuple(result._replace(par=round(each, 2)) for result, each in results))
