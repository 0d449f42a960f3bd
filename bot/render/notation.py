"""What a typed text says about a move, before any hand is looked at."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from engine import Card, Kind, Play, Rank, Reason, Refusal, Suit

Meaning = TypeVar("Meaning")


class Mention(NamedTuple):
    rank: Rank
    suit: Suit | None = None

    def fits(self, card: Card) -> bool:
        return card.rank == self.rank and self.suit in (None, card.suit)


class Description(NamedTuple):
    mentions: list[Mention]  # With no kind named, these are all of the play's cards.
    kinds: tuple[Kind, ...] = ()
    top: Mention | None = None
    suit: Suit | None = None  # As in "heart flush".

    def fits(self, play: Play) -> bool:
        """Whether the play has all that has been typed so far."""
        left = list(play.cards)
        for mention in sorted(self.mentions, key=lambda mention: mention.suit is None):
            if (card := next(filter(mention.fits, left), None)) is None:
                return False
            left.remove(card)
        return (
            (not self.kinds or play.kind in self.kinds)
            and (self.top is None or self.top.fits(play.top))
            and all(self.suit in (None, card.suit) for card in play.cards)
        )


def _by_spelling(spellings: Mapping[Meaning, str]) -> dict[str, Meaning]:
    return {word: meaning for meaning, words in spellings.items() for word in words.split(",")}


def _any_of(words: Mapping[str, object]) -> str:
    """A pattern for the longest that is there. A word in Latin letters must stand apart."""
    longest_first = sorted(words, key=len, reverse=True)
    return "|".join(f"(?<![a-z]){word}(?![a-z])" if word.isascii() else word for word in longest_first)


_RANKS = {str(rank).lower(): rank for rank in Rank} | {"t": Rank.TEN, "0": Rank.TEN}
_SUITS = {spelling: suit for suit in Suit for spelling in (str(suit), suit.name[0].lower())}
_RANK, _SUIT = f"(?P<rank>{'|'.join(_RANKS)})", f"(?P<suit>{'|'.join(_SUITS)})"
_RANK_FIRST, _SUIT_FIRST = re.compile(f"{_RANK}{_SUIT}?"), re.compile(f"{_SUIT}?{_RANK}")

_RANK_NAMES = {rank.name.lower(): str(rank).lower() for rank in Rank} | {"deuce": "2"}
_INDONESIAN_RANKS = "dua tiga empat lima enam tujuh delapan sembilan sepuluh jek ratu raja"
_INDONESIAN_SUITS = _by_spelling(
    {"♦": "wajik,tahu", "♣": "keriting,kriting", "♥": "hati", "♠": "sekop,skop,waru"}
)
_SYMBOLS = {
    **_RANK_NAMES,
    **{name + ("es" if name == "six" else "s"): f"{rank}'s" for name, rank in _RANK_NAMES.items()},
    **dict(zip("二三四五六七八九十勾圈尖", "23456789tjqa", strict=True)),
    "老二": "2",
    **dict(zip(_INDONESIAN_RANKS.split(), "23456789tjqk", strict=True)),
    "poker": "2",  # As Capsa players call it.
    **_INDONESIAN_SUITS,
    # "As" is Indonesian for an ace, but only beside one of these words. Elsewhere it is A♠.
    **{f"as {word}": f"a {suit}" for word, suit in _INDONESIAN_SUITS.items()},
    **{f"{word} as": f"{suit} a" for word, suit in _INDONESIAN_SUITS.items()},
    **dict.fromkeys(("dan", "main", "buang", "kartu"), " "),
    **_by_spelling(
        {
            "♦": "diamond,diamonds,方塊,方块,方片,階磚,阶砖,磚塊,♢",
            "♣": "club,clubs,梅花,草花,♧",
            "♥": "heart,hearts,紅心,红心,紅桃,红桃,愛心,♡,❤",
            "♠": "spade,spades,黑桃,葵扇,♤",
            " ": "of,the,an,and,with,over,full of,to,high,play,出,打,一張,一张,最大,帶,带,和,加,的,到",
        }
    ),
}
_KINDS = _by_spelling(
    {
        (Kind.SINGLE,): "single,單張,单张,單,单",
        (Kind.PAIR,): "pair,pasang,sepasang,double,two of a kind,"
        "一對,一对,對子,对子,對,对,兩張,两张,兩個,两个",
        (Kind.TRIPLE,): "triple,triples,triplet,trips,tris,three of a kind,3 of a kind,"
        "三條,三条,三張,三张,三個,三个",
        (Kind.TWO_PAIR,): "two pair,two pairs,two-pair,2 pair,2 pairs,dua pair,dua pasang,2 pasang,兩對,两对",
        (Kind.QUAD, Kind.FOUR_OF_A_KIND): "quad,quads,四張,四张",
        (Kind.STRAIGHT,): "straight,run,seri,urut,順子,顺子,順,顺,蛇",
        (Kind.FLUSH,): "flush,同花",
        (Kind.FULL_HOUSE,): "full house,full-house,fullhouse,葫蘆,葫芦,夫佬,俘虜,俘虏",
        (Kind.FOUR_OF_A_KIND, Kind.QUAD): "four of a kind,4 of a kind,piting,鐵支,铁支,四條,四条,金剛,金刚",
        (Kind.STRAIGHT_FLUSH,): "straight flush,同花順,同花顺",
        (Kind.FOUR_OF_A_KIND, Kind.STRAIGHT_FLUSH): "bomb,bom,炸彈,炸弹",
    }
)
_SYMBOL_WORD, _KIND_WORD = re.compile(_any_of(_SYMBOLS)), re.compile(f"({_any_of(_KINDS)})")
_COUNTS = _by_spelling({"pair": "two,2", "triple": "three,3", "four of a kind": "four,4"})
_PLURAL = rf"(?:{'|'.join(_RANK_NAMES)})e?s\b|\w+'s\b"
# "Three 3s" and "3 kings" are counts, but "3 3s" is two cards.
_COUNT = re.compile(rf"\b(two|three|four|[234](?= (?:{_PLURAL}))) (?={_PLURAL}|{_RANK}s\b)")
# Anywhere else, "a" is an ace.
_ARTICLE = re.compile(
    rf"(?:^|(?<=play )|(?<=and )|(?<=with ))a (?={_any_of(_KINDS)}|\w+ of \w+$|(?:jack|queen|king)$)"
)
_NAMES_ITS_TOP = re.compile(r"high|最大|\(")
_ONE_SUIT_FOR_ALL = re.compile(r"\bof (?:diamond|club|heart|spade)s?\W*$")
_SUIT_EMOJI = re.compile(r"(?:<a?)?:\w*?(diamonds|clubs|hearts|spades)\w*:(?:\d+>)?")
_SEPARATORS = re.compile(r"[\s,、;:+&/.。·!?()\[\]\"“”「」\-]+")
_PLAIN = str.maketrans("’", "'", "\ufe0e\ufe0f\u200b\ufeff*`")
_SET_SIZES: dict[tuple[Kind, ...], int] = {(Kind.PAIR,): 2, (Kind.TRIPLE,): 3}
_OF_TWO_SETS: dict[tuple[Kind, ...], Kind] = {
    (Kind.PAIR, Kind.PAIR): Kind.TWO_PAIR,
    (Kind.PAIR, Kind.TRIPLE): Kind.FULL_HOUSE,
    (Kind.TRIPLE, Kind.PAIR): Kind.FULL_HOUSE,
}
_BY_ONE_RANK = {Kind.PAIR, Kind.TRIPLE, Kind.QUAD, Kind.FULL_HOUSE, Kind.FOUR_OF_A_KIND}


def normal(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).translate(_PLAIN).lower()
    return " ".join(_SUIT_EMOJI.sub(lambda emoji: _SYMBOLS[emoji[1]], plain).split())


def words_in(text: str) -> list[str]:
    return [word for word in _SEPARATORS.split(text) if word]


def describe(text: str) -> Description:
    """Raises Refusal for a text that can't be read."""
    plain = _ARTICLE.sub("", _COUNT.sub(lambda count: f"{_COUNTS[count[1]]} ", normal(text)))
    match _KIND_WORD.split(plain):
        case [cards]:
            return _without_a_kind(cards)
        case [before, kind, after]:
            return _of_kind(_KINDS[kind], f"{before} {after}")
        case [before, one, ones, other, others] if whole := _OF_TWO_SETS.get(_KINDS[one] + _KINDS[other]):
            both = _of_kind(_KINDS[one], ones).mentions + _of_kind(_KINDS[other], others).mentions
            return Description(_mentions(_in_symbols(before)) + both, (whole,))
        case _:
            raise Refusal(Reason.UNREADABLE, text=text)


