"""The expert's hints, in words."""

from collections.abc import Sequence

from bot.locales import _, ngettext
from bot.render.words import cards_text, play_name
from engine import Kind, Play
from engine.computers.reasons import Because, Merit

_CARDS_IN_A_SENTENCE = 2
_CARD_WIDTH, _DOT_WIDTH, _ROOM_BESIDE_THE_HEADING, _LINE_WIDTH = 34, 10, 80, 266  # In a phone's pixels.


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
    heading = ngettext("Your hand in {count} play:", "Your hand in {count} plays:", len(plays))
    lines: list[list[Play]] = [[]]
    room = _ROOM_BESIDE_THE_HEADING
    for play in sorted(plays, key=len):
        width = len(play) * _CARD_WIDTH + _DOT_WIDTH
        if width > room:
            lines.append([])
            room = _LINE_WIDTH
        lines[-1].append(play)
        room -= width
    first, *rest = (" · ".join(cards_text(play.cards) for play in line) for line in lines)
    return [f"-# {line}" for line in (f"{heading} {first}".strip(), *rest)]
