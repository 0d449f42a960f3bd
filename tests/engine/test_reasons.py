"""Each reason is a fact: it holds for the move, and not for the one that was rejected.

The facts are worked out here afresh, by trying every combination of cards.
"""

from functools import cache
from itertools import combinations

import pytest

from engine import GameController, Play, Rules, strategy
from engine.bigtwo.listing import plays_in
from engine.bigtwo.rules import PRESETS
from engine.cards import parse_cards
from engine.computers.reasons import Merit, reason_against, reason_for
from tests.engine.brute_force import is_sure

UNCOMPARED = {Merit.NOTHING_BEATS_IT, Merit.ONLY_MOVE}


def cards_of(move):
    return frozenset(move.cards if move else ())


def left(view, move):
    return frozenset(view.hand) - cards_of(move)


@cache
def sets_in(cards, rules):
    groups = (group for size in range(1, 6) for group in combinations(sorted(cards), size))
    return [Play(group, rules) for group in groups if Play.is_valid(group, rules)]


def fewest_plays(view, move):
    plays = [cards_of(play) for play in sets_in(frozenset(view.hand), view.rules)]

    @cache
    def fewest(cards):
        return cards and 1 + min(
            fewest(cards - play) or 0 for play in plays if min(cards) in play and play <= cards
        )

    return fewest(left(view, move)) or 0


def beating(view, move):
    most = max(count for seat, count in enumerate(view.counts) if seat != view.seat)
    return [play for play in plays_in(view.unseen, view.rules) if len(play) <= most and play.beats(move)]


def ways_out(view, move):
    on_one = [seat for seat, count in enumerate(view.counts) if count == 1 and seat != view.seat]
    if move is None and view.played_by in on_one:
        return len(view.unseen)
    assert on_one
    return sum(Play([card], view.rules).beats(move or view.to_beat) for card in view.unseen)


def has_one_like(view, move, kept):
    plays = [*sets_in(left(view, move), view.rules), *filter(None, [move])]
    return any(p.kind is kept.kind and (len(p) == 5 or p.top.rank == kept.top.rank) for p in plays)


def measure(view, move, because):
    """Less is better. With `numbers`, it must be the one that is shown."""
    card, kept = because.card, because.kept
    return {
        Merit.GOES_OUT: lambda: bool(left(view, move)),
        Merit.SURE_WIN: lambda: not is_sure(view, move),
        Merit.BLOCKS: lambda: ways_out(view, move),
        Merit.BLOCKS_BETTER: lambda: ways_out(view, move),
        Merit.KEEPS_A_SET: lambda: not has_one_like(view, move, kept),
        Merit.UNBEATABLE: lambda: move is None or bool(beating(view, move)),
        Merit.SAVES_A_CARD: lambda: card in cards_of(move),
        Merit.CHALLENGES: lambda: move is None,
        Merit.FEWER_PLAYS: lambda: fewest_plays(view, move),
        Merit.SHEDS_THE_LOWEST: lambda: min(view.hand, key=view.rules.strength) in left(view, move),
        Merit.SHEDS_A_LONE_CARD: lambda: card in left(view, move),
        Merit.LOWER_WILL_DO: lambda: move.strength,
        Merit.KEEPS_THE_ONLY: lambda: all(len(p) != len(kept) for p in sets_in(left(view, move), view.rules)),
        Merit.SHEDS_MORE: lambda: -len(move),
        Merit.HARDER_TO_BEAT: lambda: sum(len(play) == len(move) for play in beating(view, move)),
    }[because.merit]()


def check(view, move, rejected, because):
    figures = measure(view, move, because), measure(view, rejected, because)
    assert figures[0] < figures[1], (view, move, rejected, because)
    if because.merit is Merit.CHALLENGES:
        assert because.numbers == (view.counts[view.played_by],)
    elif because.numbers:
        assert because.numbers == tuple(map(abs, figures))
    assert (because.merit is Merit.BLOCKS) <= (figures[0] == 0)
    if because.merit is Merit.SHEDS_A_LONE_CARD:
        assert [len(p) for p in sets_in(frozenset(view.hand), view.rules) if because.card in p.cards] == [1]


def choices(rules, seats, seed):
    """Each with the normal computer's move and another's."""
    game, normal, other = (
        GameController.deal(rules, seats, seed),
        strategy("normal"),
        strategy("random", seed),
    )
    while not game.finished:
        move = normal.choose(view := game.view(game.turn))
        if (rejected := other.choose(view)) != move:
            yield view, move, rejected
        game.apply(game.turn, move if seed % 2 else strategy("easy", seed).choose(view))


@pytest.mark.slow
def test_every_reason_holds_for_the_move_and_not_for_the_other():
    merits = set()
    for seed, (rules, seats) in enumerate([(rules, 4) for rules in PRESETS.values()] * 4 + [(Rules(), 2)]):
        for view, move, rejected in choices(rules, seats, seed):
            for better, worse in ((move, rejected), (rejected, move)):
                if because := reason_against(view, better, worse):
                    check(view, better, worse, because)
                    merits.add(because.merit)
    assert merits == set(Merit) - UNCOMPARED


def test_nine_in_ten_have_one():
    all_choices = [choice for seed in range(15) for choice in choices(Rules(), 4, seed)]
    verdicts = [reason_against(*choice) for choice in all_choices]
    hints = [reason_for(view, move) for view, move, _ in all_choices]
    assert min(sum(map(bool, found)) / len(found) for found in (verdicts, hints)) >= 0.9


def test_a_card_that_looks_spare_may_belong_to_a_flush():
    hands = [parse_cards("3h 5h 7d 9h jh kh 4c 4s"), parse_cards("2s 2h as ah 8d 8c")]
    view = GameController(Rules(), hands, opener=0).view(0)
    because = reason_against(view, Play.parse("7d"), Play.parse("3h"))
    assert (because.merit, because.kept) == (Merit.KEEPS_A_SET, Play.parse("3h 5h 9h jh kh"))