def _without_a_kind(text: str) -> Description:
    symbols = _in_symbols(text)
    if plural := re.fullmatch(f"{_RANK}'s", symbols):  # "Kings"
        return Description([Mention(_RANKS[plural["rank"]])] * 2, (Kind.PAIR, Kind.TRIPLE))
    return Description(_with_shared_suit(_mentions(symbols), text))


def _of_kind(kinds: tuple[Kind, ...], text: str) -> Description:
    symbols = _in_symbols(text)
    if symbols in _SUITS:
        return Description([], kinds, suit=_SUITS[symbols])
    if kinds == (Kind.TWO_PAIR,):
        return _two_pair(symbols, names_top=bool(_NAMES_ITS_TOP.search(text)))
    if kinds[0] not in _BY_ONE_RANK:
        mentions = _with_shared_suit(_mentions(symbols), text)
        top = mentions[0] if len(mentions) == 1 and _NAMES_ITS_TOP.search(text) else None
        return Description(mentions, kinds, top)

    mentions = _mentions(symbols.replace("'s", ""))
    ranks = [mention.rank for mention in mentions]
    if not 1 <= len(set(ranks)) == len(ranks) <= 2:
        return Description(mentions, kinds)
    # Where a rank is named once for a whole set, "3s" is threes and not 3♠. A fifth card is no set.
    sets = 2 if kinds == (Kind.FULL_HOUSE,) else 1
    words = symbols.split()
    mentions = _mentions(" ".join([*map(_singular, words[:sets]), *words[sets:]]).replace("'s", ""))
    rest = [Mention(ranks[0])] * (_SET_SIZES.get(kinds, 1) - 1)
    return Description(mentions + rest, kinds, Mention(ranks[0]))


