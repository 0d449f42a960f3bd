"""Whether a win is sure, by trying every line. It shares no code with the engine's search."""

from functools import cache
from itertools import combinations

from engine import Play


@cache
def _plays_of(cards, size, rules):
    """The strongest first."""

    def may_be_one(group):
        ranks, suits = len({card.rank for card in group}), len({card.suit for card in group})
        return ranks <= 2 or (size == 5 and (suits == 1 or tuple(card.rank for card in group) in rules.runs))

    groups = filter(may_be_one, combinations(sorted(cards), size))
    plays = [Play(group, rules) for group in groups if Play.is_valid(group, rules)]
    return [(play, frozenset(play.cards)) for play in sorted(plays, key=lambda play: -play.strength)]


def is_sure(view, move):
    """Whether the seat to move goes out first after this move, whatever the others hold and play."""
    rules, me, size = view.rules, view.seat, len(view.counts)
    own, theirs = frozenset(view.hand), frozenset(view.unseen)

    def plays_for(seat, cards, counts, to_beat):
        for length in range(min(5, counts[seat]), 0, -1):
            if to_beat is None or length == len(to_beat) or (rules.bombs and length == 5):
                for play, needed in _plays_of(own if seat == me else theirs, length, rules):
                    if needed <= cards and (to_beat is None or play.beats(to_beat)):
                        yield play

    def own_moves(hand, counts, to_beat):
        plays = list(plays_for(me, hand, counts, to_beat))
        if rules.last_card_guard and counts[(me + 1) % size] == 1:
            top = Play([max(hand, key=rules.strength)], rules)
            return [play for play in plays if len(play) > 1 or play == top] + [None] * (
                to_beat is not None and top not in plays
            )
        return plays + [None] * (to_beat is not None)

    def after(move, seat, hand, unseen, counts, to_beat, leader, passed):
        if move is None:
            passed |= {seat}
        elif len(move) == counts[seat]:
            return seat == me
        else:
            hand, unseen = hand - set(move.cards), unseen - set(move.cards)
            counts = tuple(count - len(move) * (each == seat) for each, count in enumerate(counts))
            to_beat, leader, passed = move, seat, passed if rules.lock_out else frozenset()
        following = [(seat + step) % size for step in range(1, size + 1)]
        turn = next(each for each in following if each == leader or each not in passed)
        if turn == leader:
            to_beat, leader, passed = None, None, frozenset()
        return wins(turn, hand, unseen, counts, to_beat, leader, passed)

    @cache
    def wins(*state):
        seat, hand, unseen, counts, to_beat, leader, _passed = state
        if seat == me:
            return any(after(move, *state) for move in own_moves(hand, counts, to_beat))
        if to_beat and leader != me and not after(None, *state):
            return False
        stopped = any(not after(play, *state) for play in plays_for(seat, unseen, counts, to_beat))
        return not stopped and (to_beat is None or after(None, *state))

    return after(move, me, own, theirs, view.counts, view.to_beat, view.played_by, view.passed)
