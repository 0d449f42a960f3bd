"""What each game shows. Its commands are listed in `commands.py`."""

from bot.storage.archive import FinishedDeal
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.games.duel import DUEL, OPEN_DUEL
from bot.tables.table import Table
from bot.ui.games.bigtwo.screens import BigTwoScreens
from bot.ui.games.contract import GameScreens
from bot.ui.games.duel.screens import DuelScreens

SCREENS: dict[str, GameScreens] = {BIG_TWO.name: BigTwoScreens()}
SCREENS |= dict.fromkeys([DUEL.name, OPEN_DUEL.name], DuelScreens())


def screens_of(played: Table | FinishedDeal) -> GameScreens:
    return SCREENS[played.game_name]
