"""Standings, in two short lines a person, to fit a phone."""

from typing import NamedTuple

from bot.features.standings.board_store import Order, Scope
from bot.locales import _, ngettext
from bot.render.figures import deal_count, signed, win_count
from bot.storage.records import ALL_TIME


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


def standing_text(place: int | None, name: str, figures: Figures, order: str) -> str:
    """`order` names the figure that ranks them. A provisional standing has no place."""
    headline = getattr(figures, order)
    details = [figure for figure in (figures.total, figures.average, figures.deals) if figure != headline]
    if len(details) < 3:
        details.append(figures.wins)
    provisional = f"**{name}** · {headline} · " + _("provisional")
    first = f"**{place}. {name}** · **{headline}**" if place else provisional
    return f"{first}\n-# {' · '.join(details)}"


def unranked_text(name: str, figures: Figures, *, other_scoring: bool) -> str:
    why = _("other scoring") if other_scoring else _("only alone")
    return f"**{name}** · " + _("unranked") + f"\n-# {figures.total} · {figures.deals} · {why}"


def wins_record(wins: int, draws: int, losses: int) -> list[str]:
    drawn = ngettext("{count} draw", "{count} draws", draws)
    return [win_count(wins), drawn, ngettext("{count} loss", "{count} losses", losses)]


def wins_standing_text(place: int, name: str, wins: int, draws: int, losses: int) -> str:
    headline, *details = wins_record(wins, draws, losses)
    return f"**{place}. {name}** · **{headline}**\n-# {' · '.join(details)}"


def order_name(order: str) -> str:
    names: dict[str, str] = {
        Order.AVERAGE: _("By penalty per deal"),
        Order.TOTAL: _("By total penalty"),
        Order.WINS: _("By wins"),
        Order.RATING: _("By rating"),
        Order.NET: _("By net points"),
    }
    return names[order]


def season_name(season: int) -> str:
    return _("All time") if season == ALL_TIME else _("Season {number}").format(number=season)


def deals_name(scope: Scope) -> str:
    return {
        Scope.TOGETHER: _("Two or more people"),
        Scope.OWN_SCORING: _("All deals, usual scoring"),
        Scope.ALL: _("All deals"),
        Scope.COMPETITIVE: _("Competitive deals"),
    }[scope]
