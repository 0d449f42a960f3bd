"""A bug of ours is logged with its traceback, costs one action, and never stalls a table."""

import traceback
from importlib import resources
from itertools import count
from pkgutil import resolve_name

import pytest

from bot.tables.core import Service
from bot.tables.games.bigtwo import decode_rules
from engine import Rules
from engine.computers.expert.player import trained_network
from tests.world import check_scores, labels, text


class Bug(Exception):
    pass


def broken(real, times=None, error=Bug):
    """`real`, with a bug in its first few calls, or in all."""
    calls = count(1)

    def with_a_bug(*arguments, **options):
        if times is None or next(calls) <= times:
            raise error
        return real(*arguments, **options)

    return with_a_bug


@pytest.fixture
def plant(monkeypatch):
    return lambda name, **how: monkeypatch.setattr(name, broken(resolve_name(name), **how))


def causes(errors):
    return {record.exc_info[0] for record in errors if record.exc_info[2]} if errors else None


POSITION = "bot.tables.games.bigtwo.BigTwoPosition"
SCREENS = "bot.ui.games.bigtwo.screens.BigTwoScreens"
WATCHERS = 9
STEPS_OF_A_TURN = {
    "making the move": "bot.tables.steps.moves.person_moves",
    "thinking": f"{POSITION}.polite_move",
    "taking a computer's move": "bot.tables.thinking.accept_thought",
    "a timeout": "bot.tables.steps.moves.time_passes",
    "the hand": f"{SCREENS}.hand",
    "the table": f"{SCREENS}.table_text",
    "the result": f"{SCREENS}.score_text",
    "announcements": f"{SCREENS}.announcements",
    "a ping": "bot.ui.screens.ping_notices.my_hand_button",
    "a refusal": f"{SCREENS}.refusal_text",
    "the table's picture": "bot.render.bigtwo.pictures.table_picture",
    "the result's picture": "bot.render.bigtwo.pictures.result_picture",
    **{f"watcher {number}": number for number in range(WATCHERS)},
}


@pytest.mark.parametrize("step", STEPS_OF_A_TURN)
async def test_a_bug_at_each_step_of_a_turn(world, plant, logged_errors, step):
    ann, bob = await world.deal(2)
    await ann.tap("3♦")
    watchers = world.simulator.bot.tables._watchers
    at_work = [n for n, watcher in enumerate(watchers) if watcher.__func__ is not Service.watch]
    assert len(at_work) == WATCHERS, "each has a case"
    if isinstance(place := STEPS_OF_A_TURN[step], int):
        watchers[at_work[place]] = broken(watchers[at_work[place]], times=1)
    else:
        plant(place, times=1)

    await ann.tap("Play")
    await world.wait(70)
    for person in (ann, bob):
        await person.command("hand")
        await person.tap("Clear", "Play")  # Refused.
    for person in (ann, bob) * 2:
        await person.take_turn()
        await world.wait(2)
    await world.skip_to_result([ann, bob])

    assert causes(logged_errors()) == {Bug}
    assert (check_scores(world), "🏆" in text(world.table())) == (1, True)


@pytest.mark.parametrize(("times", "logged", "gives_up"), [(1, 1, False), (None, 2, True)])
async def test_a_computer_tries_again_and_then_makes_the_timeouts_move(
    world, plant, logged_errors, times, logged, gives_up
):
    [ann] = await world.deal(1)
    plant(f"{POSITION}.computer_move", times=times)
    await ann.tap("3♦", "Play")
    await world.wait(1)
    [_, (seat, move, cause)] = world.moves()
    assert (seat, cause, move == "pass") == (1, "computer", gives_up)
    assert len(logged_errors()) == logged


async def test_the_other_watchers_hear_of_a_timers_move(world, logged_errors):
    _, bob = await world.deal(2)
    world.simulator.bot.tables._watchers.insert(0, broken(None))
    await world.wait(60)
    assert "Your turn" in bob.sees
    assert causes(logged_errors()) == {Bug}


async def test_with_every_screen_broken_a_deal_is_finished_by_typing(world, plant, logged_errors):
    [ann] = await world.deal(1)
    cards = ann.hand
    for part in ("hand", "table_text", "score_text"):
        plant(f"{SCREENS}.{part}")
    await ann.command("hand")
    assert all(str(card) in ann.told for card in cards)
    while not check_scores(world):
        if offered := await ann.suggestions(""):
            await ann.command("play", cards=offered[0]["value"])
        await world.wait(1)
    await world.wait(2)
    assert ("wins" in text(world.table()), "Play again" in labels(world.table())) == (True, True)
    assert causes(logged_errors()) == {Bug}


