"""With several tables open, a command means the one whose panel was last called up or tapped."""

import pytest

from tests import daily
from tests.browser import needs_chromium
from tests.journeys.test_practice import review_page
from tests.night import join_next, table_of
from tests.world import labels, text

MINUTE = 60
CHANNELS, PRIVATE = "-# This channel's table\n", "-# Your private game\n"


def open_modes(world):
    return [mode for (mode,) in world.sql("SELECT mode_name FROM tables WHERE phase != 'closed' ORDER BY 1")]


def movers(world):
    """The modes of the tables at which a person has moved."""
    select = "SELECT mode_name FROM moves JOIN tables ON id = table_id WHERE cause = 'player' ORDER BY 1"
    return [mode for (mode,) in world.sql(select)]


async def practise_beside_a_daily(world):
    """It is her turn in both."""
    ann = world.person("Ann")
    await ann.command("practice")
    await daily.begin(ann)
    await daily.next_choice(ann)
    await ann.command("practice")
    return ann


async def gone_private(world, person):
    await world.deal([person])
    await world.wait(2 * MINUTE + 1)
    await world.person("Bob").command("start")


@pytest.mark.parametrize("meanwhile", ["nothing", "idleness", "a restart"])
async def test_a_move_and_leave_reach_the_practice_and_not_the_daily_try(world, meanwhile):
    ann = await practise_beside_a_daily(world)
    if meanwhile == "idleness":
        await world.wait(30 * MINUTE)
        assert list(world.simulator.bot.tables) == []
    if meanwhile == "a restart":
        await world.simulator.restart()

    assert "3d" in [choice["value"] for choice in await ann.suggestions("")]
    await ann.command("play", cards="pass")
    assert (ann.told.startswith("-# Practice\n"), "You passed" in ann.told, movers(world)) == (
        True,
        False,
        [],
    )
    await ann.command("play", cards="3d")
    assert (ann.told.startswith("-# Practice\nYou played"), movers(world)) == (True, ["practice"])
    await ann.leave()
    assert (open_modes(world), daily.net_of(ann)) == (["daily"], None)


async def test_a_tap_on_a_panel_counts_and_the_order_outlives_an_undo_and_a_restart(world):
    ann = world.person("Ann")
    await ann.command("practice")
    practice = ann.panel
    await ann.command("learn")
    await ann.tap("3♦", "Play", on=practice, scrolling=True)
    await ann.tap("Undo", on=practice, scrolling=True)
    await world.simulator.restart()
    await ann.command("hand")
    assert ann.told.startswith("-# Practice · ")
    assert len(world.sql("SELECT * FROM visits")) == 2


async def test_a_seat_in_another_channel_keeps_its_own_turn_in_the_order(world):
    [ann] = await world.lobby(1)
    there = ann.at(world.guild.create_text_channel("other"))
    await ann.command("practice")
    await there.command("start")

    await ann.command("hand")
    assert ann.told.startswith("-# Practice")
    await there.command("hand", table="channel")
    await there.command("hand")
    assert there.told.startswith(CHANNELS)
    await ann.command("hand")
    await there.command("hand")
    assert there.told.startswith("-# Practice")


async def test_forfeiting_the_daily_try_asks_first_and_twice_does_no_more(world):
    ann = await practise_beside_a_daily(world)
    await ann.command("daily")
    for _ in range(2):
        await ann.command("leave")
    assert (ann.told.startswith("-# Daily deal"), "your only try today" in ann.told) == (True, True)
    await world.wait(10)
    await ann.tap("Back")
    assert (bool(ann.hand), daily.net_of(ann)) == (True, None)

    await ann.command("leave")
    yes = ann.aim("Yes, leave")
    for _ in range(2):
        yes()
        await world.env.settle()
    assert ("Not this time" in ann.told, "❗" in ann.told) == (True, False)
    await ann.command("leave")
    assert ("nothing was done" in ann.told, open_modes(world)) == (True, ["practice"])


