from collections import Counter
from itertools import combinations

import pytest

from engine import Kind, Play, Reason, Refusal, Rules
from engine.bigtwo.plays import classify
from engine.cards import ALL_CARDS, parse_cards

CLASSIC = Rules.preset("classic")

STRONGER_AND_WEAKER = [
    ("2s", "2h"),
    ("3c", "3d"),
    ("2d", "as"),
    ("4d", "3s"),
    ("9d 9s", "9c 9h"),
    ("10d 10c", "9h 9s"),
    ("qh qc qd", "js jh jc"),
    ("2d 3s 4d 5h 6h", "10s js qd kh ac"),
    ("10s js qd kh ac", "10h jd qh kc ad"),
    ("2s 3d 4d 5d 6c", "ad 2h 3c 4s 5s"),
    ("ad 2s 3c 4s 5s", "2h 3d 4d 5d 6c"),
    ("9h 7h 6h 5h 3h", "2c 4c 6c 9c jc"),
    ("2c 4c 6c 9c jc", "ac kc qc 10c 7c"),
    ("9c 9h 9d 4h 4d", "8d 8h 8c ks kd"),
    ("9s 9h 9c 9d 4d", "8s 8h 8c 8d kd"),
    ("as ks qs js 10s", "8s 7s 6s 5s 4s"),
    ("8s 7s 6s 5s 4s", "8h 7h 6h 5h 4h"),
    ("9d 8d 7d 6d 5d", "8s 7s 6s 5s 4s"),
    ("3d 5d 7d 9d jd", "2s 3c 4h 5s 6d"),
    ("3d 3c 3h 4d 4c", "2s as ks qs 9s"),
    ("3d 3c 3h 3s 4d", "2d 2c 2h ad ac"),
    ("3d 4d 5d 6d 7d", "2d 2c 2h 2s ad"),
]
NEITHER_BEATS = [
    ("3d 3c 3h 3s 4d", "2s"),
    ("4d 4c", "3s"),
]
KINDS = [
    ("2d 3c 4h 5s 6d", "straight"),
    ("9s 10d jh qd kc", "straight"),
    ("ad 2c 3h 4s 5d", "straight"),
    ("jd qc kh as 2d", "nothing"),
    ("qd kc ah 2s 3d", "nothing"),
    ("kd ac 2h 3s 4d", "nothing"),
    ("jh qh kh ah 2h", "flush"),
    ("3d 3c 3h 3s", "nothing"),
    ("3d 3c 4h 4s", "nothing"),
    ("3d 3c 4h 4s 5d", "nothing"),
    ("3d 4d", "nothing"),
]


@pytest.mark.parametrize(("stronger", "weaker"), STRONGER_AND_WEAKER)
def test_the_stronger_play_wins_and_not_the_reverse(stronger, weaker):
    stronger, weaker = Play.parse(stronger, CLASSIC), Play.parse(weaker, CLASSIC)
    assert stronger.beats(weaker)
    assert not weaker.beats(stronger)
    assert not stronger.beats(stronger)


@pytest.mark.parametrize(("one", "other"), NEITHER_BEATS)
def test_plays_of_different_sizes_never_beat_each_other(one, other):
    one, other = Play.parse(one, CLASSIC), Play.parse(other, CLASSIC)
    assert not one.beats(other)
    assert not other.beats(one)


@pytest.mark.parametrize(("cards", "kind"), KINDS)
def test_kinds(cards, kind):
    assert Play.is_valid(parse_cards(cards), CLASSIC) == (kind != "nothing")
    if kind == "nothing":
        with pytest.raises(Refusal) as refused:
            Play.parse(cards, CLASSIC)
        assert refused.value.reason is Reason.NOT_A_PLAY
    else:
        assert Play.parse(cards, CLASSIC).kind == kind


@pytest.mark.slow
def test_every_five_card_set_against_the_poker_counts():
    found = (classify(cards, CLASSIC) for cards in combinations(ALL_CARDS, 5))
    counts = Counter(play and play[0] for play in found)
    assert counts.total() == 2_598_960
    del counts[None]
    assert counts == {
        Kind.STRAIGHT: 10_200,
        Kind.FLUSH: 5_108,
        Kind.FULL_HOUSE: 3_744,
        Kind.FOUR_OF_A_KIND: 624,
        Kind.STRAIGHT_FLUSH: 40,
    }


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", Reason.NOT_A_PLAY),
        ("3d 4d 5d 6d 7d 8d", Reason.NOT_A_PLAY),
        ("9d 9d", Reason.REPEATED_CARD),
        ("9d 1x", Reason.UNREADABLE),
    ],
)
def test_bad_cards_are_refused_with_a_reason(text, reason):
    with pytest.raises(Refusal) as refused:
        Play.parse(text, CLASSIC)
    assert refused.value.reason is reason


def test_a_play_is_a_value():
    pair = Play.parse("9s 9d", CLASSIC)
    assert pair.cards == parse_cards("9d 9s")
    assert len(pair) == 2
    assert {pair} == {Play.parse("9D,9♠", CLASSIC)}
