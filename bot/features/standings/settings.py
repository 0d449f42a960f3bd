"""Which view of the leaderboard comes first in a server."""

from bot.features.standings.board_store import Order, Ranking, Scope
from bot.storage.records import ALL_TIME
from bot.tables.games import MAIN_GAME
from bot.tables.options import Setting
from bot.tables.settings import Settings

BOARD_ORDER = Setting("board_order", Order.AVERAGE, tuple(Order))
BOARD_PERIOD = Setting("board_period", "season", ("season", "all_time"))
# No view that can come first has deals under other scoring than the server's.
FIRST_SCOPES = {"together": Scope.TOGETHER, "all": Scope.OWN_SCORING, "competitive": Scope.COMPETITIVE}
BOARD_DEALS = Setting("board_deals", "together", tuple(FIRST_SCOPES))


def first_ranking(settings: Settings, guild_id: int, season: int) -> Ranking:
    return Ranking(
        MAIN_GAME.name,
        order=Order(settings.get(guild_id, BOARD_ORDER)),
        season=season if settings.get(guild_id, BOARD_PERIOD) == "season" else ALL_TIME,
        scope=FIRST_SCOPES[settings.get(guild_id, BOARD_DEALS)],
    )
