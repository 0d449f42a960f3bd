"""The real process notices by itself that it can't keep up."""

import asyncio
import signal

from tests.standin.crowd import Crowd
from tests.standin.interactions import PATIENCE_SECONDS


async def test_a_bot_that_gets_little_time_says_so_and_still_plays(bigtwo):
    del bigtwo.environment["STANDIN_NEVER_BEHIND"]
    await bigtwo.start()
    crowd = Crowd(bigtwo.standin, tables=1, patience=PATIENCE_SECONDS)
    await crowd.sit_down()
    async with crowd.playing(pace=0.2), asyncio.timeout(PATIENCE_SECONDS):
        while "aren't to move" not in bigtwo.log.read_text():
            for sent, seconds in ((signal.SIGSTOP, 0.4), (signal.SIGCONT, 0.05)):
                bigtwo.process.send_signal(sent)
                await asyncio.sleep(seconds)
        moves = len(crowd.move_times)
        while len(crowd.move_times) < moves + 5:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    assert set(crowd.audit(bigtwo.database).values()) == {0}