async def test_a_repeat_of_the_move_that_ends_a_daily_try_does_not_reach_another_table(world):
    ann = await practise_beside_a_daily(world)
    await ann.command("daily")
    line = daily.experts_line(world)
    while await daily.next_choice(ann):
        await ann.command("play", cards=(last := line[len(daily.moves_of(ann))][1]))
        if daily.net_of(ann) is not None:
            break
    await ann.command("play", cards=last)
    assert "nothing was done" in ann.told
    await world.wait(11)
    await ann.command("play", cards="3d")
    assert ann.told.startswith("-# Practice\nYou played")


@pytest.mark.parametrize("name", ["end", "remove"])
async def test_a_command_about_the_channels_table_reaches_no_other(world, name):
    mod = world.person("Mod", manage_messages=True)
    await gone_private(world, mod)
    await mod.command("hand")
    assert mod.told.startswith(PRIVATE)

    for _ in range(2):
        await mod.command(name, **({"player": "Bob"} if name == "remove" else {}))
        await world.wait(2)
    assert table_of(world) is None
    assert "There's no table here" in mod.told
    assert world.sql("SELECT phase, ending FROM tables WHERE channel_id IS NULL") == [("playing", None)]


async def test_a_game_that_went_private_can_be_called_up_from_under_a_practice(world):
    ann = world.person("Ann")
    await gone_private(world, ann)
    await ann.command("practice")
    offered = await ann.actor.autocomplete(ann.channel, "bigtwo hand", "table", "")
    assert {choice["name"] for choice in offered} == {"Practice", "Your private game"}

    refusal = (await ann.command("hand", table="lesson")).response
    assert "doesn't name one of your tables" in text(refusal)
    await ann.command("hand", table="Your private game")
    await ann.command("play", cards="3d")
    assert (ann.told.startswith(PRIVATE), movers(world)) == (True, ["ordinary"])


async def test_a_move_after_leaving_a_public_deal_goes_to_the_practice(world):
    ann, _bob = await world.deal(2)
    await ann.leave()
    await ann.command("practice")
    await ann.command("play", cards="3d")
    assert (movers(world), table_of(world).away) == (["practice"], (0,))


async def test_a_move_from_a_lobby_goes_to_the_practice_and_is_refused_once_the_lobby_is_called_up(world):
    [ann] = await world.lobby(1)
    assert not ann.sees.startswith("-#"), "with one table, nothing needs naming"
    await ann.command("practice")
    await ann.command("play", cards="3d")
    assert movers(world) == ["practice"]

    await ann.tap("Undo")
    await ann.tap("Join", on=world.table(), scrolling=True)
    assert ann.sees.startswith(CHANNELS)
    await ann.command("play", cards="3d")
    assert (ann.told, movers(world)) == (f"{CHANNELS}No deal is under way.", ["practice"])


async def test_hand_and_leave_agree_for_someone_who_waits_and_practises(world):
    await world.deal(4)
    eve = world.person("Eve")
    await eve.command("practice")
    await join_next(world, eve)
    await eve.command("hand")
    assert eve.told.startswith(f"{CHANNELS}You are number 1")

    await eve.command("practice")
    await eve.command("hand")
    assert eve.told.startswith("-# Practice")
    await eve.leave()
    assert (open_modes(world), table_of(world).is_waiting(eve.id)) == (["ordinary"], True)


async def test_leave_sent_twice_gives_up_one_place(world):
    ann = world.person("Ann")
    await ann.command("practice")
    await world.lobby([world.person("Bob"), ann])
    for _ in range(2):
        await ann.command("leave")
    assert ("nothing was done" in ann.told, open_modes(world)) == (True, ["ordinary", "practice"])


async def test_the_last_person_in_a_public_deal_is_asked_and_one_of_two_is_not(world):
    ann, bob = await world.deal(2)
    await ann.command("leave")
    await bob.tap("More", "Leave the deal")
    await world.wait(5)
    assert (labels(bob.panel), table_of(world).away) == (["Back", "Yes, leave"], (0,))
    await bob.tap("Yes, leave")
    await world.wait(1)
    assert world.endings() == [("closed", "abandoned")]


