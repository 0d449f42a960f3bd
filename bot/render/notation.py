"""What a typed text says about a move, before any hand is looked at."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from bot.render.vocabulary import CHATTER, COUNTS, KINDS, RANK_NAMES, SYMBOLS
from engine import Card, Kind, Play, Rank, Reason, Refusal, Suit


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
    otherwise: "Description | None" = None  # What else the same words can mean.

    def fits(self, play: Play) -> bool:
        """Whether the play has all that has been typed so far."""
        if self.otherwise and self.otherwise.fits(play):
            return True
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


def _any_of(words: Iterable[str]) -> str:
    """A pattern for the longest that is there. A word in Latin letters must stand apart."""
    longest_first = sorted(words, key=len, reverse=True)
    return "|".join(f"(?<![a-z]){word}(?![a-z])" if word.isascii() else word for word in longest_first)


_RANKS = {str(rank).lower(): rank for rank in Rank} | {"t": Rank.TEN, "0": Rank.TEN}
_SUITS = {spelling: suit for suit in Suit for spelling in (str(suit), suit.name[0].lower())}
_RANK, _SUIT = f"(?P<rank>{'|'.join(_RANKS)})", f"(?P<suit>{'|'.join(_SUITS)})"
_RANK_FIRST, _SUIT_FIRST = re.compile(f"{_RANK}{_SUIT}?"), re.compile(f"{_SUIT}?{_RANK}")

_SYMBOL_WORD = re.compile(_any_of(SYMBOLS))
_KIND_WORD = re.compile(f"(?!(?<=[梅草])花)({_any_of(KINDS)})")  # 梅花 is clubs.
_CHATTER = re.compile(f"(?<![不唔得])(?:{_any_of(CHATTER)})")  # 出 is to play, but 不出 to pass.

_ANY_RANK, _NAME = "|".join(_RANKS), "|".join(RANK_NAMES)
_PLURAL = rf"(?:{_NAME})e?s\b|\w+'s\b"
_SPADE_OR_PLURAL = rf"(?:{_ANY_RANK})s\b"
_SUIT_NAME = "(?:diamond|club|heart|spade)"
_ANY_SUIT = f"(?:{'|'.join(_SUITS)}|{_SUIT_NAME}s?)"
_A_CARD = rf"(?:{_ANY_SUIT} ?)?(?!a[dchs]?\b)(?:{_ANY_RANK}|{_NAME})(?: ?(?:of )?{_ANY_SUIT})?"
_A_KIND = f"(?:{_any_of(KINDS)})"
_PHRASE_START, _PHRASE_END = "(?:^|(?<=and )|(?<=with )|(?<=plus ))", r"(?:\W*$|,? (?:and|with|plus)\b)"


def _counted(count: re.Match[str]) -> str:
    return f"{COUNTS[count[1]]} "


# Words whose meaning depends on their neighbours, and plainer ones for them. In order.
_REWORDINGS: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"(?<![a-z])[1l]o(?![a-z]{2})": "10",
    # The letter O for a zero. Beside another spelling of ten, "oh" is only a word.
    r"^(?!.*(?:0|\bt)).*": lambda text: re.sub(r"\bo(?=[dchs]\b|[♦♣♥♠])", "0", text[0]),
    r"(?<=[啤對对孖條条])d$|大d$": "2",  # Cantonese calls a 2 "dee".
    " (?:through|thru) ": " to ",
    " at ": " and ",  # Tagalog
    "royal (?:straight )?flush": "straight flush 10 a",
    r"^([34]) \1s$": r"\1's",  # Is the first a count or a card?
    rf"\b(two|three|four|[234](?= (?:{_PLURAL}))) (?={_PLURAL}|{_SPADE_OR_PLURAL})": _counted,
    rf"^(two|three|four|dua|tiga|empat) (?!\1$)(?=(?:{_ANY_RANK}|{_NAME})$)": _counted,
    # In "4 5s 6 7 8" it is a card.
    rf"(?:{_PHRASE_START}|(?<=^\d \ws ))(2|3(?! 3)|4(?! 4)) "
    rf"(?={_SPADE_OR_PLURAL}(?:{_PHRASE_END}| \d \w+s$))": _counted,
    rf"^a (?={_SUIT_NAME}\W*$)": "single ",
    # Anywhere else, "a" is an ace.
    rf"{_PHRASE_START}a (?!{_A_KIND},? (?:and )?{_A_CARD} {_A_KIND}$)"  # As in "A triple, Q pair".
    rf"(?={_A_KIND}|{_SUIT_NAME} (?:straight|flush)"
    rf"|{_A_CARD}(?:{_PHRASE_END}|.high| pair| trip))": "",
}
_NAMES_ITS_TOP = re.compile(r"high|最大|到|至|\bto\b|\(")
_NAMES_ITS_TRIPLE = re.compile(r"\b(?:over|of|with)\b|[帶带拖]")
_JOINS_SETS = re.compile(r"\b(?:and|with)\b|[帶带拖]")
_RANGE = re.compile(r"\bto\b|[-到至]")
_ONE_SUIT_FOR_ALL = re.compile(rf"\bof {_SUIT_NAME}s?\W*$")
_SUIT_EMOJI = re.compile(r"(?:<a?)?:\w*?(diamonds|clubs|hearts|spades)\w*:(?:\d+>)?")
_SEPARATORS = re.compile(r"[\s,、;:+&/.。·!?~()\[\]\"“”「」\-]+")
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
    return " ".join(_SUIT_EMOJI.sub(lambda emoji: SYMBOLS[emoji[1]], plain).split())


def words_in(text: str) -> list[str]:
    return [word for word in _SEPARATORS.split(text) if word]


def without_chatter(text: str) -> str:
    return " ".join(_CHATTER.sub(" ", normal(text)).split())


def describe(text: str) -> Description:
    """Raises Refusal for a text that can't be read. It quotes the word at fault as typed, or else all."""
    plain = without_chatter(text).strip(",.!: ")
    for pattern, plainer in _REWORDINGS.items():
        plain = re.sub(pattern, plainer, plain)
    try:
        return _described(plain)
    except Refusal as refusal:
        at_fault = (word for word in words_in(text) if normal(word) == refusal.text)
        raise Refusal(Reason.UNREADABLE, text=next(at_fault, text)) from None


