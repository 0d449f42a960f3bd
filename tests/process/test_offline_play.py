"""`bigtwo play` and `bigtwo demo`."""

import asyncio
import os
import re
import tomllib
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from bot.demo.script import cards_in, taps_for_turn
from engine import GameController, strategy
from engine.cards import card_codes
from tests.world import seed_opened_by
from tools.chromium import chromium_path, launch_options

# A card's button is its rank beside an emoji, which is named for the suit.
READ_LABELS = """buttons => buttons.map(button => {
    const suit = (button.querySelector("img")?.alt ?? "").replaceAll(":", "");
    return button.innerText.trim() + ({diamonds: "♦", clubs: "♣", hearts: "♥", spades: "♠"}[suit] ?? "");
})"""
READ_TEXT = """elements => elements.map(function read(node) {
    const suit = {diamonds: "♦", clubs: "♣", hearts: "♥", spades: "♠"}[node.alt?.replaceAll(":", "")];
    const text = node.childNodes.length ? [...node.childNodes].map(read).join("") : node.textContent;
    return suit ?? text;
})"""


async def test_version(bigtwo):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert await bigtwo.call("--version") == (0, f"bigtwo {project['version']}\n")


async def test_a_deal_in_the_terminal(bigtwo):
    seed = seed_opened_by(0)
    game = GameController.deal(seed=seed)
    game.play([strategy("easy", 1), *[strategy("normal")] * 3])
    moves = [card_codes(play.cards).upper() if play else "pass" for seat, play in game.history if seat == 0]

    process = await bigtwo.spawn("play", "--seed", seed, stdin=PIPE, stdout=PIPE)
    output, _ = await process.communicate("\n".join(["", "[red]", "pass", *moves]).encode())

    output = output.decode()
    assert process.returncode == 0
    for refusal in (
        "Pick some cards first",
        "isn't a card",
        "You start this round, so you can't pass",
    ):
        assert refusal in output
    assert f"Player · penalty {game.penalties[0]}\n" in output
    assert sorted(map(int, re.findall(r"penalty (\d+)", output))) == sorted(game.penalties)


@pytest.mark.parametrize("table", [["--rules", "taiwan", "--seats", "3"], ["--seats", "2"]])
async def test_watching_a_deal_and_verifying_it(bigtwo, table):
    code, played = await bigtwo.call("play", "--auto", "--seed", 5, *table)
    assert (code, "wins" in played) == (0, True)
    _, checked = await bigtwo.call("verify", played.splitlines()[-1], *table)
    promise, *hands = checked.splitlines()
    assert promise in played
    for letter, hand in zip("ABC", hands, strict=False):
        moves = re.findall(
            f"Computer {letter} played .*|Computer {letter} · penalty .*\n.*each(?:\n  .*[♦♣♥♠].*)+", played
        )
        assert set(cards_in(" ".join(moves))) == set(cards_in(hand))


async def test_a_duel_in_the_terminal(bigtwo):
    process = await bigtwo.spawn("play", "duel", "--open", "--seed", 1, stdin=PIPE, stdout=PIPE)
    output, _ = await process.communicate("\n".join(["x", *"23456789TJQKA" * 26]).encode())
    output = output.decode()
    assert "isn't a card" in output
    assert (output.count("Played: "), len(cards_in(output.split("\n\n")[0]))) == (26, 104)
    assert sum(map(int, re.findall(r"(?m)^[\w ]+ · (\d+)$", output))) == 396


async def test_a_bad_seed_is_explained(bigtwo):
    code, output = await bigtwo.call("verify", "1234")
    assert (code, "64 digits" in output) == (2, True)


async def test_the_scripted_demo_prints_a_whole_deal_and_leaves_the_real_database_alone(bigtwo):
    del bigtwo.environment["DISCORD_TOKEN"]
    code, output = await bigtwo.call("demo", "--auto")
    assert code == 0
    assert "👈" in output
    [penalty] = re.findall(r"Guest (\d+) · so far", output)
    assert f"total {penalty} · 1 deal" in output
    assert not bigtwo.database.exists()


@pytest.mark.skipif(not chromium_path() and not os.environ.get("CI"), reason="needs Chromium")
async def test_the_demo_in_a_browser(bigtwo):
    bigtwo.environment["BIGTWO_COMPUTER_DELAY"] = "0.3"
    bigtwo.process = await bigtwo.spawn("demo", stdout=PIPE)
    url = re.search(r"http://127\.0\.0\.1\S+", (await bigtwo.process.stdout.readuntil(b"tap Deal")).decode())[
        0
    ]
    expect.set_options(timeout=30_000)

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(**launch_options())
        page = await browser.new_page(viewport={"width": 900, "height": 1200})
        await page.goto(url)
        channel = page.locator("#channel-message-list")

        async def tap(label):
            labels = await channel.get_by_role("button").evaluate_all(READ_LABELS)
            place = max(place for place, shown in enumerate(labels) if shown.startswith(label))
            await channel.get_by_role("button").nth(place).click()

        await expect(channel).to_contain_text("Deal")
        await tap("Deal")
        positions = set()
        for _ in range(2):  # The second turn comes round only if the computers' moves arrive by themselves.
            await expect(channel).to_contain_text("Your turn")
            labels = await channel.get_by_role("button").evaluate_all(READ_LABELS)
            headings = await channel.locator("h2").evaluate_all(READ_TEXT)
            status = {"type": 10, "content": f"## {headings[-1]}"}
            positions.add((*labels, status["content"]))
            buttons = [{"type": 2, "label": label.strip()} for label in labels]
            for label in taps_for_turn([status, {"type": 10, "content": "Your turn"}, *buttons]):
                before = await channel.inner_text()
                await tap(label)
                async with asyncio.timeout(30):
                    while await channel.inner_text() == before:
                        await page.wait_for_timeout(50)
                await expect(channel.locator("button[aria-disabled=true]")).to_have_count(0)
        assert len(positions) == 2
        await browser.close()
