"""What a process that runs for years has to do besides playing."""

import asyncio
import ctypes
import gc
import logging
import platform
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from threading import Event

from bot.errors import HostError
from bot.runtime.clock import HOUR, MINUTE, Clock
from bot.storage.backups import back_up_daily, tidy
from bot.storage.database import Database
from bot.storage.files import DamagedFile, beside
from bot.storage.integrity import is_quick_to_check, require_sound

log = logging.getLogger(__name__)

_ASLEEP_AFTER_SECONDS = 5
_FILE_BEHIND_SECONDS = 2
_FIRST_WAIT = 2
_LONGEST_WAIT = 5 * MINUTE
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # From glibc's malloc.h.
_LARGER_THAN_A_PICTURE = 2_000_000


async def keep_backups(database: Path, clock: Clock) -> None:
    """Each backup checks the whole database first. A file too large to check at start-up is checked now."""
    stop, just_started = Event(), True
    try:
        while True:
            try:
                await asyncio.to_thread(tidy, database)
                if backup := await asyncio.to_thread(back_up_daily, database, clock.now(), stop):
                    log.info("Backed up to %s", backup)
                elif just_started and not is_quick_to_check(database):
                    await asyncio.to_thread(require_sound, database, stop)
            except DamagedFile as error:
                log.error("Stop the bot. %s", error)
            except (HostError, OSError) as error:
                log.warning("Today's backup failed. %s", error)
            just_started = False
            await clock.sleep(HOUR)
    finally:
        stop.set()  # The process can't end before that thread does.


async def keep_file_current(database: Database, clock: Clock) -> None:
    """Left alone, SQLite keeps hours of quiet play only in its log, which a host may not know to keep."""
    while True:
        await database.catch_up_file()
        await clock.sleep(_FILE_BEHIND_SECONDS)


async def watch_for_sleep(clock: Clock, woke_up: Callable[[float], Awaitable[None]]) -> None:
    """A second that takes far longer means that the machine slept, or that its clock was set."""
    while True:
        before = clock.now()
        await clock.sleep(1)
        if abs(gap := clock.now() - before) > _ASLEEP_AFTER_SECONDS:
            await woke_up(before)
            log.info("The time jumped by %.0f seconds, which no player is charged for", gap)


def wait_before_start(database: Path, now: float) -> float:
    """Note this start, and say how long it should wait: twice as long for each one in the last hour.

    Discord resets the token of a bot that logs in 1,000 times in a day, as one in a crash loop would.
    """
    path, recent = beside(database, ".starts"), []
    with suppress(OSError, ValueError):
        recent = [start for start in map(float, path.read_text().split()) if 0 <= now - start < HOUR]
    try:
        path.write_text("\n".join(map(str, [*recent[-20:], now])))
    except OSError:
        return _LONGEST_WAIT  # With no record, this could be any start of a crash loop.
    return float(min(_FIRST_WAIT * 2 ** (len(recent) - 1), _LONGEST_WAIT)) if recent else 0


def return_freed_memory() -> None:
    """Left alone, Linux's usual allocator keeps the most that each thread has ever needed."""
    if platform.libc_ver()[0] == "glibc":
        library = ctypes.CDLL(None)
        library.mallopt(_M_ARENA_MAX, 1)
        library.mallopt(_M_MMAP_THRESHOLD, _LARGER_THAN_A_PICTURE)


def tune_garbage_collection() -> None:
    """A full collection stops every table while it runs, so keep it short and rare."""
    gc.freeze()  # The modules, which are most of the objects, are never garbage.
    # Young objects often, in a few milliseconds; all of them seldom. So a table's objects must form no cycle.
    gc.set_threshold(2000, 4, 200)
