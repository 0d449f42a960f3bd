"""The real process, on a stand-in that is slow, limited and unreliable."""

import asyncio
import sqlite3
from contextlib import closing

from tests.standin.bad_day import BAD_DAY, play_through, wrong_messages
from tests.standin.crowd import Crowd
from tests.standin.process import Bigtwo, until
from tests.standin.server import StandIn


def deadlines(bigtwo):
    with closing(sqlite3.connect(bigtwo.database)) as connection:
        return dict(connection.execute("SELECT guild_id, deadline FROM tables"))


async def test_whole_deals_finish_and_every_message_ends_up_right(bigtwo, standin):
    await bigtwo.start()
    crowd = Crowd(standin, tables=6, people=2)
    await crowd.sit_down()

    await play_through(crowd, BAD_DAY, lambda: len(crowd.results_shown) >= 6)

    assert all(standin.faults_drawn[fault] for fault in ("failing", "hanging", "lost", "reordered"))
    assert {"global", "shared"} <= set(standin.limits_met)
    assert all(standin.compressions)
    await until(lambda: not wrong_messages(crowd, bigtwo.database))
    assert set(crowd.audit(bigtwo.database).values()) == {0}
    with closing(sqlite3.connect(bigtwo.database)) as connection:
        assert connection.execute("SELECT * FROM moves WHERE cause = 'timeout'").fetchall() == []

    next(iter(crowd.parties[0].panels.values())).components = []
    assert wrong_messages(crowd, bigtwo.database), "the check can fail"


async def test_only_the_tables_of_a_shard_that_is_down_stop(tmp_path):
    first, second = 2 << 22, 3 << 22
    async with StandIn.running(shards=2, guild_ids=(first, second)) as standin:
        bigtwo = Bigtwo(standin, tmp_path)
        try:
            await bigtwo.start()
            crowd = Crowd(standin, tables=2)
            crowd.parties[0].guild_id, crowd.parties[1].guild_id = first, second
            await crowd.sit_down()
            before = deadlines(bigtwo)
            await standin.disconnect(1, seconds=4)
            await until(lambda: deadlines(bigtwo)[second] > before[second])
            await asyncio.sleep(0.5)
            assert deadlines(bigtwo)[first] == before[first]
        finally:
            await bigtwo.stop(kill=True)
        assert bigtwo.complaints() == []
