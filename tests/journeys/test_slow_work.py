"""Waiting for a slow job, and a daily deal that is chosen ahead."""

import json

from bot.runtime import jobs
from tests import daily
from tests.journeys.test_house_rules import set_for_server

HOUR = 3600


def hands(world, table):
    column = "hands" if table == "daily_deals" else "deal"
    stored = [each for (each,) in world.sql(f"SELECT {column} FROM {table}")]
    return stored if table == "daily_deals" else ["/".join(json.loads(each)["hands"]) for each in stored]


def count_workers(monkeypatch, start=jobs._start_worker):
    started = []
    monkeypatch.setattr(jobs, "_start_worker", lambda: started.append(1) or start())
    return started


async def test_the_next_daily_deal_is_ready_before_midnight_and_across_a_restart(world, monkeypatch):
    ann, world.seed_step = world.person("Ann", manage_guild=True), 1
    await ann.command("daily")
    await daily.wait_until(world, "2026-01-01 23:30")
    [spare] = hands(world, "daily_spares")
    started = count_workers(monkeypatch)
    await world.simulator.restart()
    await world.wait(HOUR)
    await daily.begin(ann)
    assert (hands(world, "daily_deals")[1], started, len(ann.hand)) == (spare, [], 13)

    await daily.wait_until(world, "2026-01-02 23:30")
    assert hands(world, "daily_spares") != [spare]
    await set_for_server(ann, "Rules", "Taiwan")
    await world.wait(HOUR)
    await ann.command("daily")
    assert "taiwan" in world.sql("SELECT rules FROM daily_deals ORDER BY day")[2][0]


async def test_a_choice_that_fails_is_not_tried_again_by_everyone(world, monkeypatch, logged_errors):
    def no_process():
        raise OSError

    started = count_workers(monkeypatch, no_process)
    for name in ("Ann", "Bob", "Cat"):
        await (person := world.person(name)).command("daily")
        assert "couldn't be chosen" in person.told
    assert (len(started), len(logged_errors())) == (1, 1)
    monkeypatch.undo()
    await world.wait(61)
    await person.command("daily")
    assert "It can be won" in person.told
