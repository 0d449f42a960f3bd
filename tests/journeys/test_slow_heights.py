"""A slow table's screens, measured in a browser at a phone's width."""

import pytest

from bot.demo.script import cards_in
from bot.tables.steps import moves
from tests.browser import needs_chromium
from tests.journeys.test_heights import HAND, HAND_WITH_MORE, NAMES, PAGE, press, seat
from tests.night import table_of
from tests.slow import makes_move
from tests.world import seed_where, text

pytestmark = needs_chromium


async def slow_lobby(world, people, channel=None):
    ann, *others = [person.at(channel or world.channel) for person in people]
    await ann.command("start")
    for person in others:
        await press(person, "Join:", on=world.table(channel))
    await press(ann, "ShowOptions:")
    await ann.actor.select(ann.panel, ["86400"], custom_id=f"ChooseOption:{ann.table_id}:turn")
    await press(ann, "ShowHand:")
    await world.wait(2)


@pytest.mark.parametrize("locale", NAMES)
async def test_the_question_the_catching_up_and_a_queued_play_fit(world, browser, locale):
    world.seed = seed_where(
        lambda game: game.turn == 0 and len({card.rank for card in game.dealt[3][:3]}) == 1
    )
    *three, dan = people = seat(world, locale)
    await slow_lobby(world, people)
    assert (await browser.heights(three[0], f"slow-lobby-{locale}"))[three[0].panel.id] <= 320
    for person in people:
        await press(person, f"AnswerAboutPasses:{person.table_id}:True")
    await world.wait(2)
    await press(three[0], "StartDeal:")
    await world.wait(2)
    plain = (await browser.heights(dan))[dan.panel.id]
    assert plain <= HAND
    await dan.tap(*dan.hand[:3])
    await press(dan, "QueueMove:")
    assert (await browser.heights(dan, f"slow-queued-{locale}"))[dan.panel.id] == plain

    for _ in range(8):  # Dan never comes, so much is played behind his back.
        table = table_of(world)
        if table.seats_to_act == (3,):
            await world.simulator.bot_runs(lambda table=table: pass_for_dan(world, table))
        else:
            [number] = table.seats_to_act
            plays = table.position.view(number).legal_plays
            await makes_move(world, three[number], " ".join(card.code for card in plays[0].cards))
    await dan.actor.click(world.table(), custom_id=f"ShowHand:{dan.table_id}")
    assert (len(dan.hand), len(cards_in(text(dan.panel))) > 6) == (13, True)
    assert (await browser.heights(dan, f"slow-hand-{locale}"))[dan.panel.id] <= HAND_WITH_MORE


async def pass_for_dan(world, table):
    await world.simulator.bot.tables.change(table, lambda table: moves.ordered_move(table, 3, "pass"))


@pytest.mark.parametrize("locale", NAMES)
async def test_a_long_list_of_games_and_the_settings_fit(world, browser, locale):
    ann, bob = seat(world, locale, 2)
    for number in range(11):
        channel = world.guild.create_text_channel(f"big-two-table-{number}")
        host = world.person(f"Host {number}", channel)
        await host.command("start")
        await press(ann.at(channel), "Join:", on=world.table(channel))
    listing = (await ann.command("hand")).response
    assert text(listing).endswith("+1")
    assert (await browser.heights(ann, f"slow-games-{locale}"))[listing.id] <= PAGE

    await bob.command("practice")
    page = (await bob.command("settings")).response
    assert (await browser.heights(bob, f"slow-settings-{locale}"))[page.id] <= PAGE
