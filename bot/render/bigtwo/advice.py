"""The expert's hints, in words."""

from collections.abc import Sequence

from bot.locales import _, ngettext
from bot.render.words import card_text, cards_text, play_name
from engine import Kind, Play
from engine.computers.reasons import Because, Merit

_CARDS_IN_A_SENTENCE, _CARDS_BESIDE_A_HEADING, _CARDS_A_LINE = 2, 1, 6


def suggestion_text(move: Play | None) -> str:
    """It fits one small line, so more than two cards go by their name."""
    if move is None:
        return "-# 💡 " + _("The expert would **pass**")
    named = cards_text(move.cards) if len(move) <= _CARDS_IN_A_SENTENCE else play_name(move)
    return "-# 💡 " + _("The expert would play **{cards}**").format(cards=named)


def reason_text(because: Because) -> str:
    """Each fits one small line of a phone."""
    if because.kept:
        return {
            Kind.PAIR: _("It keeps your pair"),
            Kind.TRIPLE: _("It keeps your triple"),
            Kind.TWO_PAIR: _("It keeps your two pair"),
            Kind.QUAD: _("It keeps your quad"),
            Kind.STRAIGHT: _("It keeps your straight"),
            Kind.FLUSH: _("It keeps your flush"),
            Kind.FULL_HOUSE: _("It keeps your full house"),
            Kind.FOUR_OF_A_KIND: _("It keeps your four of a kind"),
            Kind.STRAIGHT_FLUSH: _("It keeps your straight flush"),
        }[because.kept]
    return {
        Merit.NOTHING_BEATS_IT: _("You hold nothing that beats it"),
        Merit.GOES_OUT: _("It empties your hand"),
        Merit.BLOCKS: _("It blocks their last card"),
        Merit.BEST_BLOCK: _("Your best try at blocking their last card"),
        Merit.TOO_MANY_FOR_ONE_CARD: _("Their last card can't answer it"),
        Merit.UNBEATABLE: _("Nobody can beat it, so you start next"),
        Merit.SAVES_HIGH_CARDS: _("It saves your high cards"),
        Merit.FIVE_AT_ONCE: _("It gets rid of five cards at once"),
        Merit.SHEDS_THE_LOWEST: _("It gets rid of your lowest card"),
        Merit.LOWEST_THAT_WILL_DO: _("It is the lowest that will do"),
        Merit.IN_NO_SET: _("It goes with no other card of yours"),
    }[because.merit]


def split_lines(plays: Sequence[Play]) -> list[str]:
    """Each fits a phone, which would otherwise break a line between a rank and its suit's emoji."""
    pieces = [
        card_text(card) + (" ·" if card == play.cards[-1] else "") for play in plays for card in play.cards
    ]
    pieces[-1] = pieces[-1].removesuffix(" ·")
    heading = ngettext("Your hand in {count} play:", "Your hand in {count} plays:", len(plays))
    first, rest = pieces[:_CARDS_BESIDE_A_HEADING], pieces[_CARDS_BESIDE_A_HEADING:]
    lines = [
        [heading, *first],
        *(rest[start : start + _CARDS_A_LINE] for start in range(0, len(rest), _CARDS_A_LINE)),
    ]
    return ["-# " + " ".join(line) for line in lines]
