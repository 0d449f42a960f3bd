from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.locales import LANGUAGES, speaking
from bot.render.bigtwo.menu import play_title, shortlist
from bot.render.typed import Ambiguous, read_card, read_move
from bot.render.words import play_name, play_phrase
from bot.ui.games.bigtwo.suggestions import suggestions
from engine import GameController, Play, Rank, Reason, Refusal, Rules
from engine.bigtwo.listing import plays_in
from engine.cards import ALL_CARDS, card_codes, parse_cards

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
            *(
                "pair of 3s",
                "A pair of threes.",
                "two 3s",
                "pair 3's",
                "threes",
                "3s pair",
                "pair 3s 3d",
                "play 3d and 3s",
            ),
            *(
                "對3",
                "一对三",
                "對子 3",
                "兩張3",
                "出方塊三、黑桃三",
                "3 of diamonds, three of spades",
                "**3♦ 3♠**",
            ),
            *(
                "3<:diamonds:123> 3<:spades:456>",
                "3<:diamonds:123> 3<:spades:456> · Pair of 3s",
                "3♦ 3♠ · 對子 3",
            ),
            "3♦︎ 3♠︎ · Pair of 3s",
        ),
    ],
)
def test_a_pair_as_people_type_it(typed):
    assert read_move(typed, VIEW) == Play.parse("3d 3s")


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        *((ten, "10h") for ten in ("10h", "Th", "h10", "10", "t", "10❤️", "0h", "ten of hearts", "紅心十")),
        *(
            (three, "3d")
            for three in ("3 of diamonds", "the three of diamonds", "a 3 of diamonds", "diamond 3")
        ),
        *((spade, "3s") for spade in ("3s", "single 3s", "three spades")),
        *(
            (nines, "9d 9c 9h")
            for nines in ("three 9s", "3 nines", "trips 9", "three of a kind, nines", "三條9")
        ),
        *(
            (house, "3d 3s 9d 9c 9h")
            for house in ("full house 9s over 3s", "triple 9s and a pair of 3s", "三条9带对3")
        ),
        ("a:spades:", "as"),
        ("a pair of aces", "ad as"),
        ("straight 3s to 7", "3s 4c 5h 6h 7s"),
        ("as", "as"),
        ("aa", "ad as"),
        ("3d4567", "3d 4c 5h 6h 7s"),
        ("999 33", "3d 3s 9d 9c 9h"),
    ],
)
def test_other_readings(typed, cards):
    assert read_move(typed, VIEW) == Play.parse(cards)


@pytest.mark.parametrize(
    "typed", ["pass", " PASS ", "ｐａｓｓ", "過", "過牌", "要不起", "pass.", "I pass!", "過。", "不要了"]
)
def test_passing(typed):
    assert read_move(typed, VIEW) is None


@pytest.mark.parametrize("typed", ["pas", "Pas!", "lewat", "aku pas", "pas dulu", "lewat aja"])
def test_passing_in_indonesian(typed):
    assert read_move(typed, VIEW) is None


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        *((three, "3d") for three in ("3 wajik", "wajik 3", "3wajik", "tiga wajik", "buang 3 tahu")),
        ("4 keriting", "4c"),
        ("sepuluh hati", "10h"),
        *((ace, "as") for ace in ("as sekop", "sekop as", "A sekop", "as")),
        *((ace, "ad") for ace in ("as wajik", "Wajik As")),
        *((aces, "ad as") for aces in ("as wajik dan as sekop", "wajik as sekop as", "sepasang as", "as ad")),
        *((threes, "3d 3s") for threes in ("3 wajik 3 sekop", "pair tiga", "pasang 3")),
        ("tris sembilan", "9d 9c 9h"),
        ("tris 9 pair 3", "3d 3s 9d 9c 9h"),
        ("seri 3 sekop", "3s 4c 5h 6h 7s"),
    ],
)
def test_indonesian(typed, cards):
    assert read_move(typed, VIEW) == Play.parse(cards)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        *((text, Reason.NOT_IN_HAND) for text in ("as hati", "raja", "poker", "piting 9", "bom", "dua pair")),
        *((text, Reason.UNREADABLE) for text in ("wajik", "jangan pas", "pas 3 wajik", "3 wajikk")),
    ],
)
def test_refusals_of_indonesian(typed, reason):
    with pytest.raises(Refusal) as refused:
        read_move(typed, VIEW)
    assert refused.value.reason is reason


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
        *(
            (text, Reason.NOT_IN_HAND)
            for text in (
                "two pair",
                "2 pair",
                "pair of 7s",
                "pair 999",
                "flush",
                "full house (3s)",
                "3 4 5 6 7 of spades",
            )
        ),
        *(
            (text, Reason.NOT_IN_HAND)
            for text in ("flush 3d 4c 5h 6h 7s", "pair of 3s 999", "straight (6♥)", "four 9s")
        ),
        *(
            (text, Reason.UNREADABLE)
            for text in ("don't pass", "pass 3d", "not 3d", "3d or 3s", "3♦ 3♠ · Pair of 9s")
        ),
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


