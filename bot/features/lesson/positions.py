"""The prepared positions, each beside its words. Those name each thing before they use it."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from bot.locales import _
from bot.render.bigtwo.switches import suits_text
from bot.render.words import cards_text
from engine import Rank
from engine.bigtwo.rules import CLASSIC
from engine.cards import parse_cards


class LessonReason(Enum):
    NO_NEED_TO_PASS = auto()
    ONE_CARD = auto()
    TWO_CARDS = auto()
    LOWER_WILL_DO = auto()
    SINGLE_IS_RISKY = auto()


class PartWords(NamedTuple):
    title: str
    turns: list[str]  # One for each of the learner's.
    summary: list[str]


class Prepared(NamedTuple):
    """Moves are in order of play, between commas. The learner has the first seat, and always wins."""

    words: Callable[[], PartWords]
    hands: tuple[str, ...]
    opener: int
    before: str  # The moves already made when it is first shown.
    script: str  # The rest, which every seat keeps to.
    otherwise: LessonReason = LessonReason.LOWER_WILL_DO  # Against any other play that is legal.


def _beating() -> PartWords:
    return PartWords(
        _("Beat a card"),
        [
            _(
                "To win, be the first to play all your cards. The computer played a 5. "
                "Beat it with a higher card: tap your **8** below, then **Play**."
            ),
            _("Now beat its 10. After 10 come J, Q, K and A, so play your **K**."),
        ],
        [
            _("You played all your cards first, so you win."),
            _("In turn, each play must beat the one before."),
        ],
    )


_BEATING = Prepared(_beating, ("8h kc", "4s 5c 6d 10d"), 1, "5c", "8h, 10d, kc")


def _order() -> PartWords:
    return PartWords(
        _("Suits, and the 2"),
        [
            _(
                "A card has a **rank**, such as J, and a **suit**. In a tie, the suit decides. "
                "Low to high: {suits}. So your **J** beats this one."
            ).format(suits=_suits()),
            _("The lowest rank is 3. The highest is **2**, even above A. Beat the A with your **lower 2**."),
            _("Your last 2 has the top suit. It is the highest card in the game: play it."),
        ],
        [
            _("Ranks, low to high:") + "\n" + " ".join(map(str, Rank)),
            _("In a tie, suits, low to high:") + "\n" + _suits(),
        ],
    )


_ORDER = Prepared(_order, ("jh 2d 2s", "4c 7d jc as 2h"), 1, "jc", "jh, as, 2d, 2h, 2s")


def _passing() -> PartWords:
    return PartWords(
        _("Passing"),
        [
            _("Neither of your cards beats a K. Tap **Pass** to play nothing this turn."),
            _(
                "You passed, so the computer won that **round**. "
                "It starts a new one, with a low card. Beat it."
            ),
            _(
                "The computer passes, so you win this round. "
                "You start the next with any card, even your low **4**."
            ),
        ],
        [
            _("When all the others pass, you start a new round, with anything. That is how low cards go."),
            _("You may pass even when you could play, and still play on your next turn."),
        ],
    )


_PASSING = Prepared(_passing, ("4c qs", "5d 7c 9h kd"), 1, "kd", "pass, 7c, qs, pass, 4c")


def _pairs() -> PartWords:
    return PartWords(
        _("Pairs"),
        [
            _(
                "Two cards of one rank are a **pair**. Only a higher pair beats a pair. "
                "Tap **both 6s**, then **Play**."
            ),
            _("Now beat its pair of 9s with your other pair."),
        ],
        [
            _("Whoever starts a round chooses how many cards. Everyone must answer with as many."),
            _("Three cards of one rank are a **triple**, and work the same way."),
        ],
    )


_PAIRS = Prepared(_pairs, ("6c 6h qd qs", "3h 4d 4s 7c 9d 9c"), 1, "4d 4s", "6c 6h, 9d 9c, qd qs")


def _five_cards() -> PartWords:
    kinds = {
        _("**Straight**: five ranks in a row"): "5d 6c 7h 8s 9d",
        _("**Flush**: five of one suit"): "3h 6h 9h 10h qh",
        _("**Full house**: a triple and a pair"): "kd kc ks jc js",
        _("**Four of a kind**, and any card"): "7d 7c 7h 7s 3c",
        _("**Straight flush**: in a row, one suit"): "5c 6c 7c 8c 9c",
    }
    examples = [f"{kind}\n-# {cards_text(parse_cards(cards))}" for kind, cards in kinds.items()]
    return PartWords(
        _("Five cards"),
        [
            _(
                "Five ranks in a row are a **straight**. Beat this one with yours: "
                "tap **5 6 7 8 9**, then **Play**."
            ),
            _(
                "Five of one suit are a **flush**. A triple with a pair, a **full house**, beats it. "
                "Find yours under **Pick a play**, then tap **Play**."
            ),
        ],
        [
            _("Each kind beats those above it:"),
            "\n".join(examples),
            _("A 2 3 4 5 and 2 3 4 5 6 are straights too, and the best."),
        ],
    )


_FIVE_CARDS = Prepared(
    _five_cards,
    ("5d 6c 7h 8s 9d jc js kd kc ks", "3c 3h 4d 4s 5h 6d 6h 7c 8d 9h 10h qh"),
    1,
    "3c 4s 5h 6d 7c",
    "5d 6c 7h 8s 9d, 3h 6h 9h 10h qh, jc js kd kc ks",
)


def _last_card() -> PartWords:
    return PartWords(
        _("The last card"),
        [
            _(
                "Four are playing, and you start this round. "
                "Careful: the next player has only **one card** left. "
                "One card can't beat a pair, so play **both Qs**."
            ),
            _("All three passed, so you start again. Play your last card."),
        ],
        [
            _(
                "Each card left costs a **penalty** point: double from 10 cards, triple for 13. "
                "Fewer is better."
            ),
            _("Next, a whole game, called a **deal**. Whoever holds {card} starts, and must play it.").format(
                card=cards_text(parse_cards("3d"))
            ),
        ],
    )


# From whole hands, so that the penalties are those of a real deal.
_LAST_CARD = Prepared(
    _last_card,
    (
        "3s 4s 6s 7s 9s js qh qs kd kc kh ad ac",
        "4d 4c 6c 7c 8d 8c 8h 8s 9d 10d ks 2d 2c",
        "3h 4h 5d 5c 5h 5s 6d 7d 9c 10c jd ah 2h",
        "3d 3c 6h 7h 9h 10h 10s jc jh qd qc as 2s",
    ),
    3,
    "3d 3c, pass, 4d 4c, 5d 5c, pass, pass, pass, 3h 4h 5s 6d 7d, pass, pass, 6c 7c 8d 9d 10d, pass, "
    "pass, 3s 6s 7s 9s js, 8c 8h 8s 2d 2c, pass, pass, kd kc kh ad ac, pass, pass, pass",
    "qh qs, pass, pass, pass, 4s",
    LessonReason.SINGLE_IS_RISKY,
)


POSITIONS = (_BEATING, _ORDER, _PASSING, _PAIRS, _FIVE_CARDS, _LAST_CARD)


def _suits() -> str:
    return suits_text(CLASSIC.suits)
