"""The engine's reasons, in a player's words. Each is meant to fit one line of a phone."""

from typing import assert_never

from bot.locales import _
from bot.render.names import display_width, safe_name
from bot.render.words import AS_TEXT, card_count, cards_text, play_phrase, sentence
from engine import Card, Kind, Play, Rank, Reason, Refusal, Rules, View
from engine.bigtwo.plays import allows, goes_by_suit, play_sizes
from engine.bigtwo.rules import CLASSIC, Run

_READINGS_LISTED = 16
_LINE = 40  # In columns.
# Whatever some table would call a straight, as it is spoken.
_SEQUENCES = [(*Rank, *Rank)[start : start + 5] for start in range(len(Rank))]


def refusal_text(refusal: Refusal, view: View | None = None) -> str:
    """`view` is any view of a deal of Big Two. It gives the rules in force, and the play to beat."""
    cards = cards_text(refusal.cards)
    match refusal.reason:
        case Reason.UNREADABLE:
            quoted = safe_name(refusal.text) if refusal.text.strip() else ""
            return _('"{text}" isn\'t a card. Try 3d or 10h').format(text=quoted)
        case Reason.REPEATED_CARD:
            return _("You named {cards} twice").format(cards=cards)
        case Reason.NOT_A_PLAY:
            return _not_a_play(refusal.cards, view.rules if view else CLASSIC)
        case Reason.NOT_IN_HAND if cards or refusal.text:
            return _("You don't hold {cards}").format(cards=cards or refusal.text)
        case Reason.NOT_IN_HAND:
            return _("You have no such play")
        case Reason.DEAL_OVER:
            return _("This deal is over")
        case Reason.NOT_YOUR_TURN:
            return _("It isn't your turn yet")
        case Reason.MUST_LEAD:
            return _("You start this round, so you can't pass")
        case Reason.MUST_INCLUDE:
            return _("Your first play must include {card}").format(card=cards)
        case Reason.WRONG_SIZE | Reason.WRONG_KIND | Reason.TOO_WEAK:
            if view is None or view.to_beat is None:  # The round has ended since.
                return _("That didn't beat the last play")
            return _does_not_beat(Play(refusal.cards, view.rules), view.to_beat)
        case Reason.MUST_GUARD:
            return _("Next player has one card, so play {card}").format(card=cards)
        case Reason.ALREADY_CHOSEN:
            return _("You have chosen already")
        case _:
            assert_never(refusal.reason)


def ambiguity_text(readings: list[tuple[Card, ...]]) -> str:
    listed = [f"- {cards_text(cards)}" for cards in readings[:_READINGS_LISTED]]
    more = ["- …"] if len(readings) > len(listed) else []
    return "\n".join([_("Which one? Type its cards, with suits:"), *listed, *more])


def _not_a_play(cards: tuple[Card, ...], rules: Rules) -> str:
    one_rank = len({card.rank for card in cards}) == 1
    match len(cards):
        case 0:
            return _("Pick some cards first")
        case 2:
            return _("A pair is two cards of one rank")
        case 3 if allows(rules, Kind.TRIPLE):
            return _("A triple is three cards of one rank")
        case 3 if one_rank:
            return _("These rules have no triples")
        case 4 if allows(rules, Kind.TWO_PAIR):
            return _("Four cards are two pair or a quad")
        case 4 if allows(rules, Kind.QUAD):
            return _("Four cards must be all of one rank")
        case 4 if one_rank:
            return _("Four of a kind needs any fifth card")
        case 5:
            return _not_five(cards, rules)
        case count:
            return {
                (1, 2, 5): _("A play is 1, 2 or 5 cards, not {count}"),
                (1, 2, 3, 5): _("A play is 1, 2, 3 or 5 cards, not {count}"),
                (1, 2, 4, 5): _("A play is 1, 2, 4 or 5 cards, not {count}"),
                (1, 2, 3, 4, 5): _("A play is 1 to 5 cards, not {count}"),
            }[tuple(play_sizes(rules))].format(count=count)


def _not_five(cards: tuple[Card, ...], rules: Rules) -> str:
    ranks = {card.rank for card in cards}
    if sequence := next((sequence for sequence in _SEQUENCES if set(sequence) == ranks), None):
        return _("{ranks} is no straight in these rules").format(ranks=_spoken(sequence))
    if allows(rules, Kind.FLUSH):
        return _("That's no straight, flush or full house")
    if len({card.suit for card in cards}) == 1:
        return _("These rules have no flushes")
    return _("That's no straight or full house")


def _does_not_beat(mine: Play, theirs: Play) -> str:
    if theirs.is_bomb:
        return _("Only a higher bomb beats a bomb")
    if mine.answers(theirs):
        return _too_weak(mine, theirs)
    if len(mine) != len(theirs):
        if mine.rules.bombs:
            return _("It takes {cards} or a bomb to beat it").format(cards=card_count(len(theirs)))
        return _("It takes {cards} to beat it").format(cards=card_count(len(theirs)))
    if mine.rules.bombs:
        return _("Only the same kind, or a bomb, beats it")
    return _("Only the same kind of play beats it")


def _too_weak(mine: Play, theirs: Play) -> str:
    rules = mine.rules
    suits = " < ".join(f"{suit}{AS_TEXT}" for suit in rules.suit_order)
    if mine.kind is theirs.kind and goes_by_suit(mine.kind, rules) and mine.top.suit != theirs.top.suit:
        text = _("Flushes go by suit: {suits}") if mine.kind is Kind.FLUSH else _("These go by suit: {suits}")
        return text.format(suits=suits)
    if mine.ties_but_for_suit(theirs):
        return _("Your suit is too low: {suits}").format(suits=suits)
    if mine.kind is theirs.kind is Kind.FLUSH and mine.top.rank == theirs.top.rank:
        pairs = zip(reversed(mine.cards), reversed(theirs.cards), strict=True)
        low, high = next((one, other) for one, other in pairs if one.rank != other.rank)
        return _("From the top, your {mine} is below their {theirs}").format(mine=low.rank, theirs=high.rank)
    my_run, their_run = _run_of(mine), _run_of(theirs)
    if mine.kind is theirs.kind and my_run and their_run and Rank.TWO in my_run.ranks + their_run.ranks:
        text = _("In these rules {theirs} beats {mine}")
        return text.format(theirs=_spoken(their_run.ranks), mine=_spoken(my_run.ranks))
    both = _("{mine} doesn't beat {theirs}").format(mine=play_phrase(mine), theirs=play_phrase(theirs))
    if display_width(both) <= _LINE:
        return sentence(both)
    return _("Too low for {theirs}").format(theirs=play_phrase(theirs))


def _run_of(play: Play) -> Run | None:
    return play.rules.runs.get(tuple(card.rank for card in play.cards))


def _spoken(ranks: tuple[Rank, ...]) -> str:
    return "-".join(map(str, ranks))
