"""`bigtwo demo`, as a real process."""

import os
import re
import signal
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

import aiohttp
import pytest
from playwright.async_api import async_playwright, expect

from bot.demo.script import buttons_of, taps_for_turn, text_of
from tests.browser import DESKTOP, PHONE, launch, needs_chromium
from tests.demo_page import Tab
from tests.standin.interactions import PATIENCE_SECONDS


async def start_demo(bigtwo, *flags):
    """Returns the page's address, and the database."""
    bigtwo.process = await bigtwo.spawn("demo", *flags, stdout=PIPE)
    output = (await bigtwo.process.stdout.readuntil(b"stops the demo.\n")).decode()
    return re.search(r"http://\S+", output)[0], Path(re.search(r"\): (.*)", output)[1])


async def stop_demo(bigtwo, how=signal.SIGTERM):
    bigtwo.process.send_signal(how)
    output, _ = await bigtwo.process.communicate()
    assert (bigtwo.process.returncode, output.decode()) == (0, "")


class Socket:
    """A guest with no browser."""

    @classmethod
    async def open(cls, session, url):
        guest = cls()
        guest.socket = await session.ws_connect(url + "socket")
        await guest.hear("you")
        return guest

    async def hear(self, kind):
        while True:
            news = await self.socket.receive_json(timeout=PATIENCE_SECONDS)
            if "view" in news:
                self.channel = news["view"]["channels"][0]
            if kind in news:
                return news[kind]

    async def send(self, **action):
        await self.socket.send_json(action | {"channel": self.channel["id"]})

    async def sees(self, pattern):
        while True:
            for message in self.channel["messages"]:
                if match := re.search(pattern, text_of(message["components"])):
                    return message, match
            await self.hear("view")


async def test_the_scripted_demo_prints_a_whole_deal_and_leaves_the_real_database_alone(bigtwo):
    del bigtwo.environment["DISCORD_TOKEN"]
    code, output = await bigtwo.call("demo", "--auto")
    assert code == 0
    assert "👈" in output
    [penalty] = re.findall(r"Guest (\d+) · so far", output)
    assert f"total {penalty} · 1 deal" in output
    assert not bigtwo.database.exists()


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_it_answers_only_its_own_page_and_leaves_nothing_behind(bigtwo, how):
    url, database = await start_demo(bigtwo)
    async with aiohttp.ClientSession() as session:
        for headers, status in [({}, 200), ({"Host": "a.invalid"}, 403), ({"Origin": "null"}, 403)]:
            async with session.get(url, headers=headers) as response:
                assert response.status == status
        with pytest.raises(aiohttp.WSServerHandshakeError):
            await session.ws_connect(url + "socket", origin="http://a.invalid")
        await Socket.open(session, url)
        assert database.exists()
        await stop_demo(bigtwo, how)
    assert not database.parent.exists()


async def test_commands_are_suggested_and_bad_ones_explained(bigtwo):
    url, _ = await start_demo(bigtwo)
    async with aiohttp.ClientSession() as session:
        guest = await Socket.open(session, url)
        for line, offered in {
            "/lead": ["/bigtwo leaderboard "],
            "/bigtwo start se": ["/bigtwo start seats:"],
            "/bigtwo start rules:t": ["/bigtwo start rules:taiwan "],
            "/bigtwo start seats:2 thread:false ": ["/bigtwo start seats:2 thread:false rules:"],
            "/bigtwo stats member:": ["/bigtwo stats member:Guest "],
        }.items():
            await guest.send(typing=line)
            assert [each["line"] for each in await guest.hear("suggestions")] == offered
        for line, cause in {
            "/nothing": "no command /nothing",
            "/bigtwo start seats:9": "Choose from: 2, 3, 4",
            "/bigtwo start colour:red": 'no option "colour"',
            "/bigtwo play": "needs cards",
            "/bigtwo play " + "3" * 101: "at most 100",
            "/bigtwo help me": "takes nothing",
            "/bigtwo-admin strike deal:two": "whole number",
            "/bigtwo-admin strike deal:0": "from 1 to",
            "/bigtwo-admin strike deal:" + "9" * 20: "from 1 to",
        }.items():
            await guest.send(say=line)
            assert cause in await guest.hear("refusal")
    await stop_demo(bigtwo)


