"""The screens of a table, measured in a browser at a phone's width, with names as wide as they get."""

from functools import partial

import pytest

from bot.demo.script import buttons_of
from bot.tables.table import Table
from tests import phone
from tests.browser import needs_chromium
from tests.night import choose_role
from tests.world import labels, text

pytestmark = needs_chromium

LOBBY, TABLE, HAND, RESULT, PAGE, EVENING = 320, 440, 500, 480, 650, 1300
HAND_WITH_MORE = 560
HEADER = 30  # The bot's name and the time, above a message.
NAMES = {
    "en-US": ["Harbour Tigers Ann", "Harbour Tigers Bob", "Maximilian Mwangi", "Wilhelmina Hammond"],
    "zh-TW": ["港都猛虎隊的阿安", "港都猛虎隊的阿寶", "永遠不會輸的小美", "今晚一定要贏的大偉"],
}
NAMES["zh-CN"] = NAMES["zh-TW"]
NAMES["id"] = NAMES["en-US"]
LONGEST_REMARKS = {"biggest_win 117": "📜", "worst_cards -9": "📜", "sweep": "🧹", "new_leader": "👑"}
_FIRST_CARD = """() => {
    const panel = [...document.querySelectorAll("#channel-message-list > [data-message-id]")]
        .findLast(message => message.querySelector("button img"));
    const top = element => element.getBoundingClientRect().top;
    return Math.round(top(panel.querySelector("button:has(img)")) - top(panel));
}"""


def seat(world, locale, people=4):
    seated = [world.person(name) for name in NAMES[locale][:people]]
    world.locales |= dict.fromkeys([world.guild.id, *(person.id for person in seated)], locale)
    return seated


async def press(person, action, on=None):
    """By what the button does, whatever the language."""
    message = on or person.panel
    [label] = [
        name for name, b in buttons_of(message.components).items() if b["custom_id"].startswith(action)
    ]
    return await person.tap(label, on=message)


async def one_move(world, people, longest=True):
    for person in people:
        if offered := await person.suggestions(""):
            plays = [choice["value"] for choice in offered if choice["value"] != "pass"]
            if plays:
                [menu] = [
                    c for row in person.panel.components for c in row.get("components", []) if "options" in c
                ]
                await person.actor.select(person.panel, [plays[-longest]], custom_id=menu["custom_id"])
            await press(person, "PlayMove:" if plays else "PassTurn:")
            break
    await world.wait(1)


@pytest.mark.parametrize("locale", NAMES)
async def test_a_table_of_four(world, browser, locale):
    ann, bob, *_ = people = seat(world, locale)
    await ann.command("start", rules="hong-kong")
    for person in people[1:]:
        await press(person, "Join", on=world.table())
    await press(ann, "ShowOptions:")
    for name, code in (("goal", "points 100"), ("turn", "900"), ("hints", "on")):
        await ann.actor.select(ann.panel, [code], custom_id=f"ChooseOption:{ann.table_id}:{name}")
    await world.wait(1)
    heights = await browser.heights(ann, f"options-{locale}")
    assert (heights[world.table().id] <= LOBBY, heights[ann.panel.id] <= PAGE) == (True, True), heights
    await press(ann, "ShowHand:")
    await browser.heights(ann, f"lobby-{locale}")

    await press(ann, "StartDeal:")
    await world.wait(1)
    await bob.command("hand")  # A command's answer has the tallest header.
    cards_at = set()
    for move in range(4):
        heights = await browser.heights(bob, f"hand-{move}-{locale}")
        assert (heights[world.table().id] <= TABLE, heights[bob.panel.id] <= HAND) == (True, True), heights
        assert phone.height(bob.panel) == pytest.approx(heights[bob.panel.id], abs=50)
        cards_at.add(await browser.evaluate(_FIRST_CARD))
        await one_move(world, people, longest=move == 0)
    assert max(cards_at) - min(cards_at) <= 5, "nothing moves under a finger"

    await world.skip_to_result(people)
    await press(bob, "PlayAgain:")
    await world.wait(1)
    heights = await browser.heights(ann, f"result-{locale}")
    assert heights[world.table().id] <= RESULT
    assert heights[world.table().id] - HEADER + heights[ann.panel.id] <= PAGE
    details = (await press(bob, "ShowDetails:")).response
    assert (await browser.heights(bob, f"details-{locale}"))[details.id] <= PAGE


@pytest.mark.parametrize("locale", ["en-US", "zh-TW", "id"])
async def test_a_duel(world, browser, locale):
    ann, bob = seat(world, locale, people=2)
    await ann.command("duel", opponent=bob.actor)
    assert (await browser.heights(bob, f"challenge-{locale}"))[world.table().id] <= LOBBY
    await press(bob, "Join", on=world.table())
    for round_ in range(26):
        for person in (ann, bob):
            await person.tap(labels(person.panel)[0])
        await world.wait(1)
        if round_ == 1:
            heights = await browser.heights(ann, f"duel-{locale}")
            assert (heights[world.table().id] <= TABLE, heights[ann.panel.id] <= HAND) == (True, True), (
                heights
            )
    assert (await browser.heights(ann, f"duel-result-{locale}"))[world.table().id] <= RESULT

    await ann.command("duel", open=True)
    await ann.tap(labels(ann.panel)[0])
    await world.wait(2)
    world.leaks.clear()  # It is an open duel.
    details = (await press(ann, "ShowDetails:", on=world.table())).response
    heights = await browser.heights(ann, f"open-duel-{locale}")
    assert (heights[world.table().id] <= TABLE, heights[details.id] <= PAGE) == (True, True), heights