def _two_pair(symbols: str, *, names_top: bool) -> Description:
    """By all of its cards, by the rank of either pair or of both, or by its highest card."""
    mentions, top = _mentions(symbols.replace("'s", "")), None
    if len({mention.rank for mention in mentions}) == len(mentions) <= 2:
        mentions = _mentions(" ".join(map(_singular, symbols.split())).replace("'s", ""))
        top = mentions[0] if len(mentions) == 1 and names_top else None
        mentions += [Mention(mention.rank) for mention in mentions]
    return Description(mentions, (Kind.TWO_PAIR,), top)


def _singular(word: str) -> str:
    return re.sub(f"^{_RANK}s$", r"\g<rank>", word)


def _with_shared_suit(mentions: list[Mention], text: str) -> list[Mention]:
    """As in "3 5 7 9 J of hearts"."""
    bare_ranks = {mention.rank for mention in mentions[:-1] if mention.suit is None}
    if _ONE_SUIT_FOR_ALL.search(text) and len(bare_ranks) == len(mentions) - 1 == 4:
        return [Mention(mention.rank, mentions[-1].suit) for mention in mentions]
    return mentions


def _in_symbols(text: str) -> str:
    return " ".join(words_in(_SYMBOL_WORD.sub(lambda word: _SYMBOLS[word[0]], text)))


def _mentions(symbols: str) -> list[Mention]:
    words = symbols.split()
    try:
        return [mention for word in words for mention in _read_word(word)]
    except Refusal as refusal:
        if not any(word in _SUITS for word in words):
            raise
        try:
            return _read_word("".join(words))  # "3 ♦": a phone puts a space before an emoji.
        except Refusal:
            raise Refusal(Reason.UNREADABLE, text=symbols) from refusal


def _read_word(word: str) -> list[Mention]:
    pattern = _SUIT_FIRST if word.startswith(tuple(_SUITS)) else _RANK_FIRST
    found = list(pattern.finditer(word))
    if "".join(match[0] for match in found) != word:
        raise Refusal(Reason.UNREADABLE, text=word)
    return [Mention(_RANKS[match["rank"]], _SUITS.get(match["suit"])) for match in found]