async def test_a_result_that_cannot_be_painted_comes_in_text(world, plant, logged_errors):
    plant("bot.render.bigtwo.pictures.result_picture")
    await world.finish(await world.deal(1))
    assert ("wins" in text(world.table()), world.table().attachments) == (True, [])
    assert causes(logged_errors()) == {Bug}


@pytest.mark.parametrize("channel_is_wanted", [False, True])
async def test_a_mended_bot_resumes_the_deals_that_a_bug_kept_from_replaying(
    world, plant, monkeypatch, logged_errors, channel_is_wanted
):
    [ann] = await world.deal(1)
    await ann.tap("3♦", "Play")
    plant("bot.tables.games.bigtwo.BigTwo.replay", times=1, error=AttributeError)
    await world.simulator.restart()
    assert causes(logged_errors()) == {AttributeError}
    if channel_is_wanted:
        await world.lobby([world.person("Bob")])
        assert "Join" in labels(world.table())

    await world.simulator.restart()
    await ann.tap("Clear")
    await world.finish([ann])
    assert check_scores(world) == 1


async def test_a_hint_with_no_weights_is_our_error_and_marks_nobody(
    world, monkeypatch, tmp_path, logged_errors
):
    [ann] = await world.deal(1)
    trained_network.cache_clear()
    monkeypatch.setattr(resources, "files", lambda _package: tmp_path)
    await ann.tap("Hint")
    assert "Something went wrong on my side" in ann.sees
    assert world.sql("SELECT sum(hinted) FROM seats") == [(0,)]
    assert causes(logged_errors()) == {FileNotFoundError}


async def test_a_job_that_fails_in_its_worker_logs_the_workers_traceback(world, logged_errors):
    [ann] = await world.deal(1)
    await ann.tap("3♦", "Play")
    await ann.leave()
    await world.wait(2)
    world.sql("UPDATE moves SET move = '3d 3d' WHERE number = 0")
    await ann.tap("Review", on=world.table())
    assert "Something went wrong on my side" in ann.told
    [error] = logged_errors()
    logged = "".join(traceback.format_exception(error.exc_info[1]))
    assert ("in findings" in logged, "3♦" in logged) == (True, False)


async def test_a_switch_that_a_deal_predates_has_its_old_behaviour(world):
    ann = world.person("Ann")
    await ann.command("start", rules="taiwan")
    await ann.tap("Deal")
    world.sql("UPDATE deals SET rules = json_remove(rules, '$.triples')")
    [(stored,)] = world.sql("SELECT rules FROM deals")
    assert decode_rules(stored) == Rules.preset("taiwan", triples=True)
    await world.simulator.restart()
    assert world.endings() == [("playing", None)]


async def test_a_new_column_is_harmless_and_a_wrong_statement_is_logged_as_ours(world, logged_errors):
    for table in ("tables", "seats", "people", "deals", "moves", "results", "rivalries", "servers"):
        world.sql(f"ALTER TABLE {table} ADD COLUMN newer")
    ann, _ = people = await world.deal(2)
    await world.finish(people)
    assert (check_scores(world), logged_errors()) == (1, [])

    world.sql("ALTER TABLE tables RENAME COLUMN pauses TO breaks")
    await ann.tap("Play again")
    assert "nothing changed" in ann.sees
    assert [record.getMessage() for record in logged_errors()] == ["A statement of ours is wrong"]
    world.sql("ALTER TABLE tables RENAME COLUMN breaks TO pauses")


@pytest.mark.parametrize("route", ["/channels/", "/webhooks/"])
async def test_an_edit_that_hangs_is_given_up_and_sent_again(world, route):
    async def hang_once(call):
        if call.method == "PATCH" and call.path.startswith(route) and "Bob to play" not in str(call.body):
            world.before_call = None
            await world.sleep(3600)

    ann, bob = await world.deal(2)
    world.before_call = hang_once
    await ann.tap("3♦", "Play")
    await world.wait(10)
    assert world.before_call is None
    assert ("Your turn" in bob.sees, "3♦" in text(world.table())) == (True, True)
