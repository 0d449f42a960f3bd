import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.render.bigtwo.menu import play_title, shortlist
from bot.render.typed import Ambiguous, read_move
from engine import GameController, Play, Reason, Refusal, Rules
from engine.bigtwo.listing import plays_in
from engine.cards import ALL_CARDS, parse_cards

CLASSIC = Rules.preset("classic")
HANDS = ["3d 3s 4c 5h 6h 7s 9d 9c 9h 10h ad as", "4d", "5d", "6d"]
VIEW = GameController(CLASSIC, map(parse_cards, HANDS)).view(0)


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "3d 3s",
            "3D,3S",
            "3d3s",
            "d3 s3",
            "D3S3",
            "3♦️ 3♠",
            "♦3 ♠️3",
            "３Ｄ　３ｓ",
            "3d，3s",
            "3d、3s",
            "33",
            "3 3",
        ),
        *(
            "3d 3",
            "3 ♦ 3 ♠",
            "3:diamonds: 3:spades:",
            "方塊3 黑桃3",
            " 3s+3d ",
            "3d s3",
            "3d·3s",
            "3♦︎ 3♠︎ · Pair of 3s",
        ),
    ],
)
def test_a_pair_as_people_type_it(typed):
    assert read_move(typed, VIEW) == Play.parse("3d 3s")


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        *((ten, "10h") for ten in ("10h", "Th", "h10", "10", "t", "10❤️")),
        ("as", "as"),
        ("aa", "ad as"),
        ("3d4567", "3d 4c 5h 6h 7s"),
        ("999 33", "3d 3s 9d 9c 9h"),
    ],
)
def test_other_readings(typed, cards):
    assert read_move(typed, VIEW) == Play.parse(cards)


@pytest.mark.parametrize("typed", ["pass", " PASS ", "ｐａｓｓ", "過", "過牌", "要不起"])
def test_passing(typed):
    assert read_move(typed, VIEW) is None


def test_bare_ranks_need_one_reading():
    one_three = GameController(CLASSIC, map(parse_cards, ["3d 4c 5h 6h 7s", "4d", "5d", "6d"])).view(0)
    assert read_move("34567", one_three).kind == "straight"
    with pytest.raises(Ambiguous) as ambiguous:
        read_move("34567", VIEW)
    assert ambiguous.value.readings == [parse_cards("3d 4c 5h 6h 7s"), parse_cards("3s 4c 5h 6h 7s")]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        *(
            (text, Reason.UNREADABLE)
            for text in ("3x", "11", "1", "d", "3dd", "hello", "3♦ 3♠ · Pair of 3s 9d 9c 9h")
        ),
        *((text, Reason.NOT_IN_HAND) for text in ("3c", "8", "44", "3d 3s 3")),
        *((text, Reason.NOT_A_PLAY) for text in ("", "34", "3d 9d", "334567")),
        ("3d d3", Reason.REPEATED_CARD),
    ],
)
def test_refusals(typed, reason):
    with pytest.raises(Refusal) as refused:
        read_move(typed, VIEW)
    assert refused.value.reason is reason


@given(st.lists(st.text("3459tadchs10♦ ,·", max_size=12) | st.text(max_size=5), min_size=20))
def test_any_text_is_a_move_from_the_hand_or_a_refusal(texts):
    for text in texts:
        try:
            play = read_move(text, VIEW)
        except (Refusal, Ambiguous):
            continue
        assert play is None or set(play.cards) <= set(VIEW.hand)


# Few ranks or few suits make for the most plays.
crowded_hands = st.sampled_from(
    [ALL_CARDS, ALL_CARDS[:20], ALL_CARDS[::2], ALL_CARDS[::4] + ALL_CARDS[1:20:4]]
).flatmap(lambda cards: st.permutations(cards).map(lambda order: order[:13]))


@given(crowded_hands)
def test_a_menu_keeps_every_kind_and_rank_within_reach(hand):
    plays = plays_in(hand, CLASSIC)
    listed = shortlist(plays)
    assert len(listed) <= 25
    assert list(listed) == [play for play in plays if play in listed]
    assert len(plays) > 25 or listed == plays
    assert {(p.kind, p.top.rank) for p in listed} >= {(p.kind, p.top.rank) for p in plays if len(p) > 1}
    assert len({play_title(play) for play in listed}) == len(listed)
