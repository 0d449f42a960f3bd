"""A game needs only its own files and a line in each registry."""

import re
from pathlib import Path

import pytest

import bot
from bot.demo.script import cards_in
from tests.third_game import registered
from tests.world import World, text


@pytest.fixture
async def world(tmp_path):
    with registered():
        async with World.running(tmp_path / "bigtwo.sqlite3") as world:
            yield world


async def test_it_is_played_timed_out_restarted_replayed_and_ranked(world):
    ann, bob = world.person("Ann"), world.person("Bob")
    await ann.command("high-card")
    await bob.tap("Join", on=world.table())
    await ann.set_options("3 cards each")
    await ann.tap("Deal")
    assert (len(ann.hand), len(bob.hand)) == (3, 3)
    await bob.tap(bob.hand[0])
    assert "It isn't your turn" in bob.sees
    hers, his = ann.hand[-1], bob.hand[0]
    await ann.tap(hers)

    await world.simulator.restart()
    await world.wait(1)
    assert cards_in(text(world.table())) == [hers]
    await world.wait(61)

    assert world.moves() == [(0, hers.code, "player"), (1, his.code, "timeout")]
    winner, loser = ("Ann", "Bob") if hers > his else ("Bob", "Ann")
    assert f"{winner} wins" in text(world.table())
    history = (await ann.command("history")).response
    await ann.choose(f"{winner} wins", on=history)
    await ann.tap("»", on=history)
    assert cards_in(text(history)) == [hers, his]
    board = (await ann.command("leaderboard")).response
    await ann.tap("High Card", on=board)
    assert re.findall(r"\d\. (\w+).*(\d) wins?", ann.told) == [(winner, "1"), (loser, "0")]
    assert "High Card" in text((await ann.command("stats")).response)
    assert world.sql("SELECT * FROM careers") == []


async def test_a_computer_plays_it_and_it_is_played_again(world):
    ann = world.person("Ann")
    await ann.command("high-card")
    await ann.tap("Deal")
    await ann.command("play", cards=ann.hand[0].code)
    await world.wait(2)
    assert [cause for _, _, cause in world.moves()] == ["player", "computer"]
    await ann.tap("Play again")
    assert len(ann.hand) == 2


def test_only_a_games_own_files_and_the_registries_import_it():
    root = Path(bot.__file__).parent
    a_games_module = re.compile(r"^from (bot\.\S+\.(bigtwo|duel)|engine\.(bigtwo|duel))", re.MULTILINE)
    importers = {
        file.relative_to(root).as_posix()
        for folder in ("storage", "tables", "ui")
        for file in (root / folder).rglob("*.py")
        if a_games_module.search(file.read_text("utf-8"))
    }
    assert {name for name in importers if not re.search("games/(bigtwo|duel)", name)} == {
        "tables/games/__init__.py",
        "ui/games/registry.py",
        "ui/games/commands.py",
    }
