"""A season's winners, in words."""

from bot.features.standings.board_store import DEALS_TO_QUALIFY
from bot.features.standings.season_store import Winners
from bot.features.standings.words import order_name, row_texts
from bot.locales import _
from bot.ui.screens.parts import GOLD, Screen, box, screen, small

_MOST_ROWS = 5  # A tie can put any number on the podium.


def winners_screen(winners: Winners) -> Screen:
    season = winners.ranking.season
    heading = _("Winners of season {number}") if winners.podium else _("Season {number} has no winner")
    medal = "🏅 " if winners.podium else ""
    next_season = _("Season {number} begins now. `/bigtwo leaderboard` keeps the past ones.")
    parts = [
        f"## {medal}{heading.format(number=season)}",
        podium_text(winners),
        next_season.format(number=season + 1),
    ]
    return screen(box(*parts, colour=GOLD))


def podium_text(winners: Winners) -> str:
    ranking, podium = winners
    if not podium:
        return _("Nobody has played {deals} competitive deals.").format(deals=DEALS_TO_QUALIFY)
    lines = [small(order_name(ranking.order)), *row_texts(ranking, podium[:_MOST_ROWS], None).values()]
    if more := len(podium[_MOST_ROWS:]):
        lines.append(_("And {count} more, on the leaderboard").format(count=more))
    return "\n".join(lines)
