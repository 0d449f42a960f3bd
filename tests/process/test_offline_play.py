"""`bigtwo play` and `bigtwo verify`."""

import re
import tomllib
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest

from bot.demo.script import cards_in
from engine import GameController, Rules, strategy
from engine.cards import card_codes
from tests.world import seed_opened_by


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


async def test_house_rules_in_the_terminal(bigtwo):
    table = ["--seats", "3", "--switch", "suits=scdh", "--switch", "scoring=places"]
    rules = Rules.preset("classic", suits="♠♣♦♥", scoring="places")
    seed = next(
        s
        for s in range(99)
        if GameController.deal(rules, 3, s).dealt != GameController.deal(players=3, seed=s).dealt
    )

    code, played = await bigtwo.call("play", "--auto", "--seed", seed, *table)

    [first] = re.findall(r"(Computer \w) · 🥇 out", played)
    assert (code, f"{first} wins" in played, "Scoring: For places" in played) == (0, True, True)
    assert re.findall(r"penalty (\d+)", played) == ["0", "1", "2"]
    _, checked = await bigtwo.call("verify", played.splitlines()[-1], *table)
    hands = [set(cards_in(line)) for line in checked.splitlines()[1:]]
    assert hands == list(map(set, GameController.deal(rules, 3, seed).dealt))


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
