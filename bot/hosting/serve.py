"""`bigtwo run`: the bot, from start-up until it is told to stop."""

import asyncio
import logging
import signal
from contextlib import AsyncExitStack, suppress

from bot.app import BigTwoBot
from bot.config import Config, likely_mistakes, proxy_address
from bot.errors import TransientHostError
from bot.hosting import upkeep
from bot.hosting.login import (
    ONLY_THE_OWNER_INVITES,
    WrongToken,
    ask_for_token,
    can_ask,
    explained_connection,
    known_token,
)
from bot.hosting.logs import console_log
from bot.runtime.background import Background
from bot.runtime.clock import Clock
from bot.storage.database import Database, DatabaseDamaged, StorageError
from bot.storage.files import DamagedFile, sole_use
from bot.ui.access import invite_link

log = logging.getLogger(__name__)


def serve(config: Config, *, back_off: bool) -> None:
    upkeep.return_freed_memory()
    for note in likely_mistakes():
        print(note, flush=True)
    proxy = proxy_address(config)
    token = known_token(config) or ask_for_token(proxy)
    with sole_use(config.database):
        while True:
            try:
                with (
                    console_log(config.log_level),
                    suppress(KeyboardInterrupt, asyncio.CancelledError),
                    asyncio.Runner(loop_factory=fastest_event_loop) as runner,
                ):
                    runner.run(_run(config, token, proxy, back_off))
                return
            except WrongToken:
                if config.token or not can_ask():
                    raise
            print("Discord refused the saved token. It may have been reset.")
            token = ask_for_token(proxy)


def fastest_event_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:  # It isn't made for every system.
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


async def _run(config: Config, token: str, proxy: str | None, back_off: bool) -> None:
    if task := asyncio.current_task():
        with suppress(NotImplementedError):  # Windows has no such signal.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    clock = Clock()
    if back_off and (seconds := upkeep.wait_before_start(config.database, clock.now())):
        log.info("Started again within the hour, so waiting %.0f seconds", seconds)
        await clock.sleep(seconds)

    async with AsyncExitStack() as running:
        database = await Database.open(config.database)
        running.push_async_callback(database.close)
        if database.is_new:
            log.warning(
                "Database: %s. There was none, so a new, empty database was made. "
                "If the bot has run before, its data is elsewhere or was wiped: check BIGTWO_DATABASE",
                config.database,
            )
        else:
            log.info("Database: %s", config.database)
        if proxy:
            log.info("Connecting through the proxy that HTTPS_PROXY names")
        bot = BigTwoBot(database, config.computer_delay, clock, proxy=proxy)
        await running.enter_async_context(bot)
        upkeep_tasks = Background()
        running.push_async_callback(upkeep_tasks.stop)
        upkeep_tasks.start(upkeep.keep_file_current(database, clock))
        with explained_connection():
            try:
                await bot.login(token)
            except DatabaseDamaged:
                raise DamagedFile(config.database) from None
            except StorageError as error:
                cause = f"Can't use {config.database} ({error})."
                raise TransientHostError(f"{cause} Run `bigtwo doctor`.") from None
            log.info("Signed in as %s. Commands registered. Open tables: %d", bot.user, len(list(bot.tables)))
            log.info("Invite the bot to a server: %s", invite_link(bot.application_id or 0))
            if bot.application and not bot.application.bot_public:
                log.info("%s", ONLY_THE_OWNER_INVITES)
            log.info("Then type /bigtwo start in a channel. Ctrl+C stops the bot.")
            upkeep_tasks.start(upkeep.keep_backups(config.database, clock))
            upkeep_tasks.start(upkeep.watch_for_sleep(clock, bot.on_machine_woke))
            upkeep_tasks.start(bot.painter.warm_up())
            upkeep_tasks.start(bot.core.load.watch())
            upkeep.tune_garbage_collection()
            # In a task of its own: on Python 3.11, discord.py can swallow a cancellation as it connects.
            connection = asyncio.create_task(bot.connect())
            running.callback(connection.cancel)
            await asyncio.shield(connection)
