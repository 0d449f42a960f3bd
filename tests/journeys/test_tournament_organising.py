"""A tournament's sign-up and its organiser: permissions, options, start times, pauses and removals."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.features.tournament.mode import spot_of
from bot.features.tournament.tournament import Status, TournamentStage
from bot.runtime.clock import HOUR, MINUTE
from tests.journeys.test_house_rules import set_for_server
from tests.night import thread_of
from tests.tournament import Club, rows
from tests.world import http_error, labels, text


def now(world):
    return world.env.now().timestamp()


def roll_call(world):
    return [message for message in world.public() if "I'm here" in labels(message)]


async def set_time(club, *choices):
    await club.organise("Start at a set time")
    for choice in choices:
        await club.organiser.choose(choice, on=club.organiser.private[-1])
    await club.organiser.tap("Set", on=club.organiser.private[-1])
    await club.world.wait(2)


async def test_a_sign_up_needs_an_organiser_and_four_people_and_a_server_has_one(world):
    club = Club(world, 4)
    ann, *others = club.people
    await ann.command("tournament")
    assert ("Manage Events" in ann.told, club.messages) == (True, [])
    await club.organiser.command("tournament")
    assert (labels(club.message), "3 rounds × 3 deals" in club.shown) == (
        ["Join", "Leave", "Start", "Options"],
        True,
    )
    admin = world.person("Admin", manage_guild=True).at(world.guild.create_text_channel("other"))
    await admin.command("tournament")
    assert (f"<#{world.channel.id}>" in admin.told, world.public(admin.channel)) == (True, [])

    for person in [*club.people, ann]:
        await club.tap(person, "Join")
    await club.tap(ann, "Leave")
    await world.wait(5)
    assert "aren't in" in await club.tap(ann, "Leave")
    for label in ("Start", "Options"):
        assert "Manage Events" in await club.tap(others[0], label)
    assert "at least 4" in await club.tap(club.organiser, "Start")
    await club.tap(ann, "Join")
    await club.tap(admin, "Start")
    await world.wait(2)
    assert [table.attending for table in club.tables] == [4]


async def test_it_takes_sixty_four_and_no_more(world):
    club = await Club.signed_up(world, 64)
    assert "full, with 64" in await club.tap(world.person("Extra"), "Join")
    await club.organise("Remove someone")
    assert len(club.organiser.options(club.organiser.private[-1])) == 64


@pytest.mark.parametrize(
    ("permission", "name"),
    [
        ("create_public_threads", "Create Public Threads"),
        ("send_messages_in_threads", "Send Messages in Threads"),
        ("send_messages", "Send Messages"),
    ],
)
async def test_a_missing_permission_is_named_before_anyone_signs_up(world, permission, name):
    club = Club(world, 0)
    world.set_bot_permissions(**{permission: False})
    await club.organiser.command("tournament")
    assert (f"**{name}**" in club.organiser.told, world.sql("SELECT * FROM tournaments")) == (True, [])


async def test_it_is_not_held_in_a_thread(world):
    organiser = Club(world, 0).organiser
    await organiser.command("start", thread=True)
    [table] = world.simulator.bot.tables
    organiser = organiser.at(thread_of(world, table.channel_id))
    await organiser.command("tournament")
    assert "text channel" in organiser.told


async def test_a_round_waits_for_its_threads_and_says_so(world):
    club = await Club.signed_up(world, 4)

    async def refuse(call):
        if call.path.endswith("/threads"):
            raise http_error(403, 50013)

    world.before_call = refuse
    await club.tap(club.organiser, "Start")
    await world.wait(5 * MINUTE)
    assert ("Create Public Threads" in club.shown, club.tables) == (True, [])
    world.before_call = None
    await world.wait(35)
    assert ("⚠️" in club.shown, len(club.tables)) == (False, 1)


async def test_the_options_reach_the_tables_and_the_standings(world):
    options = ("1 round", "2 deals a round", "Rules: Hong Kong", "Turn clock: 30", "Ranked by net")
    club = await Club.playing(world, 6, *options)
    assert {(table.turn_seconds, "hong-kong" in table.rules) for table in club.tables} == {(30, True)}
    await club.finish()
    nets = world.sql("SELECT sum(net) FROM tournament_scores GROUP BY user_id ORDER BY 1 DESC")
    assert [(net,) for _place, _name, net, _score in rows(club.shown)] == nets
    assert world.sql("SELECT count(*) FROM deals") == [(4,)]


async def test_a_cap_on_the_turn_clock_binds_a_tournament_that_is_already_planned(world):
    club, admin = await Club.signed_up(world, 4), world.person("Admin", manage_guild=True)
    await set_for_server(admin, "Longest turn time", "30 seconds")
    await club.tap(club.organiser, "Start")
    assert [table.turn_seconds for table in club.tables] == [30]
    await set_for_server(admin, "Longest turn time", "15 seconds")
    await club.skip_deals()
    await world.wait(16)
    assert [(spot_of(table).deal, table.turn_seconds) for table in club.tables] == [(2, 15)]


async def test_a_set_time_is_in_the_servers_zone_and_early_entries_confirm(world):
    club = await Club.signed_up(world, 6)
    admin = world.person("Admin", manage_guild=True)
    await admin.command("season", "bigtwo-admin", time_zone="Taipei")
    await set_time(club, "Saturday", "19:00", "30 minutes past")
    starts_at = (await club.state()).starts_at
    assert f"{datetime.fromtimestamp(starts_at, ZoneInfo('Asia/Taipei')):%a %H:%M}" == "Sat 19:30"
    assert f"<t:{int(starts_at)}:f>" in club.shown

    await world.wait(starts_at - now(world) - 20 * MINUTE)
    recent, *early, silent = club.people
    await club.tap(recent, "Join")
    assert world.pings_sent() == []
    await world.wait(10 * MINUTE + 5)
    assert world.pings_sent() == [person.id for person in [*early, silent]]
    await world.simulator.restart()
    for person in early:
        await person.tap("I'm here", on=roll_call(world)[0], scrolling=True)
    await world.wait(starts_at - now(world) - 5)
    assert club.tables == []
    await world.wait(10)
    assert (sum(table.attending for table in club.tables), club.table_of(silent)) == (5, None)
    [ping] = roll_call(world)
    assert ("began without you" in ping.content, ping.content.count("<@")) == (True, 1)
    await silent.tap("I'm here", on=ping, scrolling=True)
    await world.wait(3)
    assert (roll_call(world), (await club.state()).table_of(silent.id)) == ([], 2)


async def test_start_asks_those_who_signed_up_long_before_and_goes_once_they_answer(world):
    club = await Club.signed_up(world, 4)
    await world.wait(3 * HOUR)
    assert "4 people signed up a while ago" in await club.tap(club.organiser, "Start")
    await world.wait(20 * MINUTE)
    assert (roll_call(world), (await club.state()).stage, "4 players" in club.shown) == (
        [],
        TournamentStage.SIGN_UP,
        True,
    )
    await club.tap(club.organiser, "Start")
    await world.wait(1)
    for person in club.people:
        await person.tap("I'm here", on=roll_call(world)[0], scrolling=True)
    await world.wait(3)
    assert (len(club.tables), roll_call(world)) == (1, [])


async def test_a_time_that_has_passed_is_refused_and_a_set_one_can_be_dropped(world):
    club = await Club.signed_up(world, 4)
    await world.wait(2 * HOUR)
    await set_time(club, "01:00")
    assert ("has passed" in club.organiser.told, (await club.state()).starts_at) == (True, None)
    await set_time(club)
    assert "Start now?" in await club.tap(club.organiser, "Start")
    await club.organise("Start at a set time", "No set time")
    await world.wait(30 * HOUR)
    assert ("Starts" in club.shown, (await club.state()).stage) == (False, TournamentStage.SIGN_UP)


async def test_a_weekly_one_comes_round_until_it_is_called_off(world):
    club = await Club.signed_up(world, 4, "1 round", "1 deal a round")
    await set_time(club, "00:00", "15 minutes past", "Every week")
    first = (await club.state()).starts_at
    await world.wait(first - now(world) + 3)
    await club.finish()
    podium, sign_up = club.messages
    assert ("🏆" in text(podium), "Tournament 2" in text(sign_up)) == (True, True)
    assert f"Weekly, from <t:{int(first) + 168 * HOUR}:f>" in text(sign_up)

    await world.wait(169 * HOUR)  # Nobody joins, and nothing is left of that.
    assert (len(club.messages), f"<t:{int(first) + 336 * HOUR}:f>" in club.shown) == (2, True)
    await club.tap(club.people[0], "Join")
    await world.wait(168 * HOUR)
    assert "fewer than 4 people came" in text(club.messages[-2])
    assert ("Tournament 2" in club.shown, roll_call(world)) == (True, [])
    await club.organise("Call it off")
    assert "no longer repeat" in club.organiser.told
    await club.organiser.tap("Call it off", on=club.organiser.private[-1])
    await world.wait(3)
    assert world.sql("SELECT number, is_over FROM tournaments") == [(1, 1)]


async def test_a_pause_comes_between_rounds_and_ends_by_itself(world):
    club = await Club.playing(world, 4, "1 deal a round")
    await club.organise("Pause")
    await club.finish_round()
    await world.wait(10 * MINUTE)
    assert ("Paused" in club.shown, (await club.state()).round) == (True, 1)
    await club.organise("Go on")
    await world.wait(8)
    assert spot_of(club.tables[0]).round == 2

    await club.organise("Pause")
    await club.finish_round()
    await world.wait(20 * MINUTE)
    free = thread_of(world, (await club.state()).threads[1])
    await world.wait(5 * MINUTE)
    await club.organiser.at(free).command("start")  # Its result has closed, so the thread is free.
    await world.wait(6 * MINUTE)
    [table] = club.tables
    assert (spot_of(table).round, table.channel_id != free.id) == (3, True)
    await club.tap(club.organiser, "Options")
    assert labels(club.organiser.private[-1]) == ["Remove someone", "Call it off"]


async def test_someone_who_is_removed_is_told_and_cannot_come_back(world):
    club = await Club.playing(world, 4, "1 round")
    ann = await club.arrive(club.people[0])
    await club.organise("Remove someone")
    await club.organiser.choose(ann.name, on=club.organiser.private[-1])
    assert club.tables[0].attending == 4
    await club.organiser.tap("Remove", on=club.organiser.private[-1])
    await world.wait(2)
    assert ("You were removed" in ann.told, "Org removed Player 1" in text(world.public()[-1])) == (
        True,
        True,
    )
    await ann.command("hand")
    assert "removed you" in await club.tap(ann, "Join")
    assert (club.tables[0].attending, (await club.state()).status_of(ann.id)) == (3, Status.REMOVED)
    await club.finish()
    assert sorted(name for _place, name, *_figures in rows(club.shown)) == [
        "Player 2",
        "Player 3",
        "Player 4",
    ]


async def test_calling_it_off_voids_no_deal_that_the_organiser_has_a_stake_in(world):
    club = await Club.signed_up(world, 7)
    club.people.append(club.organiser)
    await club.tap(club.organiser, "Join")
    await club.tap(club.organiser, "Start")
    await world.wait(2)
    for table in club.tables:
        await (await club.arrive(club.seated(table)[table.people_to_act[0]])).take_turn()
    own = club.table_of(club.organiser)
    await club.organise("Call it off", "Call it off")
    await world.wait(60)
    assert (club.tables, "called it off" in club.shown, labels(club.message)) == ([], True, [])
    assert world.sql("SELECT table_id FROM deals WHERE number") == [(own.id,)]
    assert world.sql("SELECT * FROM tournament_titles") == []
    assert "Tournament 2" in text((await club.organiser.command("tournament")).response)
