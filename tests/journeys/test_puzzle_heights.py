"""Puzzles, reasons and the page for playing alone, measured in a browser at a phone's width."""

import pytest

from bot.locales import language_for, speaking
from bot.render.bigtwo.reasons import fault_text, reason_text
from bot.ui.screens.parts import screen, small
from engine import Card, Play
from engine.computers.reasons import Because, Merit
from tests.browser import needs_chromium
from tests.journeys.test_heights import HAND_WITH_MORE, NAMES, PAGE, RESULT, press, seat
from tests.puzzles import plays_the_obvious, solve

pytestmark = needs_chromium

SMALL_LINE = 21


@pytest.mark.parametrize("locale", NAMES)
async def test_a_puzzle_and_the_page_for_playing_alone_fit(world, browser, locale):
    [ann] = seat(world, locale, 1)
    world.sql("INSERT INTO puzzle_records VALUES (?, ?, 999, 888, 6, 11, 0)", ann.id, world.guild.id)
    for level in ("beginner", "easy", "normal", "expert"):
        world.sql("INSERT INTO practice_records VALUES (?, ?, ?, 999, 888)", ann.id, world.guild.id, level)
    for table_id in range(20):
        world.sql("INSERT INTO reviews VALUES (?, ?, ?, 10, 10)", ann.id, world.guild.id, table_id)
    await ann.command("puzzle")

    async def height(name, message=None):
        return (await browser.heights(ann, f"puzzle-{name}-{locale}"))[(message or ann.panel).id]

    for number in range(2):
        assert await height(number) <= HAND_WITH_MORE
        await plays_the_obvious(ann)
        assert await height(f"{number}-wrong") <= HAND_WITH_MORE
        await solve(ann)
        assert await height(f"{number}-solved") <= RESULT
        await press(ann, "OpenPuzzle:")
        await world.wait(2)
    assert (
        await height("alone", (await ann.command("stats")).response) <= PAGE - 2 * SMALL_LINE
    )  # For a streak.


@pytest.mark.parametrize("locale", NAMES)
async def test_each_reason_is_one_line(world, browser, locale):
    [ann] = seat(world, locale, 1)
    facts = [
        Because(
            merit,
            Play.parse(kept),
            Card.parse("10h"),
            (5, 12) if merit is Merit.CHALLENGES else (12, 25),
        )
        for merit in Merit
        for kept in (["qd qs qh", "9d 9s 9h 3d 3c"] if "KEEPS" in merit.name else ["3d 3c"])
    ]
    with speaking(language_for(locale)):
        faults = [each for each in facts if each.merit not in (Merit.NOTHING_BEATS_IT, Merit.ONLY_MOVE)]
        lines = {
            *map(reason_text, facts),
            *(fault_text(each, passed=p) for each in faults for p in (True, False)),
        }
    page = (await ann.command("help")).response
    world.env.backend.get_message(page.channel_id, page.id).components = screen("\n".join(map(small, lines)))
    await browser.heights(ann, f"reasons-{locale}")
    wrapped = await browser.evaluate(
        """() => [...document.querySelectorAll("#channel-message-list :is(small, [class*=subtext])")]
            .map(line => [line.getBoundingClientRect().height, line.textContent])"""
    )
    assert len(wrapped) == len(lines)
    assert [line for height, line in wrapped if height > SMALL_LINE + 4] == []
