"""How one person stands with one day's deal."""

from datetime import date
from typing import NamedTuple

from bot.storage.daily_boards import Period, read_board, streak_of
from bot.storage.daily_deals import Daily
from bot.storage.daily_tries import Try, try_of
from bot.storage.database import Database


class Progress(NamedTuple):
    """It holds no card, so any screen may be given it."""

    day: date
    ends_at: float
    experts_net: int
    own: Try | None
    place: int | None
    players: int  # Who have finished.
    streak: int

    @property
    def net(self) -> int | None:
        return self.own.net if self.own else None


async def progress_of(database: Database, daily: Daily, user_id: int) -> Progress:
    guild_id, day = daily.guild_id, daily.day
    own = await try_of(database, guild_id, day, user_id)
    board = await read_board(database, guild_id, Period(day, day), 0, user_id)
    place = board.own.place if board.own else None
    streak = await streak_of(database, guild_id, user_id, day)
    return Progress(day, daily.ends_at, daily.net, own, place, board.players, streak)
