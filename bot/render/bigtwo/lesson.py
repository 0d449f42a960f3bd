"""The lesson's words. They assume no knowledge of cards, and name each thing before they use it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.locales import _
from bot.render.bigtwo.switches import differences_text, suits_text
from bot.render.names import SEAT_MARKS
from bot.render.words import card_count, cards_text
from engine import Play, Rank, Rules
from engine.bigtwo.rules import CLASSIC
from engine.cards import parse_cards


class PartWords(NamedTuple):
    title: str
    turns: list[str]  # One for each of the learner's.
    summary: list[str]


def part_words(part: int) -> PartWords:
    return (_beating, _order, _passing, _pairs, _five_cards, _last_card)[part]()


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
        [_("Each kind beats those above it:"), "\n".join(examples)],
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
            _("Once all three have passed, you start again. Play your last card."),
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


def _suits() -> str:
    return suits_text(CLASSIC.suits)


def penalties_text(names: Sequence[str], counts: Sequence[int], penalties: Sequence[int]) -> str:
    line = _("{cards} left · penalty **{points}**")
    return "\n".join(
        f"{SEAT_MARKS[seat]} {names[seat]} · " + line.format(cards=card_count(count), points=penalties[seat])
        for seat, count in enumerate(counts)
        if count
    )


def advice_text(move: Play | None, *, forced: bool) -> str:
    """In place of "Your turn", on one line."""
    if move is None:
        return "👉 " + (_("**Your turn.** Tap **Pass**") if forced else _("**Your turn.** Try a **Pass**"))
    text = _("**Your turn.** Try {cards}") if len(move) <= 3 else _("**Try** {cards}")
    return "👉 " + text.format(cards=cards_text(move.cards))


def ending_text(server_rules: Rules) -> str:
    _preset, *differences = differences_text(server_rules)
    if differences:
        rules = [
            _("You learnt the classic rules. This server's differ:"),
            *(f"-# - {d}" for d in differences),
        ]
    else:
        rules = [_("You learnt the classic rules, and this server plays by them.")]
    onward = _(
        "`/bigtwo practice` plays the computers in private. `/bigtwo start` opens a table for friends."
    )
    return "\n".join(["## 🎓 " + _("Ready to play"), *rules, "", onward])
