from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Dealer, GameController, Hand, Play, Reason, Refusal, Rules, strategy
from engine.bigtwo.plays import classify
from engine.bigtwo.rules import PRESETS, SWITCHES
from engine.cards import ALL_CARDS, parse_cards

CASES = [
    ("hong-kong", "ad 2d 3c 4s 5s", ">", "2s 3d 4d 5d 6c"),
    ("hong-kong", "2c 4c 6c 9c jc", ">", "9h 7h 6h 5h 3h"),
    ("taiwan", "3d", ">", "3c"),
    ("taiwan", "3d 4d 5h 6s 7c", ">", "ad 2s 3c 4s 5s"),
    ("taiwan", "2c 3s 4d 5h 6h", ">", "10s js qd kh as"),
    ("taiwan", "9h 7h 6h 5h 3h", "is", "nothing"),
    ("taiwan", "qh qc qd", "is", "nothing"),
    ("taiwan", "3d 3c 3h 3s 4d", ">", "2s"),
    ("taiwan", "5d 6d 7d 8d 9d", ">", "2d 2c 2h 2s 4d"),
    ("taiwan", "9c 9h 9d 4h 4d", "<>", "3d 4c 5h 6s 7c"),
    ("pusoy-dos", "2d", ">", "2s"),
    ("pusoy-dos", "3d 4d 5h 6s 7c", ">", "2d 3c 4h 5s 6d"),
    ("pusoy-dos", "3d 5d 7d 9d jd", ">", "2s as ks qs 9s"),
    ("classic suits=♠♣♦♥", "2h", ">", "2s"),
    ("classic straights=no-twos", "ad 2c 3h 4s 5d", "is", "nothing"),
    ("classic straights=no-twos", "2d 3d 4d 5d 6d", "is", "flush"),
    ("classic straights=two-six", "2d 3c 4h 5s 6d", ">", "10s js qd kh as"),
    ("classic straights=two-six", "ad 2c 3h 4s 5d", "is", "nothing"),
    ("classic flushes=poker", "ad kd 9d 5d 3d", ">", "as qs js 10s 8s"),
    ("classic flushes=poker", "ah kh 9h 5h 3h", ">", "ad kd 9d 5d 3d"),
    ("classic straight_flushes=suit-first", "3s 4s 5s 6s 7s", ">", "10h jh qh kh ah"),
    ("classic straight_flushes=suit-first", "9s 10s js qs ks", ">", "3s 4s 5s 6s 7s"),
    ("classic four_cards=quads", "3d 3c 3h 3s", "is", "quad"),
    ("classic four_cards=quads", "3d 3c 4h 4s", "is", "nothing"),
    ("classic four_cards=two-pair", "3d 3c 4h 4s", "is", "two_pair"),
    ("classic four_cards=two-pair", "3d 3c 9d 9s", ">", "8h 8s 9c 9h"),
    ("classic four_cards=two-pair", "3d 3c 3h 3s", ">", "ad ac 2h 2s"),
    ("taiwan four_cards=quads", "3d 3c 3h 3s", "<>", "2s"),
]
# Switches, and then plays from low to high.
LADDERS = [
    ({"suits": "♠♣♦♥"}, "9s, 9c, 9d, 9h, 10s"),
    ({"straights": "no-twos"}, "3d 4c 5c 6c 7c, 10d jc qc kc ac, 2h 3h 4h 5h 6h, 4s 5s 6s 7s 9s"),
    ({"straights": "two-six"}, "3d 4c 5c 6c 7c, 10d js qs ks as, 2d 3s 4s 5s 6s, 2c 3d 4d 5d 6d"),
    ({"flushes": "poker"}, "3s 5s 9s js as, 4d 5d 9d jd ad, 4c 5c 9c jc ac, 3d 4d 5d qd ad, 3c 4c 5c 7c 2c"),
    ({"straight_flushes": "suit-first"}, "2d 3d 4d 5d 6d, 3c 4c 5c 6c 7c, 9c 10c jc qc kc, 4h 5h 6h 7h 8h"),
    ({"straight_flushes": "suit-first", "straights": "natural"}, "ah 2h 3h 4h 5h, 6h 7h 8h 9h 10h"),
    ({"four_cards": "quads"}, "3d 3c 3h 3s, ad ac ah as, 2d 2c 2h 2s"),
    ({"four_cards": "two-pair"}, "9h 9s jc jh, 4d 4c jd js, kd kc 2h 2s, 3d 3c 3h 3s, 5d 5c 5h 5s"),
    ({"four_cards": "two-pair", "match_kind": True}, "kd kc 2h 2s, 3d 3c 3h 3s"),
]
any_rules = st.fixed_dictionaries({name: st.sampled_from(choices) for name, choices in SWITCHES.items()}).map(
    lambda switches: Rules.preset("classic", **switches)
)