FOURS = "3d 3c 5d 5h 5s 9d 9c 9h 9s jd js 2d"


def with_four_cards(four_cards, to_beat=None):
    rules = Rules.preset("classic", four_cards=four_cards)
    hands = [parse_cards(FOURS), parse_cards(f"{to_beat or ''} kd")]
    game = GameController(rules, hands, opener=int(bool(to_beat)))
    if to_beat:
        game.apply(1, Play.parse(to_beat, rules))
    return game.view(0)


@pytest.mark.parametrize(
    ("typed", "to_beat", "cards"),
    [
        *(
            (text, None, "3d 3c jd js")
            for text in (
                *("33jj", "two pair 3 j", "two pairs, jacks and threes", "2 pair js and 3s", "兩對 J 3"),
                *("pair of 3s and a pair of jacks", "對3對J", "two pair 3d 3c jd js"),
            )
        ),
        *((text, None, "9d 9c 9h 9s") for text in ("9999", "quad", "quad 9s", "a quad of nines", "四張9")),
        *((text, "4d 4c 6d 6c", "9d 9c 9h 9s") for text in ("four 9s", "four of a kind", "鐵支9")),
        *((text, None, "9d 9c 9h 9s 2d") for text in ("quad 9s with 2d", "four 9s and 2d", "99992")),
    ],
)
def test_four_cards_as_people_type_them(typed, to_beat, cards):
    view = with_four_cards("two-pair", to_beat)
    assert read_move(typed, view) == Play.parse(cards, view.rules)


@pytest.mark.parametrize(
    ("typed", "four_cards", "to_beat", "sizes"),
    [
        ("four 9s", "quads", None, {4, 5}),
        ("quad 9s", "none", None, {5}),
        ("quad 9s", "quads", "4d 4c 4h 6d 6c", {4, 5}),
        ("two pair", "two-pair", None, {4}),
    ],
)
def test_words_for_four_cards_that_fit_several_plays(typed, four_cards, to_beat, sizes):
    with pytest.raises(Ambiguous) as ambiguous:
        read_move(typed, with_four_cards(four_cards, to_beat))
    assert set(map(len, ambiguous.value.readings)) == sizes


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.slow
def test_our_own_wording_for_four_cards_is_read_as_the_play_that_it_names(language):
    view = with_four_cards("two-pair")
    with speaking(language):
        for play in view.legal_plays:
            assert read_move(play_title(play), view) == play
            for wording in (play_name, play_phrase) if len(play) == 4 else ():
                try:
                    readings = [read_move(wording(play), view).cards]
                except Ambiguous as ambiguous:
                    readings = ambiguous.readings
                assert set(readings) == {p.cards for p in view.legal_plays if wording(p) == wording(play)}


@given(crowded_hands)
def test_a_menu_keeps_every_kind_and_rank_within_reach(hand):
    plays = plays_in(hand, CLASSIC)
    listed = shortlist(plays)
    assert len(listed) <= 25
    assert list(listed) == [play for play in plays if play in listed]
    assert len(plays) > 25 or listed == plays
    assert {(p.kind, p.top.rank) for p in listed} >= {(p.kind, p.top.rank) for p in plays if len(p) > 1}
    assert len({play_title(play) for play in listed}) == len(listed)


@pytest.mark.parametrize("typed", ["pair of 9s", "nines", "對9", "full house (9s)", "straight"])
def test_words_that_fit_several_plays_play_none(typed):
    free = GameController(CLASSIC, map(parse_cards, HANDS), opener=0).view(0)
    with pytest.raises(Ambiguous):
        read_move(typed, free)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("preset", ["classic", "taiwan"])
@pytest.mark.slow
def test_our_own_wording_is_read_as_the_play_that_it_names(language, preset):
    hand = parse_cards("3s 4s 5s 6s 7s 7d 10d 10c 10h 10s as ad 2s")
    view = GameController(Rules.preset(preset), [hand, parse_cards("3d")], opener=0).view(0)
    with speaking(language):
        for play in view.legal_plays:
            assert read_move(play_title(play), view) == play
            for wording in (play_name, play_phrase):
                try:
                    readings = [read_move(wording(play), view).cards]
                except Ambiguous as ambiguous:
                    readings = ambiguous.readings
                assert set(readings) == {p.cards for p in view.legal_plays if wording(p) == wording(play)}


@pytest.mark.parametrize("typed", ["0h", "ten", "10 of hearts.", "紅心10", "10<:hearts:1>"])
def test_a_duels_card(typed):
    assert read_card(typed, parse_cards("3d 10h ks")).code == "10h"


