"""Each page of the leaderboard, statistics, history, a replay and a review fits a phone."""

from dataclasses import replace
from itertools import chain, count, product

import pytest

from bot.features.history.listing import Replay
from bot.features.review.findings import findings_code
from bot.features.standings.board_store import Order
from bot.features.standings.leaderboard import ShowBoard, ShowPodiums, ShowRecords
from bot.features.tournament.standings import TournamentWinners
from bot.storage.archive import finished_deal
from bot.storage.records import Phase
from tests.archive import played_table, record, store
from tests.browser import needs_chromium
from tests.reviews import findings_of
from tests.world import labels

pytestmark = needs_chromium

TALLEST = 650
WIDE_NAMES = ["W" * n + "M" * (32 - n) for n in range(12, 2, -1)]  # Wider on screen than any Chinese name.


@pytest.fixture(params=["en-US", "zh-TW", "id"])
def people(request, world):
    people = [world.person(name) for name in WIDE_NAMES]
    world.locales = dict.fromkeys([world.guild.id, *(person.id for person in people)], request.param)
    world.language = request.param
    return people


async def open_page(person, control):
    """In a private message of its own."""
    message = (await person.command("history")).response
    person.world.simulator.aim_click(person.actor, message, control)()
    await person.world.env.settle()
    return message


async def measure(browser, person, name, pages):
    """Their heights, by message id."""
    heights = await browser.heights(person, f"{name}-{browser.world.language}")
    heights = {page.id: heights[page.id] for page in pages}
    print(name, list(heights.values()))
    assert max(heights.values()) <= TALLEST
    return heights


async def test_standings_statistics_and_history(world, browser, people):
    reader = people[0]
    await reader.command("duel", open=True)
    await reader.leave()
    await reader.command("duel")
    await reader.leave()
    world.sql("INSERT INTO seasons (guild_id, number, ended_at) VALUES (?, 1, 0)", world.guild.id)
    for start in range(7):
        await record(world, people[start : start + 4], [0, 39, 39, 39])
    await record(world, [*people[1:4], reader], [0, 39, 39, 39])
    world.sql("UPDATE standings SET penalty = 123456 + (user_id = ?), deals = 12345, wins = 2345", reader.id)
    world.sql("UPDATE standings SET rated = 12344, rated_net = -123456 - (user_id = ?)", reader.id)
    world.sql("UPDATE standings SET rated_penalty = penalty, net = rated_net")
    world.sql("UPDATE standings SET rated = 4 WHERE user_id IN (?, ?)", reader.id, people[1].id)
    for season, (number, person) in product(range(996, 1000), enumerate(people)):
        world.sql(
            "INSERT INTO podiums VALUES (?, ?, ?, ?)", world.guild.id, season, person.id, 1 + number % 3
        )
    world.sql("INSERT INTO match_winners SELECT table_id, seat, guild_id, user_id FROM results")
    world.sql("UPDATE careers SET biggest_win = 117, worst_cards = -12.3, longest_run = 12")
    world.sql("UPDATE careers SET biggest_win_in = 123460, worst_cards_in = 123460, longest_run_in = 123460")
    world.sql("UPDATE deals SET struck = number > 123456 + 3")
    for kind in ["strike", "restore", "bar", *["lift"] * 4]:
        world.sql(
            "INSERT INTO rulings (guild_id, made_at, admin_id, kind, deal, user_id) "
            "VALUES (?, 0, ?, ?, 123456, ?)",
            *(world.guild.id, reader.id, kind, people[1].id),
        )
    world.sql("UPDATE standings SET draws = 1234 WHERE game = 'duel'")
    world.sql("UPDATE standings SET rating = 1000 WHERE user_id = ?", reader.id)
    world.sql("UPDATE careers SET losing = 123, most_won = 123, most_lost = 123, caught = 1234")
    world.sql("UPDATE rivalries SET deals = 12345, ahead = 2345, behind = 2345")
    world.sql("UPDATE deals SET number = number + 123456, finished_at = finished_at - 3000")

    for number in range(100, 120):
        world.sql("INSERT INTO tournaments VALUES (?1, ?2, ?1, 1, '', '', 1)", number, world.guild.id)
        for person in people[:3]:
            world.sql("INSERT INTO tournament_titles VALUES (?, ?)", number, person.id)

    views = [
        TournamentWinners(0),
        ShowBoard("bigtwo", "rating", 2, menus=True),
        ShowBoard("duel"),
        ShowRecords(),
        ShowPodiums(),
    ]
    views += [ShowBoard("bigtwo", order, 2) for order in Order]
    pages = [await open_page(reader, view.custom_id) for view in views]
    pages.append((await reader.command("leaderboard")).response)
    pages += [await open_page(reader, f"ShowHistory:False:{page}") for page in (0, 1)]
    pages.append(await open_page(reader, "ShowRulings:0"))
    pages += [await open_page(reader, f"ShowStats:{reader.id}:{more}") for more in (True, False)]
    assert world.files(pages[-1])
    await measure(browser, reader, "standings", pages)