def rules_named(text):
    """A preset, and any switches as name=position."""
    preset, *switches = text.split()
    return Rules.preset(preset, **dict(switch.split("=") for switch in switches))


def position(hands, *moves, opener=None, **switches):
    game = GameController(Rules.preset("classic", **switches), map(parse_cards, hands), opener=opener)
    for move in moves:
        game.apply(game.turn, None if move == "pass" else Play.parse(move, game.rules))
    return game


def refusal(game, move):
    with pytest.raises(Refusal) as refused:
        game.apply(game.turn, move and Play.parse(move, game.rules))
    return refused.value.reason


@pytest.mark.parametrize(("preset", "cards", "relation", "other"), CASES)
def test_worked_cases(preset, cards, relation, other):
    rules = rules_named(preset)
    if relation == "is":
        is_valid = Play.is_valid(parse_cards(cards), rules)
        assert (Play.parse(cards, rules).kind if is_valid else "nothing") == other
    else:
        one, two = Play.parse(cards, rules), Play.parse(other, rules)
        assert (one.beats(two), two.beats(one)) == (relation == ">", False)


@pytest.mark.parametrize(
    ("straights", "order"),
    [
        ("high-card", "34567 10JQKA A2345=23456"),
        ("hong-kong", "34567 10JQKA 23456 A2345"),
        ("taiwan", "A2345 34567 10JQKA 23456"),
        ("natural", "A2345 23456 34567 10JQKA"),
        ("two-high", "34567 10JQKA JQKA2"),
        ("no-twos", "34567 10JQKA"),
        ("two-six", "34567 10JQKA 23456"),
    ],
)
def test_which_straights_count_and_in_what_order(straights, order):
    rules, strengths = Rules.preset("classic", straights=straights), {}
    for name in ("A2345", "23456", "34567", "10JQKA", "JQKA2"):
        ranks = name.replace("10", "T")
        cards = parse_cards(
            " ".join(rank.replace("T", "10") + ("d" if rank in "4K" else "s") for rank in ranks)
        )
        if Play.is_valid(cards, rules):
            strengths.setdefault(Play(cards, rules).strength, []).append(name)
    assert " ".join("=".join(names) for _, names in sorted(strengths.items())) == order


@pytest.mark.parametrize(("switches", "ladder"), LADDERS)
def test_each_play_beats_those_below_it(switches, ladder):
    plays = [Play.parse(cards, Rules.preset("classic", **switches)) for cards in ladder.split(", ")]
    for lower, higher in combinations(plays, 2):
        assert (higher.beats(lower), lower.beats(higher)) == (True, False), (lower, higher)


@pytest.mark.parametrize(
    ("four_cards", "counts"),
    [("none", {}), ("quads", {"quad": 13}), ("two-pair", {"quad": 13, "two_pair": 78 * 6 * 6})],
)
def test_every_four_card_set(four_cards, counts):
    rules = Rules.preset("classic", four_cards=four_cards)
    found = (classify(cards, rules) for cards in combinations(ALL_CARDS, 4))
    assert Counter(play[0] for play in found if play) == counts


def test_four_cards_answer_only_four_cards_and_are_no_bomb():
    hands = ["3d 3c 5d 5c 9d", "4d 4c 4h 4s 9c", "6d 6c 6h 6s 9h 2s"]
    switches = {"four_cards": "two-pair", "bombs": True}
    assert refusal(position(hands, "3d", **switches), "4d 4c 4h 4s") is Reason.WRONG_SIZE
    game = position(hands, "3d 3c 5d 5c", "4d 4c 4h 4s", **switches)
    assert [play.kind for play in game.view(2).legal_plays] == ["quad", "four_of_a_kind", "four_of_a_kind"]


def test_only_a_higher_bomb_beats_a_bomb():
    game = position(
        ["3d 2s 2h 2c ad ac", "4d 4c 4h 4s 9d 10d", "5d 6d 7d 8d 9c"], "3d", "4d 4c 4h 4s 9d", bombs=True
    )
    assert game.view(2).legal_plays == ()
    game.apply(2, None)
    assert refusal(game, "2s 2h 2c ad ac") is Reason.TOO_WEAK
    assert refusal(game, "2s") is Reason.WRONG_SIZE


def test_five_cards_must_match_the_kind():
    game = position(["3d 4c 5d 6d 7d 2s", "9d 9c 9h 4h 4s"], "3d 4c 5d 6d 7d", match_kind=True)
    assert refusal(game, "9d 9c 9h 4h 4s") is Reason.WRONG_KIND


def test_a_pass_locks_out_until_the_trick_ends():
    hands = ["3d 9d kd", "4d 2s", "5d 10d qd", "6d 7d"]
    game = position(hands, "3d", "pass", "5d", "pass", "9d", lock_out=True)
    assert (game.turn, game.view().passed) == (2, {1, 3})
    game.apply(2, None)
    assert (game.turn, game.view().to_beat, game.view().passed) == (0, None, set())