@pytest.mark.parametrize("typed", ["pair of 10s", "tens", "straight 10", "3d ks", "pass"])
def test_a_duel_takes_one_card_only(typed):
    with pytest.raises(Refusal):
        read_card(typed, parse_cards("3d 10h ks"))


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("pair of 3s", ["3d 3s"]),
        ("3♦ 3♠ · Pair of 3s", ["3d 3s"]),
        ("straight", ["straight", "3d 4c 5h 6h 7s"]),
        ("pass.", []),
    ],
)
def test_suggestions_follow_words_too(typed, offered):
    assert list(suggestions(typed, VIEW)) == offered


MIXED = "3d 3s 5c 6d 7h 8s 9d 9c 9h 10h kd ks as"


def leading(hand=MIXED, **switches):
    rules = Rules.preset("classic", **switches)
    return GameController(rules, [parse_cards(hand), parse_cards("4d")], opener=0).view(0)


@pytest.mark.parametrize(
    ("cards", "texts"),
    [
        ("5c", "a 5|A five|a 5c|a 5 of clubs|a 5.|I'll play a 5|one 5|singko|isang 5|我出一隻5啦|梅花5"),
        ("6d", "I play 6d|i will play the 6 of diamonds, please|let me drop a 6|ok, 6d|aku main 6|階磚6"),
        ("10h", "Oh|oh|O♥|1O|1Oh|lOh|I play Oh|diyes na puso"),
        ("as", "a|A|an ace|a ace|a of spades|A spades|a ♠|葵扇煙|alas"),
        (
            "3d 3s",
            "啤3|3啤|一啤三|孖3|2張3|pares 3|pares ng tres|dalawang tres|3d at 3s|2 3s|two 3|both 3s|3 3s",
        ),
        ("3d 3s", "a 3 and a 3|I play a pair of 3s"),
        ("9d 9c 9h", "3 9s|three 9|3條9|三隻9|tatlong nuwebe|trio 9|tiga 9"),
        ("9d 9c 9h kd ks", "nines full of kings|9s full of Ks|nines over kings|9s over Ks|kings and nines"),
        ("9d 9c 9h kd ks", "full house, nines full of kings|3 9s and 2 Ks|3 9s 2 Ks|9 triple K pair|夫勞9 K"),
        ("9d 9c 9h kd ks", "999 and a pair of kings|three 9s and KK|三條9帶KK"),
        ("6d", "a ♦6|a diamond 6|I'm playing 6d, thanks"),
        ("kd ks", "two king|兩K|a K pair"),
        ("5c 6d 7h 8s 9c", "5 to 9c|5-9c|蛇5 9c|a 9c high straight|straight to 9c"),
        ("6d 7h 8s 9d 10h", "6 7 8 9d Oh|9d 6 7 8 1O"),
    ],
)
def test_what_was_plainly_meant(cards, texts):
    for text in texts.split("|"):
        assert read_move(text, leading()) == Play.parse(cards), text


def test_four_in_tagalog_is_a_rank():
    assert read_move("apat na puso", leading("4h 4s 5c")) == Play.parse("4h")


@pytest.mark.parametrize(
    ("hand", "text", "cards"),
    [
        ("3d 3c 9d 9c 9h", "夫勞3 9", "3d 3c 9d 9c 9h"),
        ("3d 3c 3s 9d 9c", "夫勞3 9", "3d 3c 3s 9d 9c"),
        ("3d 3c 4s 5d 2c ah", "a 2 3d 4 5", "3d 4s 5d ah 2c"),
        ("5s 4c 6d 7d 8d 5d", "4 5s 6 7 8", "4c 5s 6d 7d 8d"),
        ("5d 5c 5h 5s 3d ah", "4 5s and a 3", "3d 5d 5c 5h 5s"),
        ("5d 5c 5h 5s 3d ah", "a 5 5 5 5", "5d 5c 5h 5s ah"),
        ("3d ah as", "a a", "ah as"),
        ("3d ah as", "a as", "ah as"),
        ("3d ad as", "a ♦ a ♠", "ad as"),
        ("3d ad as", "a diamond ace", "ad"),
        ("3d 2h 2s", "啤D", "2h 2s"),
        ("3d 2h 2s", "2 pair", "2h 2s"),
        ("3c 5c 7c 9c jc 2s", "梅花花", "3c 5c 7c 9c jc"),
        ("9h 10h jh qh kh ah", "a royal flush", "10h jh qh kh ah"),
    ],
)
def test_words_that_depend_on_their_neighbours(hand, text, cards):
    assert read_move(text, leading(hand)) == Play.parse(cards)


