"""The engine's reasons, in a player's words."""

from typing import assert_never

from bot.locales import _
from bot.render.names import safe_name
from bot.render.words import card_count, cards_text, play_phrase, sentence
from engine import Card, Kind, Play, Reason, Refusal

_READINGS_LISTED = 16


def refusal_text(refusal: Refusal, to_beat: Play | None = None) -> str:
    cards = cards_text(refusal.cards)
    match refusal.reason:
        case Reason.UNREADABLE:
            return _('"{text}" isn\'t a card. Write them like 3d, 10h or ks').format(
                text=safe_name(refusal.text)
            )
        case Reason.REPEATED_CARD:
            return _("You named {cards} twice").format(cards=cards)
        case Reason.NOT_A_PLAY:
            return _not_a_play(refusal.cards)
        case Reason.NOT_IN_HAND:
            return _("You don't hold {cards}").format(cards=cards or refusal.text)
        case Reason.DEAL_OVER:
            return _("This deal is over")
        case Reason.NOT_YOUR_TURN:
            return _("It isn't your turn yet")
        case Reason.MUST_LEAD:
            return _("You lead, so you can't pass")
        case Reason.MUST_INCLUDE:
            return _("Your first play must include {card}").format(card=cards)
        case Reason.WRONG_SIZE | Reason.WRONG_KIND if to_beat and to_beat.is_bomb:
            return _("Only a higher bomb beats a bomb")
        case Reason.WRONG_SIZE:
            assert to_beat
            return _("It takes {cards} to beat {play}").format(
                cards=card_count(len(to_beat)), play=play_phrase(to_beat)
            )
        case Reason.TOO_WEAK:
            assert to_beat
            return _too_weak(Play(refusal.cards, to_beat.rules), to_beat)
        case Reason.WRONG_KIND:
            assert to_beat
            return _("Only the same kind of play beats {play}").format(play=play_phrase(to_beat))
        case Reason.MUST_GUARD:
            return _("The next player has one card, so your single must be {card}").format(card=cards)
        case Reason.ALREADY_CHOSEN:
            return _("You have chosen already")
        case _:
            assert_never(refusal.reason)


def ambiguity_text(readings: list[tuple[Card, ...]]) -> str:
    listed = [f"- {cards_text(cards)}" for cards in readings[:_READINGS_LISTED]]
    more = ["- …"] if len(readings) > len(listed) else []
    return "\n".join([_("That could mean several things. Add the suits:"), *listed, *more])


def _not_a_play(cards: tuple[Card, ...]) -> str:
    match len(cards):
        case 0:
            return _("Pick some cards first")
        case 2:
            return _("A pair is two cards of one rank")
        case 3 if len({card.rank for card in cards}) == 1:
            return _("These rules have no triples")
        case 5 if len({card.suit for card in cards}) == 1:
            return _("These rules have no flushes")
        case 3:
            return _("A triple is three cards of one rank")
        case 4 if len({card.rank for card in cards}) == 1:
            return _("Four of a kind needs any fifth card")
        case 5:
            return _("Those five aren't a straight, a flush, a full house or four of a kind")
        case count:
            return _("A play is 1, 2, 3 or 5 cards, not {count}").format(count=count)


def _too_weak(mine: Play, theirs: Play) -> str:
    names = {"mine": play_phrase(mine), "theirs": play_phrase(theirs)}
    if names["mine"] == names["theirs"]:
        names = {"mine": cards_text(mine.cards), "theirs": cards_text(theirs.cards)}
    by_suit = mine.rules.flushes == "suit-first"
    if mine.kind is theirs.kind is Kind.FLUSH and by_suit and mine.top.suit != theirs.top.suit:
        text = _("{mine} doesn't beat {theirs}: flushes go by suit first")
    elif mine.ties_but_for_suit(theirs):
        text = _("{mine} doesn't beat {theirs}: the higher suit wins")
    else:
        text = _("{mine} doesn't beat {theirs}")
    return sentence(text.format(**names))
