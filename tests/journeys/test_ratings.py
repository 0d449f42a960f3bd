"""Ratings, and the statistics that go with them."""

import re
from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from bot.features.standings.totals import TOTALS, rebuild
from bot.tables.games.bigtwo import encode_rules
from engine import Rules, par
from engine.bigtwo.rules import SWITCHES
from engine.cards import parse_cards
from engine.luck import spread
from tests.archive import played_table, record, store
from tests.standings import forget
from tests.world import http_error, text


def ratings(world):
    return dict(
        world.sql("SELECT name, rating FROM standings JOIN people USING (guild_id, user_id) WHERE season")
    )


async def test_par_and_each_change_are_shown_once_the_deal_is_over(world):
    people = await world.deal(3)
    assert "par" not in await people[0].details()
    assert world.sql("SELECT * FROM results") == []
    await world.skip_to_result(people)

    [(hands,)] = world.sql("SELECT hands FROM deals")
    pars = par(Rules(), map(parse_cards, hands.split("/")))
    assert [each for (each,) in world.sql("SELECT par FROM results")] == pytest.approx(pars, abs=0.006)
    details = (await people[0].details()).replace("−", "-")
    assert sorted(map(float, re.findall(r"par (\S+)", details))) == pytest.approx(sorted(pars), abs=0.06)
    shown = sorted(re.findall(r"Rating (\d+) \((.\d+)\)", details))
    assert shown == [(str(rating), f"{rating - 1500:+}") for rating in sorted(ratings(world).values())]

    before = text(world.table())
    await world.simulator.restart()
    await world.wait(2)
    assert text(world.table()) == before


async def test_fifty_wins_against_computers_change_nothing_and_servers_are_apart(world):
    ann, bob = world.person("Ann"), world.person("Bob")
    await record(world, [ann, bob], [5, 0])
    before = ratings(world)
    assert before["Bob"] > 1500 > before["Ann"]

    await record(world, [ann], *[[0]] * 50)
    assert ratings(world) == before

    elsewhere = world.env.create_guild().create_text_channel("cards")
    await record(world, [ann.at(elsewhere), bob.at(elsewhere)], [0, 5])
    assert sorted(world.sql("SELECT rating FROM standings WHERE season")) == sorted(
        [(r,) for r in before.values()] * 2
    )


async def rating_after(world, *deals, **options):
    """In a server of their own, each deal against someone new."""
    channel = world.env.create_guild().create_text_channel("cards")
    person = world.person("Ann").at(channel)
    for penalties in deals:
        await record(world, [person, world.person("Other").at(channel)], penalties, **options)
    return world.sql("SELECT rating FROM standings WHERE (user_id, season) = (?, 1)", person.id)[0][0]


async def test_the_same_result_is_worth_more_from_worse_cards_and_against_stronger_computers(world):
    deals = [[0, 5]] * 5
    plain = await rating_after(world, *deals)
    assert await rating_after(world, *deals, pars=(-6, 2, 2, 2)) > plain > 1500
    assert await rating_after(world, *deals, pars=(12, -4, -4, -4)) < 1500
    assert (
        await rating_after(world, *deals, level="expert")
        > plain
        > await rating_after(world, *deals, level="easy")
    )


async def test_one_deal_can_do_only_so_much(world):
    assert (
        1500
        < await rating_after(world, [0, 999], size=2)
        == await rating_after(world, [0, 39], size=2)
        < 1510
    )


async def test_a_win_over_someone_stronger_is_worth_more(world):
    strong, weak, ann, bob = map(world.person, ["Strong", "Weak", "Ann", "Bob"])
    await record(world, [strong, weak], *[[0, 9]] * 40, size=2)
    for _ in range(5):
        await record(world, [ann, strong], [0, 1], size=2)
        await record(world, [bob, weak], [0, 1], size=2)
    assert ratings(world)["Ann"] > ratings(world)["Bob"]