@pytest.mark.parametrize(
    ("hand", "text"),
    [
        ("3d 3c 3s 9d 9c", "9 triple 3 pair"),
        ("3d 3c 3s 9d 9c", "nines full of threes"),
        ("3d 3c 3s 9d 9c", "nines over threes"),
        ("3d 3c qd qc qs", "A triple, Q pair"),
        ("3d 3s 9d", "three 3"),
        ("3d 3c 3s", "3 3s"),
        ("5s as", "a spade"),
        ("10d 10h", "oh, 10d"),
        ("10d 10h", "100"),
        ("5c 6d 7h 8s 9d", "straight to 7"),
        ("3d 3c 2d 2c", "2 pair"),
    ],
)
def test_nothing_is_played_that_may_not_have_been_meant(hand, text):
    with pytest.raises((Refusal, Ambiguous)):
        read_move(text, leading(hand, four_cards="two-pair"))


@pytest.mark.parametrize(
    "typed",
    ["唔要", "唔出喇", "我過先", "冇", "pass ako", "Pas muna po", "pass na lang", "wala", "I play pass"],
)
def test_passing_in_cantonese_and_tagalog(typed):
    assert read_move(typed, VIEW) is None


@pytest.mark.parametrize(
    ("typed", "quoted"),
    [
        ("I play Sixx of hearts", "Sixx"),
        ("nines kings aces", "nines kings aces"),
        ("Hearts", "Hearts"),
        ("紅心十一", "紅心十一"),
        ("3 ♦ Oops", "Oops"),
    ],
)
def test_a_refusal_quotes_what_was_typed(typed, quoted):
    with pytest.raises(Refusal) as refused:
        read_move(typed, VIEW)
    assert refused.value.text == quoted


SPOKEN_RANKS = [
    "3 4 5 6 7 8 9 10 J Q K A 2",
    "three four five six seven eight nine ten jack queen king ace two",
    "三 四 五 六 七 八 九 十 積 女 K 煙 弟",
    "tres kwatro singko sais siyete otso nuwebe diyes sota reyna hari alas dos",
]
PLURALS = [
    "3s 4s 5s 6s 7s 8s 9s 10s Js Qs Ks As 2s",
    "threes fours fives sixes sevens eights nines tens jacks queens kings aces twos",
]
# By how many cards of each of two ranks they name. {x} is the first rank, and {xs} its plural.
PHRASES = {
    (1, 0): "{x}|the {x}|single {x}|一隻{x}|isang {x}|one {x}",
    (2, 0): "{x} {x}|pair of {xs}|a pair of {xs}|two {xs}|2 {xs}|啤{x}|pares {x}|dalawang {x}|both {xs}",
    (3, 0): "{x} {x} {x}|three {xs}|trip {xs}|三條{x}|tatlong {x}|triple {x}",
    (3, 2): "{xs} full of {ys}|full house {xs} over {ys}|夫勞{x}拖{y}|three {xs} and two {ys}|"
    "pair of {ys} with triple {xs}|{x} trio {y} pares|三條{x}拖啤{y}|{x} {y} {x} {y} {x}",
    (4, 1): "four {xs} and {y}|四條{x}帶{y}|kwadra {x} at {y}|{y} {x} {x} {x} {x}",
}
FRAMES = ["{}", "I play {}", "{} please", "我出{}啦", "{}!", "tira ko {}"]
SPOILERS = ["not", "don't", "or", "except", "beat", "唔", "不", "hindi", "jangan", "pass", "x2", "no"]


@pytest.mark.parametrize("seed", range(4))
def test_no_text_is_read_as_a_move_that_it_does_not_name(seed):
    chance = Random(seed)
    for _ in range(150):
        ranks = chance.sample(list(Rank), 4)
        hand = chance.sample([card for card in ALL_CARDS if card.rank in ranks and card.code != "4d"], 10)
        view, (x, y) = leading(card_codes(hand)), (list(Rank).index(rank) for rank in ranks[:2])
        counts, phrases = chance.choice(list(PHRASES.items()))
        one, many = chance.choice(SPOKEN_RANKS).split(), chance.choice(PLURALS).split()
        phrase = chance.choice(phrases.split("|")).format(x=one[x], y=one[y], xs=many[x], ys=many[y])
        text = chance.choice(FRAMES).format(phrase)

        meant = +Counter(dict(zip(ranks, counts, strict=False)))
        named = {play.cards for play in view.legal_plays if Counter(c.rank for c in play.cards) == meant}
        try:
            read = {read_move(text, view).cards}
        except Ambiguous as ambiguous:
            read = set(ambiguous.readings)
        except Refusal:
            read = set()
        assert read == named, text

        words = text.split()
        words.insert(chance.randint(0, len(words)), chance.choice(SPOILERS))
        with pytest.raises(Refusal) as refused:
            read_move(" ".join(words), view)
        assert refused.value.text in " ".join(words)
