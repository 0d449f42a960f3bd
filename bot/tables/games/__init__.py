"""The games, in the form that a table runs."""

from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.games.contract import Game, RankedBy
from bot.tables.games.duel import DUEL, OPEN_DUEL

GAMES: dict[str, Game] = {game.name: game for game in (BIG_TWO, DUEL, OPEN_DUEL)}
MAIN_GAME: Game = BIG_TWO  # The one that is meant where none is named.


def ranked_games() -> list[str]:
    """Those that have a leaderboard, the main one first."""
    return [name for name, game in GAMES.items() if game.ranked_by is not RankedBy.NOTHING]