async def test_every_command_can_be_sent_with_each_of_its_options(bigtwo):
    url, _ = await start_demo(bigtwo)
    async with aiohttp.ClientSession() as session:
        guest, other = await Socket.open(session, url), await Socket.open(session, url)

        async def offered(line):
            await guest.send(typing=line)
            return [each["line"] for each in await guest.hear("suggestions")]

        lines = []
        for start in await offered("/"):
            command = " ".join(start.split()[:2]) + " "
            lines += [command] * (command == start)
            for option in await offered(command):
                lines.append([option + "2", *await offered(option)][-1])
        assert {"/bigtwo-admin strike deal:2", "/bigtwo stats member:Ben "} < set(lines)
        for line in lines:
            await guest.send(say=line)
            await guest.send(say="/next")
            assert "no command /next" in await guest.hear("refusal"), line
        await other.send(say="/bigtwo-admin strike deal:77")
        await other.sees("77")
    await stop_demo(bigtwo)


async def test_kept_scores_are_there_in_the_next_run(bigtwo):
    async with aiohttp.ClientSession() as session:
        url, database = await start_demo(bigtwo, "--keep")
        guest = await Socket.open(session, url)
        panel, _ = await guest.sees("Wait for friends")
        await guest.send(tap=buttons_of(panel["components"])["Deal"]["custom_id"], message=panel["id"])
        moved_at = None
        while True:
            panel, state = await guest.sees(r"Your turn|You: \*\*(\d+)")
            if state[1]:
                break
            if moved_at != (position := buttons_of(panel["components"])["Pass"]["custom_id"]):
                moved_at, taps = position, taps_for_turn(panel["components"])
                move = " ".join(tap for tap in taps if tap not in ("Clear", "Play"))
                await guest.send(say=f"/bigtwo play {move}")
            await guest.hear("view")
        await stop_demo(bigtwo)

        url, _ = await start_demo(bigtwo, "--keep")
        guest = await Socket.open(session, url)
        await guest.sees("Wait for friends")
        await guest.send(say="/bigtwo leaderboard")
        board, _ = await guest.sees(f"total {state[1]} · 1 deal")
        assert abs(datetime.now(UTC) - datetime.fromisoformat(board["timestamp"])).total_seconds() < 3600
        await stop_demo(bigtwo)
    assert (database.exists(), bigtwo.database.exists()) == (True, False)


@asynccontextmanager
async def phone_browser():
    expect.set_options(timeout=1000 * PATIENCE_SECONDS)
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        context = await browser.new_context(viewport=PHONE)
        context.set_default_timeout(1000 * PATIENCE_SECONDS)
        yield context
        await browser.close()


async def photograph(tab, name):
    if folder := os.environ.get("SCREENSHOTS"):
        await tab.page.screenshot(path=Path(folder) / f"demo-{name}.png")


async def fetch_hand(tab):
    before = await tab.newest.get_attribute("data-key")
    await tab.enter("/bigtwo hand")
    await expect(tab.newest).not_to_have_attribute("data-key", before)
    await expect(tab.newest).to_contain_text("used /bigtwo hand")


async def play_out(*tabs):
    for tab in tabs:
        await tab.place_of("More")
    while not all([await tab.offers("Play again") for tab in tabs]):
        for tab in tabs:
            await tab.move_if_due()
    for tab in tabs:  # The public result follows.
        await expect(tab.page.locator(".box").last).to_contain_text("Penalty points")
        await expect(tab.newest).to_contain_text("You: ")