@pytest.mark.parametrize("beside_a_lobby", [False, True])
async def test_a_review_leads_back_to_the_practice_however_many_tables_it_has_been(world, beside_a_lobby):
    ann = world.person("Ann")
    await ann.command("practice")
    await world.finish([ann])
    review, _ = await review_page(world, ann, seat=0)
    await ann.tap("Try from here", on=review)
    await ann.tap("More", "Try again")
    await ann.tap("3♦", "Play", "Undo")
    if beside_a_lobby:
        await ann.command("start")

    await ann.tap("Back to the table", on=review, scrolling=True)
    assert (ann.told.startswith("-# Practice"), len(ann.hand)) == (True, 13)


async def test_a_closed_practices_panel_leads_to_no_other_table(world):
    [ann] = await world.lobby(1)
    await ann.command("practice")
    late = ann.aim("Clear")
    await ann.leave()
    await world.wait(20 * MINUTE)
    answer = late()
    await world.env.settle()
    assert "This practice is over" in text(answer.response)


async def test_the_rules_are_those_of_their_own_table_or_else_the_servers(world):
    ann, bob = world.person("Ann"), world.person("Bob")
    await bob.command("duel")
    await ann.command("rules")
    assert "-# Big Two · Classic" in ann.told

    await ann.command("practice")
    await ann.tap("More", "Options")
    await ann.choose("Taiwan")
    await ann.tap("New deal")
    await ann.command("rules")
    assert "-# Practice · Taiwan" in ann.told
    await bob.command("rules")
    assert "-# Duel" in bob.told


async def test_try_from_here_asks_before_it_discards_a_practice_and_twice_does_no_more(world):
    [ann] = await world.deal(1)
    await world.finish([ann])
    world.seed += 1
    await ann.command("practice")
    cards = ann.hand
    review, _ = await review_page(world, ann, seat=0)

    await ann.tap("Try from here", on=review)
    assert (ann.told.startswith("-# Practice"), "Discard this practice?" in ann.told) == (True, True)
    await ann.tap("Back")
    assert ann.hand == cards

    await ann.tap("Try from here", on=review, scrolling=True)
    yes = ann.aim("Yes, discard it")
    for _ in range(2):
        yes()
        await world.env.settle()
    assert (ann.hand != cards, world.sql("SELECT count(*) FROM tables WHERE mode_name = 'practice'")) == (
        True,
        [(2,)],
    )


async def test_new_deal_asks_once_a_move_has_been_made(world):
    ann = world.person("Ann")
    await ann.command("practice")
    await ann.tap("3♦", "Play", "More", "New deal")
    await world.wait(5)
    yes = ann.aim("Yes, discard it")
    yes()
    yes()
    await world.env.settle()
    assert (len(ann.hand), len(world.endings())) == (13, 2)


async def test_a_practices_result_says_that_it_is_practice(world):
    ann = world.person("Ann")
    await ann.command("practice")
    await world.finish([ann])
    assert (ann.sees.startswith("-# Practice · "), "🏆" in ann.sees) == (True, True)


async def test_visits_are_stored_only_for_someone_with_a_private_table_and_go_with_it(world):
    [ann] = await world.lobby(1)
    await ann.command("hand")
    assert world.sql("SELECT * FROM visits") == []
    await ann.command("practice")
    await ann.command("hand", table="channel")
    assert len(world.sql("SELECT * FROM visits")) == 2
    for _ in range(2):
        await ann.leave()
        await world.wait(11)
    assert world.sql("SELECT * FROM visits") == []


async def test_a_second_yes_leaves_no_other_table(world):
    ann = world.person("Ann")
    await gone_private(world, ann)
    await world.person("Cat").tap("Join", on=world.table())
    await ann.tap("Join", on=world.table())
    await ann.command("hand", table="private")
    await ann.command("leave")
    yes = ann.aim("Yes, leave")
    for _ in range(2):
        yes()
        yes()
        await world.wait(1)
    assert (table_of(world).has_place(ann.id), "❗" in ann.told) == (True, False)
    await world.wait(11)
    await ann.command("hand")
    assert "appear here" in ann.told


