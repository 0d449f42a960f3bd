"""A feature needs only its own files and a line in the list, and the core needs no feature."""

import pytest

from tests.journeys.test_data import everything, forget
from tests.stored import FEATURES
from tests.tiny_feature import WarmUp
from tests.world import World, check_scores, labels


@pytest.fixture
async def world(tmp_path):
    async with World.running(tmp_path / "bigtwo.sqlite3", [*FEATURES, WarmUp()]) as world:
        yield world


async def test_it_adds_a_command_a_button_a_mode_and_data_that_outlive_a_restart_but_not_forget_me(world):
    ann, bob = world.person("Ann"), world.person("Bob")
    await ann.command("warm-up", motto="Allez")
    await bob.command("warm-up")
    for person in (ann, bob):
        await person.tap("Cheer")
    assert (ann.told, bob.told) == ("-# Warm-up\nAllez! (3)", "-# Warm-up\nGo! (3)")

    await world.simulator.restart()
    await ann.tap("Cheer", scrolling=True)
    assert ann.told == "-# Warm-up\nAllez! (6)"
    await ann.command("hand")
    await world.skip_to_result([ann])
    assert ann.told == "-# Warm-up\nWarmed up."
    assert (world.public(), world.sql("SELECT * FROM standings")) == ([], [])

    await forget(ann)
    assert (str(ann.id) in everything(world), "Allez" in everything(world)) == (False, False)
    assert world.sql("SELECT user_id FROM cheers") == [(bob.id,)]


async def test_it_is_in_the_help_and_goes_with_its_server(world):
    ann = world.person("Ann")
    await ann.command("warm-up")
    await ann.tap("Cheer")
    page = (await ann.command("help")).response
    await ann.tap("More", on=page)
    assert "</bigtwo warm-up:" in ann.told

    world.sql("UPDATE servers SET removed_at = 1")
    await world.simulator.bot_runs(lambda: world.simulator.bot._privacy.keep_only([]))
    assert world.sql("SELECT * FROM cheers") == []


async def test_the_core_plays_with_no_feature_at_all(tmp_path):
    async with World.running(tmp_path / "bare.sqlite3", []) as world:
        people = await world.deal(2)
        await world.finish(people)
        assert (check_scores(world), labels(people[1].panel)) == (1, ["Play again", "Details"])
