"""A duel in words. Names come in ready to show."""

from collections.abc import Collection, Iterable, Sequence

from bot.locales import _
from bot.render.names import SEAT_MARKS
from bot.render.words import card_count, card_text, cards_text
from engine import Card
from engine.duel import Deck, Duel, DuelView
from engine.duel.game import TRICKS


def progress_text(view: DuelView) -> str:
    return _("Round {number} of {rounds}").format(number=min(len(view.shown) + 1, TRICKS), rounds=TRICKS)


def verdict_text(view: DuelView, names: Sequence[str]) -> str:
    first, second = view.scores
    verdict = _("A draw") if first == second else _("{name} wins").format(name=names[second > first])
    return f"### 🏆 {verdict}"


def last_round_lines(view: DuelView, names: Sequence[str]) -> list[str]:
    """The two cards, by their seats' marks; and who took them."""
    if not view.shown:
        return [_("No cards shown yet"), _("The higher rank takes both")]
    cards = [f"{SEAT_MARKS[seat]} {card_text(card)}" for seat, card in enumerate(view.shown[-1])]
    return [" · ".join(cards), _taken_text(view.taker, names)]


def seat_lines(view: DuelView, names: Sequence[str], away: Collection[int] = ()) -> list[str]:
    lines = []
    for seat, name in enumerate(names):
        parts = [f"{SEAT_MARKS[seat]} {name}", f"**{view.scores[seat]}**"]
        if view.counts[seat] and seat in away:
            parts.append(_("away"))
        elif view.counts[seat]:
            parts[-1] += " ✅" if view.chosen[seat] else " 👈"
        lines.append(" · ".join(parts))
    return lines


def cards_left_text(view: DuelView) -> str:
    pile, hand = card_count(view.pile), card_count(view.counts[0])
    return _("Pile: {pile} · each hand: {hand}").format(pile=pile, hand=hand)


def deck_lines(duel: Duel) -> list[str]:
    return [
        _("Before the shuffle: {cards}").format(cards=cards_text(Deck())),
        _("After the shuffle: {cards}").format(cards=cards_text(duel.deck)),
    ]


def trick_lines(duel: Duel, number: int, names: Sequence[str]) -> list[str]:
    """`number` counts from 1."""
    trick = duel.tricks[number - 1]
    played = ", ".join(f"{name} {card_text(card)}" for name, card in zip(names, trick.cards, strict=True))
    return [
        _("Round {number}").format(number=number),
        _("Before: {hands}").format(hands=hands_text(names, trick.hands_before, trick.scores_before)),
        _("Played: {cards}").format(cards=played) + f" → {_taken_text(trick.taker, names)}",
        _("After: {hands}").format(hands=hands_text(names, trick.hands_after, trick.scores_after)),
    ]


def hands_text(names: Sequence[str], hands: Sequence[Iterable[Card]], scores: Sequence[int]) -> str:
    each = zip(names, hands, scores, strict=True)
    return ", ".join(f"{name} {cards_text(hand) or '–'} ({score})" for name, hand, score in each)


def record_text(duel: Duel, names: Sequence[str]) -> str:
    tricks = (trick_lines(duel, number, names) for number in range(1, len(duel.tricks) + 1))
    ending = [verdict_text(duel.view(), names), *seat_lines(duel.view(), names)]
    return "\n\n".join("\n".join(lines) for lines in (deck_lines(duel), *tricks, ending)) + "\n"


def _taken_text(taker: int | None, names: Sequence[str]) -> str:
    return _("Each took their own") if taker is None else _("{name} took both").format(name=names[taker])
