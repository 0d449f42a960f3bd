"""What the network is told about each seat of a deal."""

from engine.bigtwo.controller import GameController
from engine.bigtwo.plays import Kind, Play
from engine.bigtwo.rules import SEAT_COUNTS, Rules
from engine.cards import Rank
from engine.luck.rehearsal import STYLES, parts_of, rehearse
from engine.luck.splitting import split

_FIVES = (Kind.STRAIGHT, Kind.FLUSH, Kind.FULL_HOUSE, Kind.FOUR_OF_A_KIND, Kind.STRAIGHT_FLUSH)


def table_facts(rules: Rules, seats: int) -> list[float]:
    return [
        *(seats == count for count in SEAT_COUNTS),
        rules.flushes == "none",
        rules.triples,
        rules.four_cards == "two-pair",
        rules.bombs,
        rules.match_kind,
        rules.lock_out,
        rules.last_card_guard,
        rules.for_places,
    ]


def seat_facts(game: GameController) -> list[list[float]]:
    """For a deal that has not begun."""
    rules, hands, opener = game.rules, game.dealt, game.opener
    free_lead = game.opening_card is None
    splits = [split(hand, rules) for hand in hands]
    strengths = [sorted(map(rules.strength, hand)) for hand in hands]
    opening = None if free_lead else strengths[opener][0]
    parts = [parts_of(plays) for plays in splits]
    rehearsals = [rehearse(parts, opener, opening, style) for style in STYLES]
    highest = sorted([card for hand in strengths for card in hand], reverse=True)
    facts = []
    for seat, plays in enumerate(splits):
        rivals = [play for other in splits if other is not plays for play in other]
        left = [counts[seat] for counts in rehearsals]
        facts.append(
            [
                seat == opener,
                seat == opener and free_lead,
                *_of_cards(strengths[seat], highest),
                *_of_split(plays),
                *_against(plays, rivals),
                left.count(0),
                sum(left),
                max(left),
                min(left),
            ]
        )
    return facts


def _of_cards(cards: list[int], highest: list[int]) -> list[float]:
    by_rank = [0] * 13
    for card in cards:
        by_rank[card // 4] += 1
    return [
        len(cards),
        sum(cards) / len(cards),
        *by_rank[8:],
        by_rank.count(2),
        by_rank.count(3),
        by_rank.count(4),
        *[card in cards for card in (highest + [-1] * 6)[:6]],
    ]


def _of_split(plays: list[Play]) -> list[float]:
    singles, pairs, triples, fives = [0] * 7, [0] * 5, [0] * 2, [0] * 5
    for play in plays:
        rank = play.top.rank - Rank.THREE
        if play.kind is Kind.SINGLE:
            singles[(0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6)[rank]] += 1
        elif play.kind is Kind.PAIR:
            pairs[(0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4)[rank]] += 1
        elif play.kind is Kind.TRIPLE:
            triples[rank > 6] += 1
        else:
            fives[_FIVES.index(play.kind)] += 1
    low = [play.top.rank for play in plays if play.kind is Kind.SINGLE] + [Rank.TWO + 1] * 3
    return [*singles, *pairs, *triples, *fives, *low[:3]]


def _against(plays: list[Play], rivals: list[Play]) -> list[float]:
    facts: list[float] = []
    for sizes in ((1,), (2,), (3, 5)):
        mine = [play for play in plays if len(play.cards) in sizes]
        theirs = [play for play in rivals if len(play.cards) in sizes]
        above = [len(play.beaten_by(theirs)) for play in mine]
        answered = sum([bool(play.beaten_by(mine)) for play in theirs])
        facts += [
            above.count(0),
            sum([0.6**count for count in above]),
            sum(above) ** 0.5,
            answered,
            len(theirs) - answered,
        ]
    return facts
