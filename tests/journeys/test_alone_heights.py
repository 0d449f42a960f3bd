"""Every screen of the lesson, of practice and of the daily deal, measured in a browser at a phone's width."""

import os
from pathlib import Path

import pytest

from bot.demo.script import buttons_of
from bot.features.lesson.mode import WHOLE_DEAL
from bot.locales import language_for
from bot.tables.games.bigtwo import RULE_SWITCHES
from bot.ui.languages import LANGUAGE
from bot.ui.transport.calls import Channel, Content
from tests import daily
from tests.browser import needs_chromium
from tests.journeys.test_guides import WORDIEST, pick
from tests.journeys.test_heights import HAND, NAMES, PAGE, RESULT, press, seat
from tests.person import labels

pytestmark = needs_chromium

COMMAND_LINE = 22  # Above a command's answer.
SHOWN_AT_ONCE = 25


class Copies:
    """A panel changes in place, so copies of it are posted elsewhere, to be measured together."""

    def __init__(self, world, person):
        self.world, self.person, self.kept = world, person, []

    def keep(self, name, limit, message=None):
        self.kept.append((name, limit, (message or self.person.private[-1]).components))

    async def too_tall(self, browser, locale):
        heights = {}
        for start in range(0, len(self.kept), SHOWN_AT_ONCE):
            reader = self.person.at(self.world.guild.create_text_channel(f"copies-{start}"))
            channel, posted = Channel(self.world.env.bot, reader.channel.id, lambda parts: parts), {}
            for name, limit, components in self.kept[start : start + SHOWN_AT_ONCE]:
                await self.world.wait(600)  # So that each has its header.
                posted[await channel.send(Content(components), name)] = name, limit
            measured = await browser.heights(reader)
            if folder := os.environ.get("SCREENSHOTS"):
                for id_, (name, _limit) in posted.items():
                    await browser.photograph(Path(folder) / f"alone-{name}-{locale}-phone.png", id_)
            heights |= {posted[id_]: height + COMMAND_LINE for id_, height in measured.items()}
        self.world.leaks.clear()
        assert len(heights) == len(self.kept)
        return {name: height for (name, limit), height in heights.items() if height > limit}


def has(person, ending):
    return any(b["custom_id"].endswith(ending) for b in buttons_of(person.panel.components).values())


@pytest.mark.parametrize("locale", NAMES)
async def test_the_lesson_and_practice(world, browser, locale):
    admin = world.person("Admin", manage_guild=True)
    await admin.command("settings", "bigtwo-admin")
    for switch, position in WORDIEST.items():
        await pick(admin, RULE_SWITCHES[switch].name, str(position))
    [ann] = seat(world, locale, people=1)
    copies = Copies(world, ann)

    await ann.command("learn")
    for part in range(WHOLE_DEAL + 1):
        turn = 0
        while ann.hand:
            copies.keep(f"{part}.{(turn := turn + 1)}", HAND)
            await press(ann, "ShowAdvice:")
            if ann.selected and (part < WHOLE_DEAL or turn == 1):
                await press(ann, "PassTurn:")
                copies.keep(f"{part}.{turn}.wrong", HAND)
                await press(ann, "ShowAdvice:")
            copies.keep(f"{part}.{turn}.hint", HAND)
            await press(ann, "PlayMove:" if ann.selected else "PassTurn:")
            await world.wait(4)
        copies.keep(f"{part}.done", RESULT)
        await ann.tap(labels(ann.panel)[0])
    copies.keep("ending", PAGE)

    await press(ann, "Practise")
    await world.wait(4)
    copies.keep("practice", HAND)
    await press(ann, "AskHint:")
    copies.keep("hint", 560)
    await press(ann, "ShowMore:")
    copies.keep("more", HAND)
    await press(ann, "PracticeOptions:")
    copies.keep("options", PAGE)
    await press(ann, "ShowHand:")
    while ann.hand:  # Passing leaves the most cards to show.
        offered = [choice["value"] for choice in await ann.suggestions("")]
        if offered:
            await ann.command("play", cards="pass" if "pass" in offered else offered[0])
        await world.wait(3)
    await ann.command("hand")
    copies.keep("result", RESULT)

    assert await copies.too_tall(browser, locale) == {}


@pytest.mark.parametrize("locale", NAMES)
async def test_the_daily_deal(world, browser, locale):
    ann = world.person(NAMES[locale][0], manage_guild=True)
    world.locales |= dict.fromkeys([world.guild.id, ann.id], locale)
    copies = Copies(world, ann)

    async def go(action, name, limit):
        await press(ann, action, on=ann.private[-1])
        await world.wait(4)
        copies.keep(f"daily-{name}", limit)

    async def front_page(name):
        copies.keep(f"daily-{name}", PAGE, await daily.front_page(ann))

    await ann.command("settings", "bigtwo-admin")
    await pick(ann, LANGUAGE.name, language_for(locale))
    await ann.command("daily", "bigtwo-admin")
    await go("PostWinners:", "settings", PAGE)
    await front_page("first")
    await go("Today:True", "hand", HAND)
    await go("ShowMore:", "more", HAND)
    daily.add_results(world, range(100, 112), name=NAMES[locale][3])
    await go("Leave:", "leaving", HAND)
    await go("LeaveForGood:", "lost", RESULT)
    await go("OpenBoards:", "today", PAGE)
    [menu] = [c for row in ann.private[-1].components for c in row.get("components", []) if "options" in c]
    await ann.actor.select(
        ann.private[-1], ["ShowDailyBoard:2026-01-01:2026-01-31:0"], custom_id=menu["custom_id"]
    )
    copies.keep("daily-month", PAGE)

    await daily.wait_until(world, "2026-01-02 00:01")
    copies.keep("daily-winners", RESULT, world.public()[-1])
    await front_page("next")
    await press(ann, "Today:True", on=ann.private[-1])
    await daily.play_as_expert(ann)
    copies.keep("daily-won", RESULT)
    await front_page("done")
    await press(ann, "Share:", on=ann.private[-1])
    copies.keep("daily-shared", RESULT, world.public()[-1])

    await press(ann, "ShowLine:", on=await daily.front_page(ann))
    for label in ("›", "»"):  # A copy would lack the picture.
        await ann.tap(label, on=ann.private[-1])
        await world.wait(1)
        heights = await browser.heights(ann, f"alone-daily-line-{ord(label)}-{locale}")
        assert heights[ann.private[-1].id] + COMMAND_LINE <= PAGE
    assert await copies.too_tall(browser, locale) == {}
