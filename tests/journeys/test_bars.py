"""Barring a member from a server's tables and leaderboards."""

import pytest

from bot.storage.rulings import Decided, set_barred
from tests import daily
from tests.archive import record
from tests.journeys.test_data import everything, forget
from tests.journeys.test_strikes import rebuilt, totals
from tests.night import deal_with, everyone_taps, join_next, seated, table_of
from tests.standings import board_for, end_season, names
from tests.world import Person, check_scores, text

REFUSAL = "You are barred from playing here. Anyone with **Manage Server** can lift that."


@pytest.fixture
def admin(world):
    """Out of the way, in another channel."""
    return world.person("Eve", world.guild.create_text_channel("staff"), manage_guild=True)


async def bar(admin, member, label="Bar them"):
    question = (await admin.command("bar", "bigtwo-admin", member=member.actor)).response
    await admin.tap(label, on=question)
    return question


async def rulings(reader):
    history = (await reader.command("history")).response
    await reader.tap("Strikes and bars", on=history)
    return text(history).splitlines()[1::2]


async def test_a_bar_asks_first_takes_them_off_the_boards_and_can_be_undone(world, admin):
    ann, zed = world.person("Ann"), world.person("Zed")
    await record(world, [ann, zed], *[[5, 0]] * 5)
    before = totals(world)
    await bar(admin, zed, "Cancel")
    assert names(await board_for(ann)) == ["Zed", "Ann"]

    answer = await bar(admin, zed)

    assert "**1. Ann" in text(await board_for(ann))
    assert names(await end_season(admin.at(world.channel))) == ["Ann"]
    assert totals(world) == before == rebuilt(world)

    await admin.tap("Undo this", on=answer)

    await world.lobby([zed])
    board = await board_for(ann)
    await ann.tap("View", on=board)
    await ann.choose("Season 1", on=board)
    assert names(board) == ["Zed", "Ann"]
    assert await rulings(ann) == ["**Zed** was let back in", "**Zed** was barred"]


async def test_they_cannot_open_join_or_be_challenged_here_but_can_play_elsewhere(world, admin):
    ann, zed = world.person("Ann"), world.person("Zed")
    await bar(admin, zed)
    await world.simulator.restart()
    channels = len(world.env.backend.channels)

    for command, options in (("start", {}), ("start", {"thread": True}), ("duel", {})):
        await zed.command(command, **options)
        assert zed.told == REFUSAL
    await ann.command("duel", opponent=zed.actor)
    assert "They are barred" in ann.told
    assert (world.endings(), world.public(), len(world.env.backend.channels)) == ([], [], channels)
    await ann.command("start")
    await zed.tap("Join", on=world.table())
    assert (zed.told, world.sql("SELECT user_id FROM seats")) == (REFUSAL, [(ann.id,)])

    other = world.env.create_guild()
    await Person(world, other.add_member(zed.actor.user), other.create_text_channel("cards")).command("start")
    assert len(world.endings()) == 2


async def test_they_lose_their_seat_in_a_lobby(world, admin):
    ann, bob = await world.lobby(2)
    await bar(admin, ann)
    assert ann.told == REFUSAL
    await bob.tap("Deal")
    assert world.sql("SELECT user_id FROM seats WHERE user_id") == [(bob.id,)]


@pytest.mark.parametrize("killed", [False, True])
async def test_they_keep_the_penalty_of_their_deal_and_are_not_in_the_next(world, admin, killed):
    ann, bob = await world.deal(2)
    if killed:  # Between saving the bar and taking them off the table.
        await set_barred(world.simulator.database, Decided(world.guild.id, admin.id, 0), ann.id, barred=True)
        await world.simulator.restart()
        await world.wait(5)
        await bob.command("hand")
    else:
        await bar(admin, ann)

    await ann.command("hand")
    assert ann.told == REFUSAL
    while bob.hand:
        await bob.take_turn()
        await world.wait(1)
    await world.wait(2)

    assert check_scores(world) == 1
    assert world.sql("SELECT user_id FROM results WHERE seat = 0") == [(ann.id,)]
    assert {cause for seat, _move, cause in world.moves() if seat == 0} == {"computer"}
    await ann.tap("Play again", on=world.table(), scrolling=True)
    assert ann.told == REFUSAL
    await bob.tap("Play again")
    assert len(bob.hand) == 13
    assert world.sql("SELECT count(*) FROM seats WHERE user_id = ?", ann.id) == [(1,)]


async def test_someone_alone_has_their_deal_played_out_and_scored(world, admin):
    [ann] = await world.deal(1)
    await bar(admin, ann)
    await world.wait(2)
    assert (check_scores(world), world.endings()) == (1, [("closed", "abandoned")])


