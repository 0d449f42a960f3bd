import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.render.bigtwo.hand import in_rows
from bot.render.names import safe_name
from bot.render.plain import plain_text
from bot.render.refusals import refusal_text
from engine import GameController, Play, Refusal, Rules
from engine.cards import ALL_CARDS, parse_cards
from tests.engine.test_house_rules import rules_named


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Ann", "Ann"),
        ("大老二", "大老二"),
        ("a_b*c", r"a\_b\*c"),
        ("[x](y)", r"\[x\]\(y\)"),
        ("<@123>", "\\<@\u200b123\\>"),
        ("discord.gg/x", "discord.\u200bgg/x"),
        ("two\n# lines", r"two \# lines"),
        ("\u202eflip", "flip"),
        ("\u200b ", "Someone"),
        ("a name that is far too long", "a name that…"),
        ("一二三四五六七八", "一二三四五六…"),
        ("3♠\ufe0e", "3♠"),
        ("\u3164\u200d", "Someone"),
        ("שלום", "\u2068שלום\u2069"),
    ],
)
def test_names(name, shown):
    assert safe_name(name) == shown


@given(st.text(st.sampled_from("\\*_~`|<>#-[]():@.\n\r\u2028 a1"), max_size=32))
def test_no_name_has_live_markup(name):
    assert not re.search(r"[\\*_~`|<>#\-\[\]():@.\n\r\u2028]", re.sub(r"\\.|[@.]\u200b", "", safe_name(name)))


def test_no_row_of_four_is_too_wide_for_a_phone():
    hand = parse_cards("9d 9c 10d 10h jd jc qd qc kd kc ad ac 2s")
    assert [len(row) for row in in_rows(hand)] == [3, 4, 3, 3]
    assert [len(row) for row in in_rows(parse_cards("7s 9d 10d 10h"))] == [2, 2]


def test_rows():
    assert [[len(row) for row in in_rows(ALL_CARDS[:n])] for n in (1, 5, 12, 13)] == [
        [1],
        [3, 2],
        [4, 4, 4],
        [4, 3, 3, 3],
    ]


@pytest.mark.parametrize(
    ("theirs", "mine", "words"),
    [
        ("9s", "7d", "7♦ doesn't beat 9♠"),
        ("9d 9s", "9c 9h", "Your suit is too low: ♦ < ♣ < ♥ < ♠"),
        ("ad ac ah", "qd qc qh", "Too low for a triple of Aces"),
        (
            "4h 6h 7h 8h 10h",
            "4c 6c 7c 8c 2c",
            "Flushes go by suit: ♦ < ♣ < ♥ < ♠",
        ),
        ("4d 4c 4h 5d 5c", "8d 9c 10h jd qs", "Too low for a full house (4s)"),
        ("9s", "4d 4c 4h 4s", "Four of a kind needs any fifth card"),
        ("9s", "4d 4c 5h 5s", "A play is 1, 2, 3 or 5 cards, not 4"),
        ("9s", "4d 4c 5h", "A triple is three cards of one rank"),
        ("9s", "jd qc kh as 2d", "J-Q-K-A-2 is no straight in these rules"),
        ("9s", "4d 6c kh as 2d", "That's no straight, flush or full house"),
    ],
)
def test_refusals(theirs, mine, words):
    hands = [
        (ALL_CARDS[0], ALL_CARDS[-1], *parse_cards(theirs)),
        parse_cards(mine),
        [ALL_CARDS[1]],
        [ALL_CARDS[2]],
    ]
    game = GameController(Rules.preset("classic"), hands)
    for move in (Play.parse("3d"), None, None, None, Play.parse(theirs)):
        game.apply(game.turn, move)
    with pytest.raises(Refusal) as refused:
        game.apply(1, Play.parse(mine))
    assert plain_text(refusal_text(refused.value, game.view())) == words


