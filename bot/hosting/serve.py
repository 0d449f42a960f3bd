"""`bigtwo run`: the bot, from start-up until it is told to stop."""

import asyncio
import gc
import logging
import signal
from contextlib import AsyncExitStack, suppress

from bot.app import BigTwoBot
from bot.config import Settings, likely_mistakes
from bot.hosting import upkeep
from bot.hosting.login import WrongToken, ask_for_token, can_ask, explained_connection, known_token
from bot.hosting.logs import console_log
from bot.problem import PassingProblem
from bot.storage.database import Database, StorageError
from bot.storage.files import sole_use
from bot.tables.background import Background
from bot.tables.clock import Clock
from bot.ui.access import invite_link

log = logging.getLogger(__name__)


def serve(settings: Settings, *, back_off: bool) -> None:
    for note in likely_mistakes():
        print(note)
    token = known_token(settings) or ask_for_token()
    with sole_use(settings.database):
        while True:
            try:
                with console_log(settings.log_level), suppress(KeyboardInterrupt, asyncio.CancelledError):
                    asyncio.run(_run(settings, token, back_off))
                return
            except WrongToken:
                if settings.token or not can_ask():
                    raise
            print("Discord refused the saved token. It may have been reset.")
            token = ask_for_token()


async def _run(settings: Settings, token: str, back_off: bool) -> None:
    _stop_on_sigterm()
    clock = Clock()
    log.info("Database: %s", settings.database)
    if back_off and (seconds := upkeep.wait_before_start(settings.database, clock.now())):
        log.info("Started again within the hour, so waiting %.0f seconds", seconds)
        await clock.sleep(seconds)

    async with AsyncExitStack() as running:
        database = await Database.open(settings.database)
        running.push_async_callback(database.close)
        bot = await running.enter_async_context(BigTwoBot(database, settings.computer_delay, clock))
        chores = Background()
        running.push_async_callback(chores.stop)
        with explained_connection():
            try:
                await bot.login(token)
            except StorageError as error:
                raise PassingProblem(
                    f"Can't use {settings.database} ({error}). Run `bigtwo doctor`."
                ) from None
            log.info("Signed in as %s. Commands registered. Open tables: %d", bot.user, len(list(bot.tables)))
            log.info("Invite the bot to a server: %s", invite_link(bot.application_id or 0))
            log.info("Then type /bigtwo start in a channel. Ctrl+C stops the bot.")
            chores.start(upkeep.keep_backups(settings.database, clock))
            chores.start(upkeep.watch_for_sleep(clock, bot.on_machine_woke))
            chores.start(bot.painter.warm_up())
            _spare_the_collector()
            await bot.connect()


def _spare_the_collector() -> None:
    """A full collection stops every table while it runs, so keep it short and rare."""
    gc.freeze()  # The modules, which are most of the objects, are never garbage.
    # Young objects often, in a few milliseconds; all of them seldom. So a table's objects must form no cycle.
    gc.set_threshold(2000, 4, 200)


def _stop_on_sigterm() -> None:
    if task := asyncio.current_task():
        with suppress(NotImplementedError):  # Windows has no such signal.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