@pytest.mark.parametrize("has_played", [True, False])
async def test_forget_me_leaves_only_a_marker_which_still_bars_and_can_be_lifted(world, admin, has_played):
    zed = world.person("Zed")
    await record(world, [zed], *[[1]] * has_played)
    await bar(admin, zed)
    await zed.command("forget-me")
    assert "Your bar stays" in zed.told

    await forget(zed)
    await forget(admin)
    await world.simulator.restart()
    await zed.command("start")

    assert zed.told == REFUSAL
    assert not [each for each in (zed.id, "Zed", admin.id) if str(each) in str(everything(world))]
    await bar(admin, zed, "Lift the bar")
    assert str(zed.id) not in str(everything(world))
    assert await rulings(zed) == ["**Someone** was let back in", "**Someone** was barred"]
    await zed.command("start")
    assert world.endings()[-1] == ("lobby", None)


async def test_only_an_admin_bars_and_only_people(world, admin):
    [ann] = await world.lobby(1)
    for control in (f"Rule:bar:{admin.id}", f"Rule:lift:{admin.id}"):
        world.simulator.aim_click(ann.actor, world.table(), control)()
        await world.wait(0)
        assert "Manage Server" in ann.told
    robot = world.guild.add_member(world.env.create_user("Robot", bot=True))
    await admin.command("bar", "bigtwo-admin", member=robot)
    assert ("That is a bot" in admin.told, world.sql("SELECT * FROM bars")) == (True, [])


async def test_bars_go_with_the_rest_of_a_servers_data(world, admin):
    zed = world.person("Zed")
    await bar(admin, zed)
    guild = world.env.backend.guilds.pop(world.guild.id)
    await world.wait(3600)
    world.sql("UPDATE servers SET removed_at = 1")
    await world.wait(3600)
    assert str(guild.id) not in str(everything(world))

    world.env.backend.guilds[guild.id] = guild
    await zed.command("start")
    assert world.endings() == [("lobby", None)]


async def test_they_cannot_wait_for_a_seat_and_a_bar_takes_them_off_the_list(world, admin):
    [ann] = await world.deal(1)
    yan, zed, fay = (world.person(name) for name in ("Yan", "Zed", "Fay"))
    await bar(admin, yan)
    await join_next(world, yan, zed, fay)
    assert (yan.told, "Waiting: Zed +1" in text(world.table())) == (REFUSAL, True)

    await bar(admin, zed)
    await world.wait(2)
    assert ("Zed" in text(world.table()), "number 1" in fay.sees) == (False, True)
    assert "waiting list" not in zed.told
    await world.skip_to_result([ann])
    await everyone_taps(world, "Play again", [ann])
    assert seated(world) == ["Ann", "Fay", None, None]


@pytest.mark.parametrize("label", ["Play again", "Next deal", "Open a second table"])
async def test_one_who_is_still_on_the_list_gets_no_seat_and_holds_nobody_up(world, admin, label):
    [ann] = await deal_with(world, 1, *["Match of 3"] * (label == "Next deal"))
    await world.skip_to_result([ann])
    zed, fay, gus = (world.person(name) for name in ("Zed", "Fay", "Gus"))
    await join_next(world, zed, fay, gus)
    second = label == "Open a second table"
    tapper = fay if second else ann
    tap = tapper.aim(label)

    # As after a kill between saving the bar and taking them off, with the tap the first thing to happen.
    await set_barred(world.simulator.database, Decided(world.guild.id, admin.id, 0), zed.id, barred=True)
    await world.simulator.bot.core.bars.load()
    tap()
    await world.wait(2)

    there = seated(world, world.channel.threads[0] if second else None)
    assert set(there) - {None} == {tapper.name, "Fay", "Gus"}
    assert world.sql("SELECT * FROM seats WHERE user_id = ?", zed.id) == []
    assert [person.name for person in table_of(world).group.waiting] == ["Gus"] * second


@pytest.mark.parametrize("idle", [False, True])
async def test_what_they_have_open_alone_ends(world, admin, idle):
    zed = world.person("Zed")
    await zed.command("learn")
    await zed.command("practice")
    await daily.begin(zed)
    await world.wait(30 * 60 if idle else 1)
    assert len(world.simulator.bot.tables.idle) == 3 * idle

    await bar(admin, zed)
    await world.wait(5)

    assert world.endings() == [("closed", "abandoned")] * 3
    assert daily.net_of(zed) is not None, "the try is played out, so a bar is no way to a second"
    for command in ("learn", "practice"):
        await zed.command(command)
        assert zed.told == REFUSAL
