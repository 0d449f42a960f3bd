"""Playing for places: the deal goes on after a hand is empty."""

import json
from functools import partial

import pytest

from bot.demo.script import cards_in
from bot.tables.games.bigtwo import encode_move
from bot.ui.actions.playing import PassTurn, PlayMove, QueuePass
from engine import GameController, Rules, strategy
from tests.browser import needs_chromium
from tests.journeys.test_heights import HAND, PAGE, RESULT, TABLE, press, seat
from tests.journeys.test_history import alt_text
from tests.journeys.test_page_heights import open_page
from tests.journeys.test_strikes import rebuilt, totals
from tests.journeys.test_switches import check_any_scores, set_switches
from tests.reviews import page_id
from tests.world import labels, text

PLACES = Rules.preset("classic", scoring="places")


def played(seed):
    game = GameController.deal(PLACES, seed=seed)
    game.play([strategy("normal")] * 4)
    return game


SEED = next(seed for seed in range(999) if played(seed).view().out == (1, 3, 0))


def table_of(world):
    return world.simulator.bot.tables.in_channel(world.channel.id)


async def deal(world, people=4, **switches):
    world.seed = SEED
    people = await world.lobby(people)
    await set_switches(people[0], scoring="places", **switches)
    await press(people[0], "StartDeal:")
    return people


async def play_until(world, people, out):
    """As `played` does, until that many have gone out."""
    for _ in range(200):
        table = table_of(world)
        if len(table.position.view().out) >= out:
            return await world.wait(1)
        for number in table.people_to_act:
            move = encode_move(strategy("normal").choose(table.position.view(number)))
            control = f"PlayMove:{table.id}:{table.turn_token}:{move}"
            world.simulator.aim_click(people[number].actor, people[number].panel, control)()
        await world.wait(1)
    raise AssertionError("nobody went out")


async def test_a_deal_from_the_first_empty_hand_through_a_restart_to_its_records(world):
    ann, bob, cat, dan = people = await deal(world, next_opener="last-winner")
    await play_until(world, people, out=1)
    assert ("🥇 **You went out first**" in bob.told, labels(bob.private[-1])) == (True, ["More"])
    assert "Bob · 🥇 out" in ann.sees
    assert "Bob · 🥇 out" in text(world.table())
    assert not any("Bob" in notice for notice in world.notices())
    assert world.sql("SELECT * FROM results") == []

    await world.simulator.restart()
    for person in people:
        await person.command("hand")
    assert "You went out first" in bob.told
    await play_until(world, people, out=2)
    assert "🥈 **You went out second**" in dan.told
    await play_until(world, people, out=3)

    results = world.sql("SELECT penalty, won, par, rating_change FROM results ORDER BY seat")
    assert [result[:2] for result in results] == [(2, 0), (0, 1), (3, 0), (1, 0)]
    over_par = [(net - par, change) for net, (*_, par, change) in zip((-2, 6, -3, -1), results, strict=True)]
    changes = [change for _, change in sorted(over_par)]
    assert (changes, changes[0] < 0 < changes[-1]) == (sorted(changes), True)
    assert ("Bob wins" in text(world.table()), "Bob wins" in alt_text(world.table())) == (True, True)
    assert totals(world) == rebuilt(world)

    details, game = await cat.details(), played(SEED)
    last_plays = {move.seat: move.play for move in game.history if move.play}
    went_out = [tuple(cards_in(line)) for line in details.splitlines() if "Went out" in line]
    assert went_out == [last_plays[number].cards for number in (1, 3, 0)]
    assert ("Last, with" in details, "each" in details, "**+6**" in details) == (True, False, True)

    table_id = table_of(world).id
    replay = await open_page(cat, f"Replay:{table_id}:False:0:999::")
    assert "Bob wins" in text(replay)
    assert "**Ann**\n-# penalty **2**" in text(replay)
    assert "🥈 out" in text(await open_page(cat, f"Replay:{table_id}:False:0:{len(game.history) - 1}::"))
    await cat.tap("Download", on=cat.private[-1])
    [record] = map(json.loads, world.files(cat.private[-1]).values())
    assert [(each["net"], each["won"]) for each in record["seats"]] == [(-2, 0), (6, 1), (-3, 0), (-1, 0)]
    [(own_last,)] = world.sql("SELECT max(number) FROM moves WHERE seat = 2 AND cause = 'player'")
    review = await open_page(cat, page_id(table_id, own_last))
    assert ("Bob · 🥇 out" in text(review), bool(world.files(review))) == (True, True)

    for person in people:
        await person.command("hand")
        await person.tap("Play again")
    assert "Play anything you like" in bob.sees


