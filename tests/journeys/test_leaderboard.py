import re
from itertools import count

from bot.demo.script import buttons_of
from tests.world import labels, text

TABLE_IDS = count(1)


def record(world, name, penalties):
    """Past results, written as the bot writes them."""
    user_id = next(TABLE_IDS)
    world.sql("INSERT INTO people VALUES (?, ?, ?, NULL)", world.guild.id, user_id, name)
    for penalty in penalties:
        table_id = next(TABLE_IDS)
        world.sql(
            "INSERT INTO results VALUES (?, 0, ?, ?, ?, ?, 0, 'bigtwo')",
            table_id,
            world.guild.id,
            user_id,
            penalty,
            not penalty,
        )
        world.sql("INSERT INTO results VALUES (?, 1, ?, NULL, 0, 1, 0, 'bigtwo')", table_id, world.guild.id)


async def test_an_empty_leaderboard_says_how_to_start(world):
    assert "/bigtwo start" in text((await world.person("Ann").command("leaderboard")).response)


async def test_rank_is_by_penalty_per_deal_and_newcomers_follow(world):
    record(world, "Lucky", [0, 0, 0, 0])
    record(world, "Rare", [3, 3, 3, 3, 3])
    record(world, "Keen", [0, 4] * 10)

    board = (await world.person("Ann").command("leaderboard")).response

    assert text(board).splitlines()[2:] == [
        "**1. Keen** · **2.0** a deal",
        "-# Total penalty 40 · 20 deals · 10 wins",
        "**2. Rare** · **3.0** a deal",
        "-# Total penalty 15 · 5 deals · 0 wins",
        "**Lucky** · **0.0** a deal · provisional",
        "-# Total penalty 0 · 4 deals · 4 wins",
    ]
    assert labels(board) == ["Duel"]


async def test_pages(world):
    for n in range(1, 24):
        record(world, f"P{n}", [n] * 5)
    ann = world.person("Ann")
    board = (await ann.command("leaderboard")).response
    assert buttons_of(board.components)["Previous"]["disabled"]

    await ann.tap("Next", "Next", on=board)
    assert re.findall(r"(\d+)\. P(\d+)", text(board)) == [("21", "21"), ("22", "22"), ("23", "23")]
    assert buttons_of(board.components)["Next"]["disabled"]
    await ann.tap("Previous", on=board)
    assert "Page 2 of 3" in text(board)
