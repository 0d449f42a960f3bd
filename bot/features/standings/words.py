"""Standings, in two short lines a person, to fit a phone."""

from collections.abc import Sequence

from bot.features.standings.board_store import Order, Ranking, Standing
from bot.locales import _, ngettext
from bot.render.figures import deal_count, signed, win_count
from bot.render.names import distinct_names
from bot.storage.records import ALL_TIME

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def row_texts(ranking: Ranking, standings: Sequence[Standing], own: Standing | None) -> dict[Standing, str]:
    """Under names that differ."""
    standings = list(dict.fromkeys(standings))
    named = zip(standings, distinct_names([standing.name for standing in standings]), strict=True)
    return {each: _row_text(ranking, each, f"{name} 📍" if each == own else name) for each, name in named}


def _row_text(ranking: Ranking, standing: Standing, name: str) -> str:
    deals, wins = standing.deals, standing.wins
    if ranking.by_wins:
        headline, *details = wins_record(wins, standing.draws, deals - wins - standing.draws)
    else:
        headline, last = _headline(ranking.order, standing), win_count(wins)
        if 0 < standing.rated < deals:
            last = _("{count} rated").format(count=standing.rated)
        details = [total_text(standing.penalty), deal_count(deals), last]
    first = f"**{standing.place}. {name}** · **{headline}**" if standing.place else f"**{name}** · {headline}"
    return f"{first}\n-# {' · '.join(details)}"


def _headline(order: Order, standing: Standing) -> str:
    if standing.figure is None:
        return average_text(standing.penalty / standing.deals)
    if order is Order.RATING:
        return _("rating {points}").format(points=standing.figure)
    if order is Order.NET:
        return _("net {points}").format(points=signed(int(standing.figure)))
    return average_text(standing.figure)


def average_text(penalty: float) -> str:
    return _("{points} a deal").format(points=f"{penalty:.1f}")


def total_text(penalty: int) -> str:
    return _("total {points}").format(points=penalty)


def wins_record(wins: int, draws: int, losses: int) -> list[str]:
    drawn = ngettext("{count} draw", "{count} draws", draws)
    return [win_count(wins), drawn, ngettext("{count} loss", "{count} losses", losses)]


def order_name(order: str) -> str:
    names: dict[str, str] = {
        Order.RATING: _("By rating"),
        Order.PENALTY: _("By penalty per deal"),
        Order.NET: _("By net points"),
    }
    return names[order]


def season_name(season: int) -> str:
    return _("All time") if season == ALL_TIME else _("Season {number}").format(number=season)