@pytest.mark.parametrize(
    ("preset", "theirs", "mine", "words"),
    [
        ("taiwan", "9s", "4d 6c 8h", "A play is 1, 2 or 5 cards, not 3"),
        ("taiwan", "9s", "4d 4c 5h 5s", "A play is 1, 2 or 5 cards, not 4"),
        ("taiwan", "9s", "4d 4c 4h", "These rules have no triples"),
        ("taiwan", "9s", "4d 6c 8h 10h qs", "That's no straight or full house"),
        ("taiwan", "9s", "4h 6h 8h 10h qh", "These rules have no flushes"),
        ("taiwan", "9s", "4d 4c", "It takes 1 card or a bomb to beat it"),
        ("classic", "9s", "4d 4c", "It takes 1 card to beat it"),
        ("taiwan", "9d", "9c", "Your suit is too low: ♣ < ♦ < ♥ < ♠"),
        ("taiwan", "5d 6c 7h 8h 9s", "4d 4c 4h jd jc", "Only the same kind, or a bomb, beats it"),
        ("taiwan", "9d 9c 9h 9s 5d", "4d 4c 4h 4s jc", "Only a higher bomb beats a bomb"),
        ("taiwan", "5d 6c 7h 8h 9s", "ad 2c 3h 4h 5s", "In these rules 5-6-7-8-9 beats A-2-3-4-5"),
        ("hong-kong", "ad 2d 3h 4h 5s", "2s 3s 4d 5d 6c", "In these rules A-2-3-4-5 beats 2-3-4-5-6"),
        ("hong-kong", "4c 6c 7c 8c kc", "4h 6h 7h 8h 10h", "Too low for a flush (K♣ high)"),
        ("hong-kong", "9s", "10d", "Next player has one card, so play J♠"),
        ("classic four_cards=quads", "9s", "4d 4c 5h 5s", "Four cards must be all of one rank"),
        ("classic four_cards=two-pair", "9s", "4d 4c 4h 5s", "Four cards are two pair or a quad"),
        ("classic four_cards=quads", "9s", "4d 4c 4h 5h 5s 6s", "A play is 1 to 5 cards, not 6"),
        ("taiwan four_cards=quads", "9s", "4d 6c 8h", "A play is 1, 2, 4 or 5 cards, not 3"),
        ("taiwan four_cards=quads", "9s", "4d 4c 4h 4s", "It takes 1 card or a bomb to beat it"),
        ("classic four_cards=two-pair", "4d 4c 9d 9s", "8d 8c 9c 9h", "Your suit is too low: ♦ < ♣ < ♥ < ♠"),
        ("classic four_cards=two-pair", "4d 4c 4h 4s", "ad ac 2c 2h", "Too low for a quad of 4s"),
        ("classic four_cards=two-pair", "4d 4c 9d 9s", "5d 5c 8c 8h", "Too low for two pair (9♠ high)"),
        (
            "classic flushes=poker",
            "4d 6d 9d qd ad",
            "4s 6s 10s 8s as",
            "From the top, your 10 is below their Q",
        ),
        ("classic flushes=poker", "4h 6h 9h qh ah", "4c 6c 9c qc ac", "Your suit is too low: ♦ < ♣ < ♥ < ♠"),
        (
            "classic straight_flushes=suit-first",
            "4s 5s 6s 7s 8s",
            "5h 6h 7h 8h 9h",
            "These go by suit: ♦ < ♣ < ♥ < ♠",
        ),
        ("classic straights=no-twos", "9s", "2d 3h 4h 5h 6h", "2-3-4-5-6 is no straight in these rules"),
        ("classic straights=two-six", "9s", "ad 2d 3h 4h 5h", "A-2-3-4-5 is no straight in these rules"),
        ("classic suits=♠♣♦♥", "9d", "9s", "Your suit is too low: ♠ < ♣ < ♦ < ♥"),
    ],
)
def test_refusals_follow_the_rules_in_force_and_fit_a_line(preset, theirs, mine, words):
    rules = rules_named(preset)
    hands = [parse_cards(f"{theirs} 3d"), parse_cards(f"{mine} js"), parse_cards("3c")]
    game = GameController(rules, hands, opener=0)
    game.apply(0, Play.parse(theirs, rules))
    with pytest.raises(Refusal) as refused:
        game.apply(1, Play.parse(mine, rules))
    assert plain_text(refusal_text(refused.value, game.view())) == words
    assert len(words) <= 40
