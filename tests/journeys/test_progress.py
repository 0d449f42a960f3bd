"""The page of statistics for playing alone, and the next step after the lesson and a practice."""

from bot.demo.script import buttons_of
from bot.features.lesson.actions import ending_screen
from bot.features.review.findings import Findings
from bot.features.review.store import REVIEWS_KEPT, save_review
from bot.storage.archive import FinishedDeal
from bot.tables.games.bigtwo import BIG_TWO, encode_move
from engine import strategy
from tests import daily
from tests.puzzles import solve
from tests.world import labels, text

PROGRESS_TABLES = ("practice_records", "puzzle_records", "reviews")
GREEN = 3


def private_table(person, mode):
    [table] = [table for table in person.world.simulator.bot.tables if table.mode_name == mode]
    return table


async def finish(person, mode, level="lowest"):
    def move(position, seat):
        return encode_move(strategy(level).choose(position.view(seat)))

    await person.world.play_out(private_table(person, mode), move)


async def review(world, person, table_id, sound):
    finished = FinishedDeal(table_id, world.guild.id, 0, 0, 0, "", (), None)
    await save_review(world.simulator.database, finished, person.id, Findings(10, sound, None, ()))


async def test_someone_who_only_plays_alone_sees_it_all_and_nobody_else_does(world):
    ann, bob = world.person("Ann"), world.person("Bob")
    for _ in range(2):
        await daily.begin(ann)
        await finish(ann, "daily")
        await world.wait(24 * 3600)
    await ann.command("practice")
    await finish(ann, "practice")
    await ann.command("puzzle")
    await solve(ann)
    for table_id, sound in enumerate([5, 7, 8, 10]):
        await review(world, ann, table_id, sound)
    await world.simulator.restart()

    page = (await ann.command("stats")).response
    [(wins,)] = world.sql("SELECT wins FROM practice_records")
    for line in (
        f"Normal: won **{wins} of 1**",
        " of 2**",
        "Streak: 2 days",
        "**1 of 1** solved",
        "Longest: 2 plays",
    ):
        assert line in text(page)
    assert "**90%** in your last 2 reviews\n-# 60% in the 2 before" in text(page)
    assert page.ephemeral
    await ann.tap("At tables", on=page)
    await world.wait(2)
    await ann.tap("Playing alone", on=page)
    assert "Streak: 2 days" in text(page)

    hers = (await bob.command("stats", member=ann.actor)).response
    assert ("Streak" in text(hers), labels(hers)) == (False, [])

    await ann.command("forget-me")
    await ann.tap("Forget me", on=ann.private[-1])
    await review(world, ann, 9, 9)  # One that was still being worked out.
    assert [world.sql(f"SELECT * FROM {table}") for table in PROGRESS_TABLES] == [[], [], []]


async def test_a_practice_with_a_hint_or_an_undo_does_not_count(world):
    ann = world.person("Ann")
    await ann.command("practice")
    await ann.tap("Hint")
    await finish(ann, "practice")
    await ann.tap("Try again")
    await finish(ann, "practice")
    await ann.tap("New deal")
    await ann.take_turn()
    await world.wait(5)
    await ann.tap("Undo")
    await finish(ann, "practice")
    assert world.sql("SELECT * FROM practice_records") == []
    await ann.tap("New deal")
    await finish(ann, "practice")
    assert world.sql("SELECT level, deals FROM practice_records") == [("normal", 1)]


async def test_only_the_latest_reviews_are_kept_and_each_deal_counts_once(world):
    [ann] = await world.lobby(1)
    for table_id in [*range(REVIEWS_KEPT + 5), REVIEWS_KEPT]:
        await review(world, ann, table_id, 5)
    assert world.sql("SELECT min(table_id), count(*) FROM reviews") == [(5, REVIEWS_KEPT)]


async def test_a_server_s_data_goes_with_it(world):
    ann = world.person("Ann")
    await ann.command("practice")
    await finish(ann, "practice")
    await ann.command("puzzle")
    await review(world, ann, 1, 5)
    assert all(world.sql(f"SELECT * FROM {table}") for table in PROGRESS_TABLES)
    world.sql("UPDATE servers SET removed_at = 1")
    await world.simulator.bot_runs(lambda: world.simulator.bot._privacy.keep_only([]))
    assert [world.sql(f"SELECT * FROM {table}") for table in PROGRESS_TABLES] == [[], [], []]


def green(components):
    return [label for label, button in buttons_of(components).items() if button["style"] == GREEN]


async def test_the_next_step_is_a_review_after_a_loss_and_another_deal_after_a_win(world):
    ending = ending_screen(BIG_TWO.presets["classic"])
    assert (green(ending), "Puzzle" in buttons_of(ending)) == (["Practise"], True)
    ann, steps = world.person("Ann"), {}
    world.seed_step = 1
    await ann.command("practice")
    while len(steps) < 2:
        await finish(ann, "practice", "normal")
        steps[private_table(ann, "practice").deal.results[0].won] = green(ann.panel.components)
        await ann.tap("New deal")
    assert steps == {False: ["Review"], True: ["New deal"]}
