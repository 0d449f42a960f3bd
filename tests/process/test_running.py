"""The real process, against the loopback stand-in."""

import asyncio
import signal
import sqlite3
import sys
from contextlib import closing
from random import Random

import pytest

from bot.demo.script import button_id, cards_in, hand_of, text_of
from tests.standin.crowd import Crowd
from tests.standin.process import until
from tests.standin.server import TOKEN, Conditions

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def sql(bigtwo, statement):
    with closing(sqlite3.connect(bigtwo.database)) as connection:
        return connection.execute(statement).fetchall()


async def opener(bigtwo, people=4):
    """A party at a fresh deal, and the person to move, who has selected 3♦."""
    await bigtwo.start()
    crowd = Crowd(bigtwo.standin, tables=1, people=people)
    await crowd.sit_down()
    [party] = crowd.parties
    user = await party.until(party.next_to_act)
    await party.tap(user, "3♦")
    return party, user


async def test_a_small_load_plays_whole_deals_and_logs_no_secret(bigtwo, standin):
    bigtwo.environment["BIGTWO_LOG_LEVEL"] = "debug"
    await bigtwo.start()
    crowd = Crowd(standin, tables=8, people=2)
    await crowd.sit_down()
    standin.faults += [("PATCH", "/webhooks/", 401), ("PATCH", "/channels/", 403)]
    crowd.patience = 1
    async with crowd.playing(pace=0):
        await until(lambda: len(crowd.results_shown) >= 12)

    assert await bigtwo.stop() == 0
    assert set(crowd.audit(bigtwo.database).values()) == {0}
    assert [command["name"] for command in standin.commands] == ["bigtwo", "bigtwo-admin"]
    log = bigtwo.log.read_text()
    assert f"Database: {bigtwo.database}" in log
    assert "oauth2/authorize?client_id=900&scope=bot+applications.commands&permissions=309237697536" in log
    assert "DEBUG" in log
    assert (TOKEN in log, "interaction-token" in log, cards_in(log)) == (False, False, [])
    assert len(list((bigtwo.database.parent / "backups").glob("bigtwo-daily-*.sqlite3"))) == 1


async def test_kills_at_random_instants_lose_nothing(bigtwo, standin):
    chance = Random(7)
    await bigtwo.start()
    crowd = Crowd(standin, tables=5, people=2, patience=1)
    await crowd.sit_down()
    async with crowd.playing(pace=0):
        for kill in (True, False, True, True):
            enough = len(crowd.move_times) + chance.randrange(30, 90)
            await until(lambda enough=enough: len(crowd.move_times) >= enough)
            await bigtwo.stop(kill=kill)
            assert set(crowd.audit(bigtwo.database).values()) == {0}
            await bigtwo.start()
        await until(lambda: len(crowd.results_shown) >= 5)
    await bigtwo.stop()
    assert set(crowd.audit(bigtwo.database).values()) == {0}

    with closing(sqlite3.connect(bigtwo.database, isolation_level=None)) as connection:
        connection.execute("DELETE FROM moves WHERE number > 3")
    assert crowd.audit(bigtwo.database)["moves lost"], "the audit can fail"


async def test_stopping_while_a_double_tap_is_acknowledged_logs_no_error(bigtwo, standin):
    party, user = await opener(bigtwo)
    panel = party.panels[user]
    play = button_id(panel.components, "Play")
    standin.set_conditions(Conditions(latency=(0, 0), hanging=1))
    standin.arrivals.clear()
    taps = [asyncio.create_task(standin.click(party.guild_id, user, panel, play)) for _ in range(2)]
    await until(lambda: sum("/callback" in request.path for request in standin.arrivals) >= 2)
    assert await bigtwo.stop() == 0
    for tap in taps:
        tap.cancel()


async def test_real_retries_and_a_gateway_reconnect(bigtwo, standin):
    party, user = await opener(bigtwo)
    standin.faults += [("PATCH", "/channels/", 429), ("PATCH", "/channels/", 502)]
    await party.tap(user, "Play")
    await until(lambda: "**3♦**" in text_of(party.table.components))
    assert standin.faults == []

    await standin.disconnect()
    await until(lambda: not standin.ready.is_set())
    await standin.ready.wait()
    await party.act()
    assert len(sql(bigtwo, "SELECT * FROM moves")) == 2


async def test_time_asleep_is_given_back(bigtwo):
    party, user = await opener(bigtwo)
    [(deadline,)] = sql(bigtwo, "SELECT deadline FROM tables")
    bigtwo.process.send_signal(signal.SIGSTOP)
    await asyncio.sleep(5.5)
    bigtwo.process.send_signal(signal.SIGCONT)
    await until(lambda: "The time jumped" in bigtwo.log.read_text())
    await party.tap(user, "Clear")
    assert sql(bigtwo, "SELECT deadline FROM tables")[0][0] > deadline + 5


async def test_a_click_is_acknowledged_while_the_database_is_locked(bigtwo):
    party, user = await opener(bigtwo)
    with closing(sqlite3.connect(bigtwo.database, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        await party.tap(user, "Play")
        await party.until(lambda: "Your move was not made" in text_of(party.panels[user].components))
    await party.tap(user, "Play")
    await party.until(lambda: len(hand_of(party.panels[user].components)) == 12)


async def test_backing_up_a_running_bot_and_restoring(bigtwo, standin):
    party, user = await opener(bigtwo)
    await party.tap(user, "Play")
    assert (await bigtwo.call("backup", "copy.sqlite3"))[0] == 0
    await party.act()

    for command in (["run"], ["restore", "copy.sqlite3"]):
        code, output = await bigtwo.call(*command)
        assert (code, output.splitlines()[-1]) == (
            1,
            f"Another bigtwo is already using {bigtwo.database}. Stop it first.",
        )

    await bigtwo.stop(kill=True)  # Leaves a log behind, which must not be applied to the backup.
    code, output = await bigtwo.call("restore", "copy.sqlite3")
    assert code == 0
    assert len(sql(bigtwo, "SELECT * FROM moves")) == 1
    with closing(sqlite3.connect(output.split("kept as ")[1].strip())) as replaced:
        assert replaced.execute("SELECT count(*) FROM moves").fetchone() == (2,)

    await bigtwo.start()
    for user in party.users:
        await party.tap(user, "Clear")
    await party.act()
    assert len(sql(bigtwo, "SELECT * FROM moves")) == 2
