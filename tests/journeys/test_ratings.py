"""Ratings, and the statistics that go with them."""

import re
from io import BytesIO
from random import Random

from openskill.models import PlackettLuce
from PIL import Image

from bot.features.standings.totals import TOTALS, rebuild
from tests.archive import record
from tests.world import http_error, text


def ratings(world):
    return dict(world.sql("SELECT name, rating FROM careers JOIN people USING (guild_id, user_id)"))


async def test_the_result_shows_each_change_as_openskill_has_it(world):
    people = await world.deal(3)
    await world.skip_to_result(people)

    penalties = [penalty for (penalty,) in world.sql("SELECT penalty FROM results WHERE seat < 3")]
    model = PlackettLuce()
    rated = model.rate([[model.rating()] for _ in people], ranks=penalties)
    expected = [round(1500 + 24 * (player.mu - 25)) for (player,) in rated]
    assert ratings(world) == dict(zip(["Ann", "Bob", "Cat"], expected, strict=True))
    shown = re.findall(r"Rating (\d+) \((.\d+)\)", (await people[0].details()).replace("−", "-"))
    assert shown == [(str(rating), f"{rating - 1500:+}") for rating in sorted(expected, reverse=True)]

    before = text(world.table())
    await world.simulator.restart()
    await world.wait(2)
    assert text(world.table()) == before


async def test_fifty_wins_against_computers_change_nothing_and_servers_are_apart(world):
    ann, bob = world.person("Ann"), world.person("Bob")
    await record(world, [ann, bob], [5, 3])  # A computer won, and Bob came ahead of Ann.
    before = ratings(world)
    assert before["Bob"] > 1500 > before["Ann"]

    await record(world, [ann], *[[0]] * 50)
    assert ratings(world) == before

    elsewhere = world.env.create_guild().create_text_channel("cards")
    await record(world, [ann.at(elsewhere), bob.at(elsewhere)], [3, 5])
    assert sorted(world.sql("SELECT rating FROM careers")) == sorted([(r,) for r in before.values()] * 2)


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
        if season == 1:
            await people[1].command("forget-me")
            await people[1].tap("Forget me", on=people[1].private[-1])
    await world.wait(3600)

    def stored():
        return {table: world.sql(f"SELECT * FROM {table}") for table in (*TOTALS, "results")}

    before = stored()
    world.sql("UPDATE careers SET mu = 0")
    world.sql("UPDATE results SET rating = NULL, total = NULL")
    assert await world.simulator.database.transact(rebuild) == 62
    assert stored() == before


async def test_statistics(world):
    ann, bob, cat = (world.person(name) for name in ("Ann", "Bob", "Cat"))
    await record(world, [ann, bob], [0, 2], [0, 1], [0, 39], [39, 0], [4, 4])
    await record(world, [ann, cat], [5, 0], [0, 3])

    answer = (await bob.command("stats", member=ann.actor)).response

    assert answer.ephemeral
    lines = text(answer).splitlines()
    assert lines[:3] == ["### Ann", "**7 deals** · 4 wins (57%)", "Penalty: **6.9 a deal** · total 48"]
    assert lines[4:8] == [
        f"Rating: **{ratings(world)['Ann']}**",
        "Streak: won the last 1",
        "-# Longest: won 3, lost 3",
        "Caught with a full hand 1 time",
    ]
    assert Image.open(BytesIO(world.files(answer)["form.png"])).size == (720, 420)
    first_page = text(answer)
    await bob.tap("More", on=answer)
    assert text(answer).splitlines() == [
        "### Ann",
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
    assert "No deal of Big Two finished here yet" in ann.told

    async def refuse_uploads(call):
        if call.body.get("attachments"):
            raise http_error(403, 50013)

    world.before_call = refuse_uploads
    await record(world, [ann], [3])
    answer = (await ann.command("stats")).response
    assert ("Latest 1 deal: 3.0 a deal" in text(answer), world.files(answer)) == (True, {})