def _described(text: str) -> Description:
    match _KIND_WORD.split(text):
        case [cards]:
            return _without_a_kind(cards)
        case ["", "2 pair" | "dua pair", ""]:
            return Description([], (Kind.TWO_PAIR,), otherwise=_of_kind((Kind.PAIR,), "2"))
        case [before, kind, after]:
            return _of_kind(KINDS[kind], f"{before} {after}")
        case [before, one, between, other, after] if whole := _OF_TWO_SETS.get(KINDS[one] + KINDS[other]):
            if _in_symbols(before) and not _in_symbols(after):  # As in "9 triple, 3 pair".
                before, between, after = after, before, between
            both = _of_kind(KINDS[one], between).mentions + _of_kind(KINDS[other], after).mentions
            return Description(_mentions(_in_symbols(before)) + both, (whole,))
        case [before, "full house", between, "full", after]:
            return _of_kind((Kind.FULL_HOUSE,), f"{before} {between} {after}")
        case _:
            raise Refusal(Reason.UNREADABLE)


def _without_a_kind(text: str) -> Description:
    symbols = _in_symbols(text)
    if re.fullmatch(rf"(?:{_ANY_RANK})'s", symbols):  # "Kings"
        return Description(_mentions(symbols[:-2]) * 2, (Kind.PAIR, Kind.TRIPLE))
    if re.fullmatch(rf"(?:{_ANY_RANK})'?s (?:{_ANY_RANK})'?s", symbols) and (
        "'" in symbols or "over" in text
    ):
        sets = _mentions(re.sub("'?s", "", symbols))  # "Kings and nines"
        return Description(sets * 2, (Kind.FULL_HOUSE, Kind.TWO_PAIR), sets[0] if "over" in text else None)
    mentions = _with_shared_suit(_mentions(symbols), text)
    if len(mentions) == 2 and _RANGE.search(text) and (mentions[1].rank - mentions[0].rank) % len(Rank) == 4:
        return Description(mentions, (Kind.STRAIGHT, Kind.STRAIGHT_FLUSH))  # "3 to 7"
    return Description(mentions)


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
    counts = Counter(ranks)
    size = _SET_SIZES.get(kinds)
    if size and sorted(counts.values()) == [1, 5 - size] and _JOINS_SETS.search(text):  # "999 and pair 3"
        named = min(counts, key=counts.__getitem__)
        spelt_out = [mention for mention in mentions if mention.rank != named]
        return Description(spelt_out + [Mention(named)] * size, (Kind.FULL_HOUSE,))
    if not 1 <= len(set(ranks)) == len(ranks) <= 2:
        return Description(mentions, kinds)
    # Where a rank is named once for a whole set, "3s" is threes and not 3♠. A fifth card is no set.
    sets = 2 if kinds == (Kind.FULL_HOUSE,) else 1
    words = symbols.split()
    mentions = _mentions(" ".join([*map(_singular, words[:sets]), *words[sets:]]).replace("'s", ""))
    if len(ranks) == sets == 2 and not _NAMES_ITS_TRIPLE.search(text):
        return Description(mentions + list(map(Mention, ranks)), kinds)
    rest = [Mention(ranks[0])] * ((size or 1) - 1)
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
    return " ".join(words_in(_SYMBOL_WORD.sub(lambda word: SYMBOLS[word[0]], text)))


def _mentions(symbols: str) -> list[Mention]:
    words = symbols.split()
    try:
        return [mention for word in words for mention in _read_word(word)]
    except Refusal:
        for word in words:
            if word not in _SUITS:
                _read_word(word)  # To name the one at fault.
        return _read_word("".join(words))  # "3 ♦": a phone puts a space before an emoji.


def _read_word(word: str) -> list[Mention]:
    pattern = _SUIT_FIRST if word.startswith(tuple(_SUITS)) else _RANK_FIRST
    found = list(pattern.finditer(word))
    if "".join(match[0] for match in found) != word or "100" in word:
        raise Refusal(Reason.UNREADABLE, text=word)
    return [Mention(_RANKS[match["rank"]], _SUITS.get(match["suit"])) for match in found]