@needs_chromium
async def test_players_are_called_to_a_thread_whose_tab_shows_its_name_and_the_ping(bigtwo):
    url, _ = await start_demo(bigtwo)
    async with phone_browser() as context:
        one, two, three = [await Tab.open(context, url) for _ in range(3)]
        await one.enter("/bigtwo-admin settings")
        await expect(one.newest).to_contain_text("used /bigtwo-admin settings")
        await one.newest.locator(".menu").first.click()
        await one.page.get_by_role("option", name="Role to call").click()
        await one.tap("Make a selection")
        await one.tap("@Players")
        await expect(one.newest.locator(".mention").first).to_have_text("@Players")

        tabs = one.page.locator("#channels button")
        for count, tab in enumerate((two, three), 2):
            await tab.enter("/bigtwo start thread:true")
            await expect(tabs).to_have_count(count)
        await three.page.locator("#channels button").last.click()
        await three.enter("/bigtwo hand")
        await three.tap("Call players")
        await expect(tabs.last).to_contain_text("@1")
        await photograph(one, "threads")
        assert await tabs.evaluate_all("tabs => tabs.filter(tab => tab.scrollWidth > tab.clientWidth)") == []
        await tabs.last.click()
        await expect(one.page.locator(".pinged")).to_contain_text("@Players")
        await expect(tabs.last).not_to_contain_text("@")
        await stop_demo(bigtwo)


@needs_chromium
async def test_two_people_play_two_deals_on_phones_and_open_the_leaderboard(bigtwo):
    url, _ = await start_demo(bigtwo)
    async with phone_browser() as context:
        one, two = await Tab.open(context, url), await Tab.open(context, url)
        await two.page.reload()
        await expect(two.page.locator("#you")).to_have_text("You are Ben")
        await photograph(one, "lobby")

        await two.enter("<b>**hi**</b>")
        await expect(one.newest).to_contain_text("<b>**hi**</b>")
        await one.tap("/")
        await photograph(one, "commands")
        await one.page.fill("#line", "/bigtwo le")
        await one.tap("/bigtwo leave")
        await expect(two.page.locator("#messages")).not_to_contain_text("host")
        await one.enter("/bigtwo start rules:classic seats:3")
        await expect(two.newest).to_contain_text("Computers take the 2 open seats")
        await two.tap("Join")
        await expect(one.newest).to_contain_text("when everyone is in")
        await one.tap("Deal")

        await one.place_of("More")
        while not (due := [tab for tab in (one, two) if taps_for_turn(await tab.panel())]):
            await one.page.wait_for_timeout(50)
        mover, other = due[0], two if due[0] is one else one
        for place in [await mover.place_of(card) for card in (await mover.cards())[:5]]:
            await mover.page.mouse.click(*place)  # With no wait for an answer.
        await mover.has_chosen(5)
        await photograph(mover, "hand")
        await mover.tap("Clear")
        await mover.has_chosen(0)

        await mover.page.fill("#line", "/bigtwo play ")
        await mover.tap("cards")
        await expect(mover.page.get_by_role("option").first).to_contain_text(re.compile("[♦♣♥♠]|[Pp]ass"))
        await mover.page.fill("#line", "")
        if await mover.page.locator(".menu:enabled").count():  # They may have nothing to play.
            for chat in ("hurry up", "any day now"):
                await mover.tap("Pick a play")
                play = mover.page.get_by_role("option").filter(has_text=re.compile("[♦♣♥♠]")).first
                await other.enter(chat)
                await expect(mover.page.locator("#messages")).to_contain_text(chat)
                await photograph(mover, "menu")
                await mover.tap((await play.text_content()).replace("\ufe0e", ""))
                await expect(mover.page.locator("#messages")).to_contain_text("Selected:")
                await fetch_hand(mover)
                await mover.tap("Clear")
                await mover.has_chosen(0)
        for tab in (one, two):
            await fetch_hand(tab)

        await play_out(one, two)
        await photograph(one, "result")
        await one.tap("Play again")
        await expect(two.page.locator(".private").last).to_contain_text("Your seat is kept")
        await two.tap("Play again")
        await play_out(one, two)

        await one.tap("Review")
        await expect(one.newest).not_to_contain_text("You: ")
        review = one.page.locator(f"[data-key='{await one.newest.get_attribute('data-key')}']")
        await two.page.fill("#line", "/lead")
        await two.tap("/bigtwo leaderboard")
        await expect(two.newest).to_contain_text(re.compile("2 deals.*2 deals"))
        await expect(two.newest).to_be_in_viewport(ratio=0.9)
        await photograph(two, "leaderboard")
        await two.tap("View")
        menus = two.newest.locator(".menu")
        await expect(menus.nth(1)).to_be_visible()
        first, *others = await menus.all_text_contents()
        await two.tap(first)
        await two.tap(await two.page.locator("[role=option][aria-selected=false]").first.text_content())
        await expect(menus).to_have_count(0)
        await two.tap("View")
        await expect(menus.first).not_to_have_text(first)
        await expect(menus.last).to_have_text(others[-1])
        await photograph(two, "menus")
        await expect(review.locator(".thinking")).to_have_count(0)
        await one.page.set_viewport_size(DESKTOP)
        await photograph(one, "desktop")
        for tab in (one, two):
            assert tab.errors + await tab.page.evaluate("brokenPictures") == []
        await stop_demo(bigtwo)
        await expect(one.page.get_by_role("alert")).to_contain_text("The demo has stopped")