async def test_details_and_an_admins_questions(world, browser, people, monkeypatch):
    monkeypatch.setattr("tests.archive.TABLE_IDS", count(1))  # The same deal, whatever ran before.
    admin = world.person("Eve", manage_guild=True)
    world.locales[admin.id] = world.language
    match = played_table(world.guild.id, people[:4], goal="deals 10")
    match = replace(match, phase=Phase.RESULT, ending=None, earlier=((0, 39, 39, 39),) * 8)
    await store(world.simulator.database, [replace(match, channel_id=None)])
    await world.simulator.restart()
    pages = [(await admin.command("strike", "bigtwo-admin", deal=1)).response]
    pages.append((await admin.command("bar", "bigtwo-admin", member=people[0].actor)).response)
    for start in range(0, 10, 2):
        await record(world, people[start : start + 2], *[[0, 39]] * 5)
    pages.append((await admin.command("season", "bigtwo-admin")).response)
    await measure(browser, admin, "rulings", pages)
    pages = [await open_page(people[0], f"ShowDetails:{match.id}:{page}") for page in (2, 1)]
    await measure(browser, people[0], "details", pages)


async def played(world, people, size):
    """A deal whose every move is its player's own. Returns its table's id, and its moves."""
    await record(world, people[:size], None, size=size)
    world.sql("UPDATE moves SET cause = 'player'")
    [(table_id,)] = world.sql("SELECT table_id FROM deals ORDER BY number DESC LIMIT 1")
    return table_id, world.sql("SELECT number, seat, move FROM moves WHERE table_id = ? ORDER BY 1", table_id)


@pytest.mark.parametrize("pictures", [True, False])
async def test_replays_and_reviews(world, browser, people, pictures):
    reader = people[0]
    await reader.command("duel")
    await reader.leave()
    [(duel_id,)] = world.sql("SELECT table_id FROM deals")
    deals = [await played(world, people, size) for size in (3, 4)]
    world.set_bot_permissions(attach_files=pictures)
    await reader.command("start")  # So that a review has its way back.

    summaries, reviews, replays = [], [], []
    for table_id, _moves in deals:
        finished = await finished_deal(world.simulator.database, world.guild.id, table_id)
        code = findings_code(findings_of(finished.deal, 0))
        summary, *pages = [
            await open_page(reader, f"ReviewPage:{table_id}:{page}:{code}") for page in range(4)
        ]
        summaries.append(summary)
        reviews += pages
    assert all(len(labels(page)) == 4 for page in reviews)
    for table_id, moves in [(duel_id, []), *deals]:
        longest = max(moves, key=lambda move: len(move[2]), default=[9])[0] + 1
        replays.append(
            [await open_page(reader, Replay(table_id, step=step).custom_id) for step in (0, 999, longest)]
        )
    pages = [*reviews, *chain(*replays)]
    assert all(bool(world.files(page)) == pictures for page in pages)

    heights = await measure(browser, reader, "pictures" if pictures else "text", [*summaries, *pages])

    for steps in replays:
        # The buttons are at the bottom. A line with an emoji is 2 px taller than one without.
        of_steps = [heights[step.id] for step in steps]
        assert max(of_steps) - min(of_steps) < (10 if pictures else 30)
