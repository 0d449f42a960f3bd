"""The posts that name the winners of a day, and of a month."""

from itertools import groupby

from bot.features.daily.board_store import Placing
from bot.features.daily.days import Period
from bot.features.daily.deal_store import Daily
from bot.features.daily.words import month_note, stood_in_mark, stood_in_note
from bot.locales import _, ngettext
from bot.render.figures import signed
from bot.render.names import distinct_names
from bot.ui.screens.parts import small

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_LAST_PLACE_OF_A_DAY = 8
_MOST_NAMED = 16  # More would not fit a phone.


def winners_text(daily: Daily, placings: list[Placing]) -> str:
    winners = [each for each in placings if each.wins]
    best = [each for each in winners if each.place <= _LAST_PLACE_OF_A_DAY]
    lines = _place_lines(best) or [_("Nobody won it.")]
    if more := len(winners) - len(best):
        lines.append(ngettext("and {count} more winner", "and {count} more winners", more))
    if any(each.stood_in for each in best):
        lines.append(small(stood_in_note()))
    experts = _("the expert made {points}").format(points=signed(daily.net))
    heading = "### " + _("Yesterday's daily deal")
    return "\n".join([heading, *lines, small(f"{daily.day} · {_player_count(len(placings))} · {experts}")])


def month_winners_text(month: Period, placings: list[Placing]) -> str:
    podium = [each._replace(stood_in=0) for each in placings if each.wins and each.place in _MEDALS]
    heading = "### " + _("Daily deal: winners of {month}").format(month=f"{month.first:%Y-%m}")
    return "\n".join(
        [heading, *_place_lines(podium), small(month_note()), small(_player_count(len(placings)))]
    )


def _place_lines(best: list[Placing]) -> list[str]:
    """A line a place. Those who share one are all named, or if they are too many, all counted."""
    names = dict(zip(best, distinct_names([each.name for each in best]), strict=True))
    lines, room = [], _MOST_NAMED
    for (place, points), group in groupby(best, lambda each: (each.place, each.points)):
        tied = [names[each] + stood_in_mark(each.stood_in) for each in group]
        who = _player_count(len(tied))
        if len(tied) <= room:
            who, room = ", ".join(tied), room - len(tied)
        lines.append(f"{_MEDALS.get(place, '🏅')} {who} **{signed(points)}**")
    return lines


def _player_count(players: int) -> str:
    return ngettext("{count} player", "{count} players", players)
