"""Standings, in two short lines a person, to fit a phone."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.locales import _, ngettext


class Figures(NamedTuple):
    """One person's, in words."""

    average: str
    total: str
    wins: str
    rating: str
    deals: str
    net: str

    @classmethod
    def of(cls, penalty: int, deals: int, wins: int, rating: int | None, net: int) -> "Figures":
        return cls(
            _("{points} a deal").format(points=f"{penalty / deals:.1f}"),
            _("total {points}").format(points=penalty),
            win_count(wins),
            _("unrated") if rating is None else _("rating {points}").format(points=rating),
            deal_count(deals),
            _("net {points}").format(points=signed(net)),
        )


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def net_text(deals: Sequence[int]) -> str:
    """The last deal's, and the sum if there have been more."""
    text = _("Net points: **{points}**").format(points=signed(deals[-1]))
    return f"{text} · " + _("so far {points}").format(points=signed(sum(deals))) if deals[1:] else text


def deal_count(deals: int) -> str:
    return ngettext("{count} deal", "{count} deals", deals)


def win_count(wins: int) -> str:
    return ngettext("{count} win", "{count} wins", wins)


def standing_text(place: int | None, name: str, figures: Figures, order: str) -> str:
    """`order` names the figure that ranks them. A provisional standing has no place."""
    headline = getattr(figures, order)
    details = [figure for figure in (figures.total, figures.average, figures.deals) if figure != headline]
    if len(details) < 3:
        details.append(figures.wins)
    first = (
        f"**{place}. {name}** · **{headline}**" if place else f"**{name}** · {headline} · " + _("provisional")
    )
    return f"{first}\n-# {' · '.join(details)}"


def unranked_text(name: str, figures: Figures, *, other_scoring: bool) -> str:
    why = _("other scoring") if other_scoring else _("only alone")
    return f"**{name}** · " + _("unranked") + f"\n-# {figures.total} · {figures.deals} · {why}"


def wins_record(wins: int, draws: int, losses: int) -> list[str]:
    return [
        win_count(wins),
        ngettext("{count} draw", "{count} draws", draws),
        ngettext("{count} loss", "{count} losses", losses),
    ]


def wins_standing_text(place: int, name: str, wins: int, draws: int, losses: int) -> str:
    headline, *details = wins_record(wins, draws, losses)
    return f"**{place}. {name}** · **{headline}**\n-# {' · '.join(details)}"