async def test_every_scoring_is_on_one_scale(world):
    """A usual win under one moves a rating as far as a usual win under another."""
    moved = []
    for scoring in SWITCHES["scoring"]:
        ann, rules = world.person(scoring), Rules(scoring=scoring)
        for _ in range(20):
            lost = [0, round(100 * spread(rules, 2))]
            table = played_table(world.guild.id, [ann, world.person("Other")], lost, size=2)
            gain = lost[1] - 0.3 * spread(rules, 2)
            results = [
                result._replace(par=p) for result, p in zip(table.deal.results, (gain, -gain), strict=True)
            ]
            deal = replace(table.deal, rules=encode_rules(rules), results=tuple(results))
            await store(world.simulator.database, [replace(table, deal=deal)])
        moved.append(ratings(world)[scoring])
    assert min(moved) == max(moved) > 1520


async def test_a_rebuild_agrees_across_seasons_duels_and_someone_forgotten(world):
    people, chance = [world.person(f"P{n}", manage_guild=True) for n in range(6)], Random(1)
    await world.deal(people[4:])  # It opens first and finishes last.
    await people[0].at(world.guild.create_text_channel("duel")).command("duel")
    for season in range(3):
        for _ in range(20):
            seated = chance.sample(people, chance.randint(1, 4))
            penalties = [0, *chance.choices([1, 2, 39], k=len(seated) - 1)]
            await record(world, seated, penalties, level=chance.choice(["easy", "normal"]))
        await people[0].command("season", "bigtwo-admin")
        await people[0].tap("End the season", on=people[0].private[-1])
        if season < 2:
            await forget(people[season + 1])
        await world.wait(60)
    await world.wait(3600)

    def stored():
        return {table: set(world.sql(f"SELECT * FROM {table}")) for table in (*TOTALS, "results")}

    before = stored()
    world.sql("UPDATE careers SET par = 9")
    world.sql("UPDATE results SET rating = NULL, total = NULL")
    assert await world.simulator.database.transact(rebuild) == 62
    assert stored() == before


async def test_statistics(world):
    ann, bob, cat = (world.person(name) for name in ("Ann", "Bob", "Cat"))
    await record(world, [ann, bob], [0, 2], [0, 1], [0, 39], [39, 0], [4, 4])
    await record(world, [ann, cat], [5, 0], [0, 3], pars=(3.5, -3.5, 0, 0))

    answer = (await bob.command("stats", member=ann.actor)).response

    assert answer.ephemeral
    lines = text(answer).splitlines()
    assert lines[:3] == ["### Ann", "**7 deals** · 4 wins (57%)", "Penalty: **6.9 a deal** · total 48"]
    assert lines[4:8] == [
        f"Rating: **{ratings(world)['Ann']}**",
        "Lucky cards: par **+1.0** a deal",
        "Streak: won the last 1",
        "-# Longest: won 3, lost 3",
    ]
    assert Image.open(BytesIO(world.files(answer)["form.png"])).size == (720, 420)
    first_page = text(answer)
    await bob.tap("More", on=answer)
    assert text(answer).splitlines() == [
        "### Ann",
        "Caught with a full hand 1 time",
        "### Frequent opponents",
        "**Bob** · 5 deals",
        "-# ahead 3 · behind 1 · level 1",
        "**Cat** · 2 deals",
        "-# ahead 1 · behind 1 · level 0",
    ]
    await bob.tap("Back", on=answer)
    assert text(answer) == first_page


async def test_opponents_with_like_names_are_told_apart(world):
    ann, *others = [world.person(f"Harbour Tigers {name}") for name in ("Ann", "Bob", "Cat")]
    await record(world, [ann, *others], [0, 1, 2])
    world.set_bot_permissions(attach_files=False)
    answer = (await ann.command("stats")).response
    await ann.tap("More", on=answer)
    assert re.findall(r"Ann|Bob|Cat", text(answer)) == ["Ann", "Bob", "Cat"]


async def test_statistics_without_a_deal_or_without_a_chart(world):
    ann = world.person("Ann")
    await ann.command("stats")
    assert "No deal of Big Two finished at a table here yet" in ann.told

    async def refuse_uploads(call):
        if call.body.get("attachments"):
            raise http_error(403, 50013)

    world.before_call = refuse_uploads
    await record(world, [ann], [3])
    answer = (await ann.command("stats")).response
    assert ("Latest 1 deal: 3.0 a deal" in text(answer), world.files(answer)) == (True, {})
