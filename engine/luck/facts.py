"""What the network is told about a deal. After any change here, make the weights again."""

from bisect import bisect
from itertools import pairwise

from engine.bigtwo.controller import GameController
from engine.bigtwo.plays import Kind, Play
from engine.bigtwo.rules import SEAT_COUNTS, Rules
from engine.cards import Rank
from engine.luck.splitting import split

# Plays are counted by kind, and the small ones in bands too. Each rank here begins a band.
_BANDS = {
    Kind.SINGLE: (Rank.FIVE, Rank.EIGHT, Rank.JACK, Rank.KING, Rank.ACE, Rank.TWO),
    Kind.PAIR: (Rank.SIX, Rank.NINE, Rank.QUEEN, Rank.ACE),
    Kind.TRIPLE: (Rank.TEN,),
    Kind.STRAIGHT: (Rank.JACK,),
    Kind.FLUSH: (),
    Kind.FULL_HOUSE: (Rank.TEN,),
    Kind.FOUR_OF_A_KIND: (),
    Kind.STRAIGHT_FLUSH: (),
}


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
    ]


def seat_facts(game: GameController) -> list[list[float]]:
    """A list for each seat of a deal that has not begun."""
    hands = [sorted(map(game.rules.strength, hand)) for hand in game.dealt]
    splits = [split(hand, game.rules) for hand in game.dealt]
    lowest = min(game.dealt[game.opener], key=game.rules.strength)
    likely_lead = next(play for play in splits[game.opener] if play.mask & lowest.bit)
    facts = []
    for seat, (hand, plays) in enumerate(zip(hands, splits, strict=True)):
        opens = seat == game.opener
        rival_cards = sorted([card for other in hands if other is not hand for card in other])
        rival_plays = [play for other in splits if other is not plays for play in other]
        facts.append(
            [
                opens,
                opens and game.opening_card is None,
                opens * len(likely_lead),
                (not opens and bool(likely_lead.beaten_by(plays))) * len(likely_lead),
                *_of_cards(hand, rival_cards),
                *_of_plays(plays),
                *_against(plays, rival_plays),
            ]
        )
    return facts


def _of_cards(hand: list[int], rivals: list[int]) -> list[float]:
    """Each card is given as its strength, lowest first."""
    by_rank = [0] * len(Rank)
    for card in hand:
        by_rank[card // 4] += 1
    cards_above = [len(rivals) - bisect(rivals, card) for card in hand]
    rival_pairs = _pairs(rivals)
    pairs_above = [len(rival_pairs) - bisect(rival_pairs, pair) for pair in _pairs(hand)]
    return [
        len(hand),
        sum(hand) / len(hand),
        *by_rank[-5:],
        *map(by_rank.count, (2, 3, 4)),
        *map(cards_above.count, (0, 1, 2)),
        sum([0.8**count for count in cards_above]),
        sum([0.7**count for count in pairs_above]),
    ]


def _pairs(cards: list[int]) -> list[int]:
    return [higher for lower, higher in pairwise(cards) if lower // 4 == higher // 4]


def _of_plays(plays: list[Play]) -> list[float]:
    counts = {kind: [0] * (len(bands) + 1) for kind, bands in _BANDS.items()}
    for play in plays:
        counts[play.kind][bisect(_BANDS[play.kind], play.top.rank)] += 1
    singles = [play.top.rank for play in plays if play.kind is Kind.SINGLE]
    three_lowest = (singles + [Rank.TWO] * 3)[:3]
    return [*(count for bands in counts.values() for count in bands), *three_lowest]


def _against(plays: list[Play], rivals: list[Play]) -> list[float]:
    """For each size: how well the seat's plays would hold, and how many of the others' they answer."""
    facts: list[float] = []
    for size in (1, 2, 3, 5):
        own = [play for play in plays if len(play.cards) == size]
        theirs = [play for play in rivals if len(play.cards) == size]
        above = [len(play.beaten_by(theirs)) for play in own]
        answered = sum([bool(play.beaten_by(own)) for play in theirs])
        facts += [above.count(0), sum([0.6**count for count in above]), answered, len(theirs) - answered]
    return facts
