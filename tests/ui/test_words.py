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


def test_rows():
    assert [[len(row) for row in in_rows(range(n))] for n in (1, 5, 12, 13)] == [
        [1],
        [3, 2],
        [4, 4, 4],
        [4, 3, 3, 3],
    ]


@pytest.mark.parametrize(
    ("theirs", "mine", "words"),
    [
        ("9s", "7d", "7♦ doesn't beat 9♠"),
        ("9d 9s", "9c 9h", "9♣ 9♥ doesn't beat 9♦ 9♠: the higher suit wins"),
        ("ad ac ah", "qd qc qh", "A triple of Queens doesn't beat a triple of Aces"),
        (
            "4h 6h 7h 8h 10h",
            "4c 6c 7c 8c 2c",
            "A flush (2♣ high) doesn't beat a flush (10♥ high): flushes go by suit first",
        ),
        ("4d 4c 4h 5d 5c", "8d 9c 10h jd qs", "A straight (Q♠ high) doesn't beat a full house (4s)"),
        ("9s", "4d 4c 4h 4s", "Four of a kind needs any fifth card"),
        ("9s", "4d 4c 5h 5s", "A play is 1, 2, 3 or 5 cards, not 4"),
        ("9s", "4d 4c 5h", "A triple is three cards of one rank"),
        ("9s", "jd qc kh as 2d", "Those five aren't a straight, a flush, a full house or four of a kind"),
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
    assert plain_text(refusal_text(refused.value, game.view(1).to_beat)) == words