@needs_chromium
async def test_one_visitor_sees_a_tournament_through_with_simulated_members(bigtwo):
    url, _ = await start_demo(bigtwo)
    async with phone_browser() as context:
        tab = await Tab.open(context, url)
        here = tab.page.locator("#channels [aria-current=true]")
        await tab.enter("/bigtwo tournament")
        await expect(tab.newest).to_contain_text(re.compile(r"7 players.*\(sim\)"))
        await photograph(tab, "sign-up")
        await tab.tap("Join")
        await expect(tab.newest).to_contain_text("You are in")
        await tab.tap("Options")
        for usual, shortest in {"3 rounds": "1 round", "3 deals": "1 deal"}.items():
            await tab.tap(usual)
            await tab.tap(shortest)
            await expect(tab.newest).to_contain_text(shortest)
        await photograph(tab, "options")
        await tab.page.get_by_role("button", name="Start", exact=True).click()

        await tab.place_of("You were pinged")
        await expect(tab.page.locator("#messages")).to_contain_text("Table 1 · Table 2")
        await photograph(tab, "ping")
        await tab.tap("You were pinged")
        await expect(tab.page.locator(".pinged")).to_contain_text("@Guest")
        await expect(tab.page.locator("#pinged")).to_be_empty()
        for link, thread in {"Table 1": "Table 1", "#Table 2": "Table 2"}.items():
            await tab.tap("# big-two")
            await tab.tap(link)
            await expect(here).to_contain_text(thread)
        await tab.tap("# big-two")
        await expect(here).to_contain_text("big-two")
        await tab.tap("Join")
        await expect(tab.newest).to_contain_text("Your table is in")
        await tab.tap("#Table")
        await expect(tab.page.locator(".pinged")).to_contain_text("@Guest")
        await photograph(tab, "seat")
        await tab.tap("My hand")
        await tab.place_of("More")
        await photograph(tab, "table")
        while not await tab.offers("Standings"):
            await tab.move_if_due()
        await photograph(tab, "score")

        await tab.tap("# big-two")
        # The panel of the lobby that the demo opens with may come down below it.
        await expect(tab.page.locator("article", has_text="Tournament 1🏆")).to_be_in_viewport(ratio=0.9)
        await photograph(tab, "podium")
        await tab.tap("Standings")
        standings = await tab.page.locator("article.private", has_text="(sim)").inner_text()
        assert "Guest" in standings
        assert (standings.count("(sim)"), standings.count("💤")) == (7, 0)
        assert tab.errors + await tab.page.evaluate("brokenPictures") == []
        await stop_demo(bigtwo)