async def test_details_of_an_earlier_deal_is_no_visit(world):
    [ann] = await world.deal(1)
    await world.skip_to_result([ann])
    await ann.tap("Play again")
    await ann.command("practice")
    history = (await ann.command("history")).response
    await ann.choose("Deal 1", on=history)
    await ann.tap("Details", on=history)
    await ann.command("hand")
    assert ann.told.startswith("-# Practice")


async def test_a_late_tap_of_one_persons_keeps_the_others_order(world):
    ann, bob, cat = people = await world.deal(3)
    await world.skip_to_result(people)
    for person in (ann, bob):
        await person.command("practice")
        await person.command("hand", table="channel")
    for tap in (bob.aim("Play again"), ann.aim("Options")):
        tap()
    await world.wait(1)
    await cat.tap("Play again")
    await bob.command("hand")
    assert bob.told.startswith(CHANNELS)


async def test_a_visit_after_the_last_private_table_has_closed_still_counts(world):
    ann = world.person("Ann")
    await ann.command("practice")
    await world.deal([ann])
    await ann.command("practice")
    await ann.leave()
    await world.wait(2 * MINUTE + 1)
    there, _ = await world.deal(
        [ann.at(channel := world.guild.create_text_channel("other")), world.person("Cat", channel)]
    )
    await world.person("Bob").command("start")
    await there.command("play", cards="3d")
    assert there.told.startswith(CHANNELS)


async def test_a_move_for_a_table_that_someone_else_has_just_closed_reaches_no_other(world):
    ann = world.person("Ann")
    await ann.command("practice")
    await world.deal([ann, world.person("Bob")])
    await world.person("Mod", manage_messages=True).command("end")
    await ann.command("play", cards="3d")
    assert ("nothing was done" in ann.told, movers(world)) == (True, [])
    await ann.command("hand")
    await ann.command("play", cards="3d")
    assert movers(world) == ["practice"]


async def test_two_games_that_went_private_can_each_be_called_up(world):
    ann = world.person("Ann")
    for name in ("one", "two"):
        world.channel = world.guild.create_text_channel(name)
        await gone_private(world, ann := ann.at(world.channel))
    for number in (1, 2):
        await ann.command("hand", table=f"Your private game {number}")
        await ann.command("play", cards="3d")
    assert movers(world) == ["ordinary"] * 2


async def test_an_unknown_button_takes_no_seat_back(world):
    ann, _bob = await world.deal(2)
    await ann.command("leave")
    world.simulator.aim_click(ann.actor, world.table(), "card:1:0:3d")()
    await world.wait(1)
    assert ("A computer is playing for you" in ann.told, table_of(world).away) == (True, (0,))


async def test_the_question_goes_when_leaving_is_no_longer_final(world):
    ann, bob = await world.deal(2)
    await bob.command("leave")
    await ann.command("leave")
    await bob.command("hand")
    assert "Your turn" in ann.sees


async def test_the_lessons_end_stays_after_a_second_tap(world):
    ann = world.person("Ann")
    await ann.command("learn")
    await ann.tap("More", "Skip to the deal")
    skip = ann.aim("Skip")
    for _ in range(2):
        skip()
        await world.wait(1)
    assert labels(ann.private[-1]) == ["Practise", "Puzzle", "Rules"]


@needs_chromium
@pytest.mark.parametrize("locale", ["en-US", "zh-TW", "id"])
async def test_a_hand_that_names_its_table_fits_a_phone(world, browser, locale):
    ann = world.person("Ann")
    await ann.command("practice")
    await world.deal([ann])
    world.locales[ann.id] = locale
    await ann.tap("My hand", on=world.table(), scrolling=True)
    assert (await browser.heights(ann, f"named-{locale}"))[ann.private[-1].id] <= 500
    await ann.command("hand")  # Discord puts the command on a line above its answer.
    assert (await browser.heights(ann))[ann.private[-1].id] <= 520
