"""A deal's scores, and the standings that they add up to."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from bot.features.tournament.mode import TOURNAMENT
from bot.features.tournament.tournament import Ranked, Status, Tournament
from bot.storage.records import Cause, TableRecord, net_points
from bot.tables.games.bigtwo import decode_rules
from bot.tables.options import LEVEL
from bot.tables.thinking import STAND_IN_LEVEL
from engine import par
from engine.cards import parse_cards
from engine.luck import spread, strength


class DealScore(NamedTuple):
    round: int
    deal: int
    table_number: int
    user_id: int
    net: int
    tenths: int  # Whole numbers, so that scores which look equal are.
    struck: bool = False


class ScoreLine(NamedTuple):
    place: int
    user_id: int
    tenths: int
    net: int
    missed: int  # Deals.


def scores_at(table: TableRecord) -> list[DealScore]:
    """Each person's net points less par, and more for opponents who are stronger than a Normal computer."""
    assert table.deal
    deal, spot, rules = table.deal, TOURNAMENT.state_of(table), decode_rules(table.rules)
    pars = par(rules, [*map(parse_cards, deal.hands)], deal.opener if deal.free_lead else None)
    nets = net_points([result.penalty for result in deal.results])
    strengths = [spread(rules, len(nets)) * _strength(table, seat) for seat in range(len(nets))]
    scores = []
    for seat, each in enumerate(table.seats):
        score = nets[seat] - pars[seat] + (sum(strengths) - strengths[seat]) / (len(nets) - 1)
        if each.person:
            scores.append(
                DealScore(spot.round, spot.deal, spot.table, each.person.id, nets[seat], round(10 * score))
            )
    return scores


def _strength(table: TableRecord, seat: int) -> float:
    """A person counts as a stand-in for the share of their moves that one made while others played on."""
    assert table.deal
    moves, rules, seats = table.deal.moves, decode_rules(table.rules), len(table.seats)
    if table.seats[seat].person is None:
        return strength(LEVEL.of(table), rules, seats)
    last = max((number for number, move in enumerate(moves) if move.cause is Cause.PLAYER), default=0)
    stood_in = sum(move.seat == seat and move.cause is Cause.COMPUTER for move in moves[:last])
    return (
        strength(STAND_IN_LEVEL, rules, seats) * stood_in / max(1, sum(move.seat == seat for move in moves))
    )


def standings(tournament: Tournament, scores: Iterable[DealScore]) -> list[ScoreLine]:
    """Best first. A struck deal scores nothing, and a missed one the lowest that anyone got in it."""
    by_deal: dict[tuple[int, int], dict[int, DealScore]] = defaultdict(dict)
    for score in scores:
        by_deal[score.round, score.deal][score.user_id] = score
    rows = [_summed(tournament, user_id, by_deal) for user_id in tournament.who(Status.IN, Status.WITHDRAWN)]

    def figure(row: ScoreLine) -> int:
        return row.net if tournament.plan.ranked is Ranked.BY_NET else row.tenths

    rows.sort(key=lambda row: (figure(row), row.net, row.tenths), reverse=True)
    return [row._replace(place=1 + sum(figure(other) > figure(row) for other in rows)) for row in rows]


def _summed(
    tournament: Tournament, user_id: int, by_deal: dict[tuple[int, int], dict[int, DealScore]]
) -> ScoreLine:
    tenths = net = missed = 0
    for deal, scores in by_deal.items():
        if user_id in scores:
            counted = [scores[user_id]]
        elif deal <= (tournament.round, tournament.settled):
            counted, missed = list(scores.values()), missed + 1
        else:
            continue
        tenths += min((score.tenths for score in counted if not score.struck), default=0)
        net += min((score.net for score in counted if not score.struck), default=0)
    return ScoreLine(0, user_id, tenths, net, missed)
