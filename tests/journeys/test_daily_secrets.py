"""Nobody sees the daily deal before their try or the day is over, and nobody gets a second try."""

import json
from dataclasses import fields
from datetime import date
from itertools import product
from typing import get_args, get_type_hints

import pytest

from bot.demo.script import cards_in
from bot.features.daily.actions import Today
from bot.features.lesson.actions import Learn
from bot.features.practice.actions import NewPractice, Practise
from bot.features.puzzle.actions import OpenPuzzle
from bot.features.review.feature import Review
from bot.hosting.records import export_deals
from bot.ui.actions.playing import AcceptAutoPass, PlayMove, ToggleCard
from bot.ui.actions.seating import LeaveForGood
from bot.ui.controls import CONTROLS
from bot.ui.handlers import ButtonMenu
from bot.ui.pages.forgetting import Forget
from bot.ui.pages.guides import RulesPage, ShowRules
from engine.cards import parse_cards
from tests.archive import record
from tests.daily import (
    HOUR,
    begin,
    board,
    forge,
    front_page,
    give_up,
    moves_of,
    net_of,
    next_choice,
    play_as_expert,
    table_of,
    wait_until,
)
from tests.journeys.test_data import everything, forget, on_disk
from tests.night import join_next
from tests.world import labels, text


@pytest.fixture(autouse=True)
def fresh_seeds(world):
    world.seed_step = 1


def secrets(world):
    [(seed,)] = world.sql("SELECT seed FROM daily_deals")
    return [seed.hex(), "table.jpg", "deal-"]  # A picture or a download could show anything.


def every_button(table_id):
    """Each that the bot has, with that table's id wherever a number goes, and with each flag both ways."""
    samples = {int: [table_id], bool: [False, True], str: [""], date: [date(2026, 1, 1)]}
    for control in CONTROLS.values():
        if control is not ButtonMenu and control.__module__.startswith("bot."):
            hints = get_type_hints(control)
            values = [
                samples.get(hints[f.name]) or get_args(hints[f.name]) or hints[f.name]
                for f in fields(control)
            ]
            yield from (control(*chosen) for chosen in list(product(*values))[:4])


async def try_every_button(person, table_id, but=()):
    """But none that deals other cards. Returns all that they were sent."""
    sent, deal_other_cards = "", (Learn, Practise, NewPractice, OpenPuzzle)
    for control in every_button(table_id):
        if not isinstance(control, (Forget, ToggleCard, PlayMove, *deal_other_cards, *but)):
            page = (await person.command("help")).response
            sent += await forge(person, control.custom_id, on=page)
            if person.world.simulator.bot.tables.in_channel(person.channel.id):
                await person.command("end")
    return sent


@pytest.mark.slow
async def test_no_button_shows_anything_to_someone_who_has_not_begun(world):
    ann, bob, spy = world.person("Ann"), world.person("Bob"), world.person("Spy", administrator=True)
    await begin(ann)
    await play_as_expert(ann)
    await begin(bob)
    await play_as_expert(bob, turns=2)
    await next_choice(bob)
    bobs_moves = moves_of(bob)

    for table_id in (table_of(ann), table_of(bob), 0):
        sent = await try_every_button(spy, table_id, but=[Today, ShowRules, RulesPage])
        assert cards_in(sent) == []
        assert [secret for secret in secrets(world) if secret in sent] == []
    assert "once the day is over" in sent
    await spy.command("end")
    assert (moves_of(bob), net_of(bob)) == (bobs_moves, None)


async def test_no_button_gives_a_player_a_hint_an_undo_the_seed_or_another_try(world):
    ann = world.person("Ann")
    await begin(ann)
    dealt = set(ann.hand)
    await play_as_expert(ann, turns=2)
    await next_choice(ann)
    made = moves_of(ann)
    seen = dealt | {card for _, move in made if move != "pass" for card in parse_cards(move)}
    with_examples = [ShowRules, RulesPage]

    sent = await try_every_button(ann, table_of(ann), but=[*with_examples, LeaveForGood, AcceptAutoPass])
    assert set(cards_in(sent)) <= seen
    assert (moves_of(ann), world.sql("SELECT * FROM seats WHERE hinted")) == (made, [])

    await ann.command("daily")
    await give_up(ann)
    sent += await try_every_button(ann, table_of(ann), but=[*with_examples, Review])
    own_move = [seat for seat, _move in made].index(0)
    again = await forge(ann, f"TryFromHere:{table_of(ann)}:{own_move}:0", on=ann.private[-1])
    assert "no record of that deal" in again
    assert [secret for secret in secrets(world) if secret in sent] == []
    [(hands,)] = world.sql("SELECT hands FROM daily_deals")
    assert world.sql("SELECT table_id FROM deals WHERE hands = ?", hands) == [(table_of(ann),)]