@pytest.mark.parametrize("locale", ["en-US", "zh-TW", "id"])
async def test_ten_deals_leave_little_behind(world, browser, locale):
    [ann] = seat(world, locale, people=1)
    await ann.command("start")
    await press(ann, "StartDeal:")
    for deal in range(1, 11):
        world.seed += 1
        if deal in (2, 3, 10):
            await world.wait(4)
            heights = await browser.heights(ann, f"deal-{deal}-{locale}")
            assert sum(heights.values()) <= EVENING, heights
        if deal not in (1, 10):  # Those two show that the play itself leaves nothing.
            await world.skip_to_result([ann])
        while ann.hand:
            await one_move(world, [ann])
        await world.wait(1)
        if deal < 10:
            await press(ann, "PlayAgain:")
    heights = await browser.heights(ann, f"ten-deals-{locale}")
    assert (len(heights), sum(heights.values()) <= EVENING) == (3, True), heights


@pytest.mark.parametrize("locale", ["en-US", "zh-TW", "id"])
async def test_a_table_with_people_waiting(world, browser, locale):
    ann, bob, cat, dan = people = seat(world, locale)
    late = [world.person(f"{n} {NAMES[locale][n % 4]}") for n in range(20)]
    world.locales |= dict.fromkeys((person.id for person in late), locale)
    await choose_role(world.person("Admin", manage_guild=True), world.guild.create_role("Players"))
    await ann.command("start")
    await press(ann, "ShowOptions:")
    await ann.actor.select(ann.panel, ["deals 3"], custom_id=f"ChooseOption:{ann.table_id}:goal")
    await press(ann, "ShowHand:")
    await bob.command("start")
    assert sum((await browser.heights(ann, f"call-{locale}")).values()) <= PAGE
    assert max((await browser.heights(bob, f"offer-{locale}")).values()) <= LOBBY
    for person in [*people[1:], *late]:
        await press(person, "Join", on=world.table())
    await world.wait(1)
    heights = await browser.heights(late[-1], f"waiting-lobby-{locale}")
    assert (heights[world.table().id] <= LOBBY, max(heights.values()) <= PAGE) == (True, True), heights

    await press(ann, "StartDeal:")
    await one_move(world, people)
    assert (await browser.heights(ann, f"waiting-table-{locale}"))[world.table().id] <= TABLE

    for person in (bob, cat, dan):
        await person.leave()
    await world.skip_to_result([ann])
    assert (await browser.heights(ann, f"waiting-result-{locale}"))[world.table().id] <= RESULT

    await press(ann, "PlayAgain:")
    for person in (ann, *late[:3]):
        await person.leave()
    await world.wait(2)
    assert max((await browser.heights(dan, f"evening-{locale}")).values()) <= PAGE
    assert len(world.notices()) == 1


async def with_remark(world, remark):
    """On the result that is showing, about its first seat."""
    tables = world.simulator.bot.tables
    [table] = tables
    results = tuple(
        result._replace(remark=None if seat else remark) for seat, result in enumerate(table.deal.results)
    )
    await world.simulator.bot_runs(
        partial(tables.change, table, partial(Table.with_results, results=results))
    )
    await world.wait(2)


@pytest.mark.parametrize("locale", ["en-US", "zh-TW", "id"])
async def test_remarkable_results_in_a_match_with_people_waiting(world, browser, locale):
    ann, *others = people = seat(world, locale)
    late = [world.person(f"{n} {NAMES[locale][n]}") for n in range(3)]
    await ann.command("start")
    await press(ann, "ShowOptions:")
    await ann.actor.select(ann.panel, ["deals 3"], custom_id=f"ChooseOption:{ann.table_id}:goal")
    await press(ann, "ShowHand:")
    for person in [*others, *late]:
        await press(person, "Join", on=world.table())
    await press(ann, "StartDeal:")

    heights = {}
    for deal in (1, 2, 3):
        await world.skip_to_result(people)
        for remark, sign in LONGEST_REMARKS.items() if deal != 2 else ():
            await with_remark(world, remark)
            assert sign in text(world.table())
            measured = await browser.heights(ann, f"remark-{deal}-{remark.split()[0]}-{locale}")
            heights[deal, remark] = measured[world.table().id]
        if deal < 3:
            for person in people:
                await press(person, "PlayAgain:")
            await world.wait(2)
    assert world.sql("SELECT count(*) FROM tables WHERE ends_match") == [(1,)]
    assert max(heights.values()) <= RESULT, heights