def test_the_last_card_guard():
    hands = ["3d 5c 5h kd", "4d 6d 6c 9s", "8d", "7d 7c"]
    game = position(hands, "3d", last_card_guard=True)
    assert refusal(game, "4d") is refusal(game, None) is Reason.MUST_GUARD
    assert game.view(1).legal_plays == (Play.parse("9s", game.rules),)

    game = position(hands, opener=1, last_card_guard=True)
    assert [str(play) for play in game.view(1).legal_plays] == ["9♠", "6♦ 6♣"]
    assert position(hands, "kd", opener=0, last_card_guard=True).view(1).may_pass


def test_openings():
    hands = ["3d 9d", "3c 4d"]
    assert position(hands, suits="♣♦♥♠").view(1).must_include == ALL_CARDS[1]
    assert position(hands, "9d", open_with_lowest=False).opener == 0
    assert position(hands, "4d", opener=1).opener == 1


@pytest.mark.parametrize(
    ("scoring", "factors"),
    [
        ("classic", "32221111111"),
        ("hong-kong", "43332211111"),
        ("taiwan", "22221111111"),
        ("flat", "11111111111"),
        ("steep", "33332222211"),
    ],
)
@pytest.mark.parametrize("dealt", [13, 17, 18])
def test_the_factor_goes_by_cards_played(scoring, factors, dealt):
    hands = [Hand(ALL_CARDS[: dealt - played]) for played in range(11)]
    penalties = Dealer(Rules.preset("classic", scoring=scoring)).score(hands, [dealt] * 11)
    assert penalties == tuple(len(hand) * int(factor) for hand, factor in zip(hands, factors, strict=True))


def test_taiwan_doubles_for_each_two():
    assert Dealer(PRESETS["taiwan"]).score([Hand(parse_cards("3d 2h 2s"))]) == (12,)


@given(st.integers(0, 2**64), st.sampled_from(list(PRESETS.values())))
def test_short_tables(seed, rules):
    assert [len(hand) for hand in GameController.deal(rules, 2, seed).dealt] == [13, 13]
    game, dealer = GameController.deal(rules, 3, seed), Dealer()
    dealer.shuffle(seed)
    *first, spare = dealer.deck
    lucky = first.index(min(first, key=rules.strength)) % 3
    assert [len(hand) for hand in game.dealt] == [17 + (seat == lucky) for seat in range(3)]
    assert spare in game.dealt[lucky]
    assert game.turn == lucky


@pytest.mark.parametrize("switches", [{"bombs": "maybe"}, {"jokers": True}])
def test_a_wrong_switch_is_explained(switches):
    with pytest.raises(ValueError, match="choose from"):
        Rules.preset("classic", **switches)


@settings(max_examples=60)
@given(any_rules, st.integers(2, 4), st.integers(0, 2**64), st.sampled_from([None, 0, 1]))
def test_under_any_rules_there_is_a_legal_move_and_the_deal_ends(rules, players, seed, opener):
    game = GameController.deal(rules, players, seed, opener)
    computer = strategy("random", seed)
    groups = (cards for size in range(1, 6) for cards in combinations(game.dealt[0], size))
    plays_of_seat_0 = [Play(cards, rules) for cards in groups if Play.is_valid(cards, rules)]
    while not game.finished:
        view = game.view(game.turn)
        assert view.hand
        assert not view.finished
        game.check(game.turn, None if view.may_pass else view.legal_plays[0])
        if game.turn == 0:
            accepted = [play for play in plays_of_seat_0 if is_accepted(game, play)]
            assert Counter(view.legal_plays) == Counter(accepted)
        game.apply(game.turn, computer.choose(view))
        assert len(game.history) < 52 * 4
    played = [card for move in game.history if move.play for card in move.play.cards]
    held = [card for player in game.players for card in player.hand]
    assert sorted(played + held) == sorted(card for hand in game.dealt for card in hand)
    assert [penalty == 0 for penalty in game.penalties] == [seat == game.winner for seat in range(players)]
    assert len(game.view().out) == (players - 1 if rules.for_places else 1)


@settings(max_examples=60)
@given(any_rules, st.integers(2, 4), st.integers(0, 2**64))
@pytest.mark.slow
def test_under_any_rules_every_computer_moves_legally(rules, players, seed):
    game = GameController.deal(rules, players, seed)
    computers = [strategy(name, seed) for name in ("easy", "normal", "random", "beginner")]
    if seed % 4 == 0:  # It is slower than the others.
        computers.insert(0, strategy("expert"))
    while not game.finished:
        for computer in computers:
            game.check(game.turn, move := computer.choose(game.view(game.turn)))
        game.apply(game.turn, move)


def is_accepted(game, play):
    try:
        game.check(game.turn, play)
    except Refusal:
        return False
    return True