async def test_history_statistics_and_both_exports_leave_it_out_but_a_finisher_has_a_review(world, tmp_path):
    ann, admin = world.person("Ann"), world.person("Admin", manage_guild=True)
    await record(world, [admin], [1])
    await begin(ann)
    await world.finish([ann])
    await ann.tap("Review", on=ann.private[-1])
    await world.wait(1)
    assert "Your review" in ann.told
    await ann.tap("Mistakes", on=ann.private[-1])
    assert labels(ann.private[-1]) == ["‹", "›"]

    history = (await admin.command("history")).response
    assert len(world.options(history)) == 1
    await ann.command("stats")
    assert "Ann" not in text((await ann.command("leaderboard")).response)
    await admin.command("export", "bigtwo-admin")
    await world.wait(1)
    assert export_deals(world.path, tmp_path, None) == 1
    for exported in (world.files(admin.private[-1])["deals.json"], (tmp_path / "deals.json").read_bytes()):
        assert [deal["seats"][0]["name"] for deal in json.loads(exported)] == ["Admin"]


async def test_each_server_has_its_own_deal_and_two_taps_at_once_make_one_try(world):
    ann = world.person("Ann")
    elsewhere = ann.at(world.env.create_guild().create_text_channel("cards"))
    elsewhere.actor = elsewhere.channel.guild.add_member(ann.actor.user)
    page = await front_page(ann)
    for fire in [ann.aim("Play today's deal", on=page) for _ in range(2)]:
        fire()
    await world.wait(1)
    await begin(elsewhere)
    assert len(ann.hand) == len(elsewhere.hand) == 13
    assert ann.hand != elsewhere.hand
    assert world.sql("SELECT count(*), count(DISTINCT guild_id) FROM tables") == [(2, 2)]


@pytest.mark.parametrize("finished", [False, True])
async def test_forget_me_leaves_only_a_marker_which_bars_a_second_try_until_the_day_ends(world, finished):
    zed, bob = world.person("Zebedee"), world.person("Bob")
    await begin(zed)
    if finished:
        await give_up(zed)
    await forget(zed)
    await world.simulator.restart()

    assert (str(zed.id) in str(everything(world)), b"Zebedee" in on_disk(world)) == (False, False)
    assert "Nobody has a result" in text(await board(bob))
    page = await front_page(zed)
    assert "You have had your try today" in text(page)
    assert cards_in(await forge(zed, "Today:True", on=page)) == []
    assert (str(zed.id) in str(everything(world)), len(everything(world)["daily_markers"])) == (False, 1)

    await wait_until(world, "2026-01-02 00:01")
    assert everything(world)["daily_markers"] == []
    await begin(zed)
    assert len(zed.hand) == 13


async def test_a_servers_dailies_markers_and_groups_go_with_the_rest_of_its_data(world):
    ann, eve, zed = world.person("Ann", manage_guild=True), world.person("Eve"), world.person("Zed")
    await ann.command("daily", "bigtwo-admin", time_zone="Asia/Taipei")
    for person in (ann, zed):
        await begin(person)
    await forget(zed)
    await ann.command("learn")
    await world.deal([world.person("Bob"), world.person("Cat")])
    await join_next(world, eve)
    assert all(everything(world)[table] for table in ("daily_tries", "daily_markers", "table_groups"))
    guild = world.env.backend.guilds.pop(world.guild.id)
    world.env.backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await world.wait(1)
    world.sql("UPDATE servers SET removed_at = removed_at - ?", 30 * 24 * HOUR)
    await world.wait(HOUR)
    left = everything(world)
    assert [id_ for id_ in (guild.id, ann.id, eve.id) if str(id_) in str(left)] == []
    assert left["table_groups"] == []
    await world.wait(16 * HOUR)  # The end of the day, which must bring nothing back.
    assert str(guild.id) not in str(everything(world))