async def test_someone_who_is_out_has_no_move_and_no_clock_and_may_leave(world):
    _ann, bob, *_ = people = await deal(world)
    await play_until(world, people, out=1)
    for control in (
        partial(PlayMove, move="pass"),
        PassTurn,
        QueuePass,
    ):  # As from a copy of the hand that is out of date.
        table = table_of(world)
        world.simulator.aim_click(bob.actor, bob.private[-1], control(table.id, table.turn_token).custom_id)()
        await world.wait(1)
        assert "You have played all of your cards" in bob.told
    await bob.command("play", cards="pass")
    assert "You have played all of your cards" in bob.told
    made = len(world.moves())
    await world.wait(3 * 61)
    assert {mover for mover, _, _ in world.moves()[made:]} == {0, 2, 3}
    assert bob.id not in world.pings_sent()

    await bob.leave()
    assert "keep your place" in bob.told
    await world.wait(1)
    assert "Bob · 🥇 out\n" in text(world.table())
    await world.wait(3600)
    assert world.sql("SELECT user_id FROM results WHERE won") == [(bob.id,)]
    check_any_scores(world)


async def test_computers_and_stand_ins_play_on_after_the_last_person_is_out(world):
    ann, bob = people = await deal(world, 2)
    await ann.leave()
    await play_until(world, people, out=1)
    assert "You went out first" in bob.told
    await world.wait(60)
    assert ("Bob wins" in bob.sees, labels(bob.panel)[0]) == (True, "Play again")
    check_any_scores(world)


async def test_a_queued_pass_ends_with_the_round_that_someone_went_out_in(world):
    ann, _bob, cat, dan = people = await deal(world)
    await play_until(world, people, out=1)
    for person in (ann, dan):
        await person.tap("Queue pass")
    assert table_of(world).position.view().played_by == 1
    await cat.tap("Pass")
    await world.wait(2)
    assert "Play anything you like" in cat.sees
    await cat.choose(cat.options()[0])
    await cat.tap("Play")
    await world.wait(5)
    assert "Your turn" in dan.sees


async def test_practice_goes_by_a_hosts_switches_and_a_last_play_can_be_undone(world):
    world.seed = next(seed for seed in range(999) if played(seed).winner == 0)
    [ann] = await world.lobby(1)
    await set_switches(ann, scoring="places")
    await ann.command("end")
    await ann.command("practice")
    for _ in range(200):
        [table] = world.simulator.bot.tables
        if table.is_out(ann.id):
            break
        if table.people_to_act:
            await ann.command("play", cards=table.position.computer_move(0, "normal"))
        else:
            await world.wait(1)
    await ann.command("hand")
    assert "You went out first" in ann.sees
    await ann.tap("Undo")
    assert ann.hand


@needs_chromium
@pytest.mark.parametrize("locale", ["en-US", "zh-TW"])
async def test_the_screens_fit_a_phone(world, browser, locale):
    ann, bob, *_ = people = seat(world, locale)
    world.seed = SEED
    await ann.command("start")
    for person in people[1:]:
        await press(person, "Join", on=world.table())
    await set_switches(ann, scoring="places")
    await press(ann, "StartDeal:")
    await play_until(world, people, out=2)
    for person in (ann, bob):
        heights = await browser.heights(person, f"places-{person.id == bob.id}-{locale}")
        assert (heights[world.table().id] <= TABLE, heights[person.private[-1].id] <= HAND) == (True, True), (
            heights
        )
    await play_until(world, people, out=3)
    assert (await browser.heights(ann, f"places-result-{locale}"))[world.table().id] <= RESULT
    pages = [(await press(bob, "ShowDetails:")).response]
    pages.append(await open_page(bob, f"Replay:{table_of(world).id}:False:0:999::"))
    heights = await browser.heights(bob, f"places-pages-{locale}")
    assert max(heights[page.id] for page in pages) <= PAGE
