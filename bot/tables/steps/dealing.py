"""Starting a deal, and the table for the next one."""

from dataclasses import replace
from typing import NamedTuple

from bot.storage.records import NEW_MATCH, NO_ARRANGEMENTS, Phase, Seat
from bot.tables.options import GOAL
from bot.tables.steps.groups import handed_on
from bot.tables.table import Table


class IdAndSeeds(NamedTuple):
    """What a new table needs that no step can work out."""

    id: int
    seed: bytes
    next_seed: bytes


def dealt(table: Table) -> Table:
    deal = replace(table.game.deal(table, table.size), competitive=table.game.is_competitive(table))
    position = table.game.replay(deal)
    return replace(table, phase=Phase.PLAYING, deal=deal, position=position, rules_outdated=False)


def upcoming(table: Table) -> Table:
    """With what the host has chosen for the next deal. Another size or goal starts the score afresh."""
    options, rules = {**table.options, **table.next_options}, table.next_rules or table.rules
    chosen = replace(table, options=options, rules=rules, next_options={}, next_rules=None)
    if chosen.size != table.size or not table.game.winner_opens(rules):
        chosen = replace(chosen, opener=None)
    same_contest = (chosen.size, GOAL.of(chosen)) == (table.size, GOAL.of(table))
    return chosen if same_contest else replace(chosen, earlier=())


def reseated(table: Table, seats: tuple[Seat, ...]) -> Table:
    """In a lobby. The last winner opens, and the score runs on, only while the seats are unchanged."""
    return table if seats == table.seats else replace(table, seats=seats, opener=None, earlier=())


def successor(finished: Table, fresh: IdAndSeeds, earlier: tuple[tuple[int, ...], ...]) -> Table:
    """The same table again, undealt, with the seed whose hash the result has shown."""
    assert finished.deal
    winner = next((seat for seat, result in enumerate(finished.deal.results) if result.won), None)
    undealt = replace(
        finished,
        id=fresh.id,
        seed=finished.next_seed,
        next_seed=fresh.next_seed,
        opener=winner,
        phase=Phase.LOBBY,
        deal=None,
        position=None,
        pauses=0,
        earlier=earlier,
        struck=False,
        ends_match=False,
        group=handed_on(finished),
        match_seats=NEW_MATCH,
        arrangements=NO_ARRANGEMENTS,
    )
    return upcoming(undealt)
