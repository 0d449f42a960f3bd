"""`/bigtwo puzzle`."""

from functools import partial

from bot.demo.script import cards_in
from bot.features.puzzle.finding import fresh_setups
from bot.features.puzzle.mode import PUZZLE
from bot.tables.games.bigtwo import BIG_TWO, encode_move
from engine import strategy
from engine.bigtwo.sure_wins import SureWins
from engine.puzzles import prove
from tests.journeys.test_house_rules import set_for_server
from tests.journeys.test_progress import private_table
from tests.night import table_of
from tests.puzzles import plays_the_obvious, puzzle_of, solve, view_of
from tests.world import labels


def record(world):
    return world.sql("SELECT tried, solved FROM puzzle_records")


def length(person):
    return PUZZLE.state_of(puzzle_of(person)).plays


def throw_a_win_away(missed, position, seat):
    view = position.view(seat)
    proof = prove(view) if seat == 0 else None
    wrong = [play for play in view.legal_plays if proof and proof.plays > 1 and play not in proof.sure_moves]
    missed.extend([view] if wrong else [])
    return encode_move(wrong[0] if wrong else strategy("normal").choose(view))


async def test_a_wrong_move_shows_what_could_beat_it_and_the_puzzle_goes_on_across_a_restart(world):
    ann = world.person("Ann")
    await ann.command("puzzle")
    view = view_of(ann)
    assert ("Puzzle · 2 plays" in ann.sees, ann.hand) == (True, list(view.hand))
    assert set(view.unseen) <= set(cards_in(ann.sees))
    assert (world.public(), "anything you like" in ann.sees) == ([], False)

    await plays_the_obvious(ann)
    assert ("isn't sure to win" in ann.sees, view_of(ann), ann.selected) == (True, view, [])
    world.seed += 1
    await world.simulator.restart()
    await ann.command("puzzle")
    shown = cards_in(ann.sees.partition("could go")[2].partition("\n##")[0])
    assert shown[: len(view.legal_plays[0])] == list(view.legal_plays[0].cards)
    assert set(shown) & set(view.unseen)

    await solve(ann)
    assert ("Solved, with help" in ann.sees, record(world)) == (True, [(1, 0)])
    await ann.tap("Next puzzle")
    assert view_of(ann).hand != view.hand


async def test_any_line_that_is_sure_to_win_is_accepted_typed_or_tapped(world):
    ann = world.person("Ann")
    await ann.command("puzzle")
    while len(sure := prove(view_of(ann)).sure_moves - {None}) < 2:
        await world.wait(2)
        await ann.tap("Skip")
    [other, *_] = sorted(sure - {SureWins(view_of(ann)).shortest_way()[0]}, key=str)
    await ann.command("play", cards=encode_move(other))
    assert not set(other.cards) & set(view_of(ann).hand)
    await world.wait(2)
    await solve(ann)
    assert "Solved!" in ann.sees


async def test_they_get_longer_as_they_are_solved_and_shorter_as_they_are_not(world):
    ann, lengths = world.person("Ann"), []
    await ann.command("puzzle")
    for _ in range(10):
        lengths.append(min(length(ann), 5))
        await solve(ann)
        await ann.tap("Next puzzle")
        await world.wait(2)
    assert (lengths, record(world)) == ([2, 2, 2, 3, 3, 3, 4, 4, 4, 5], [(11, 10)])
    await ann.tap("Hint")
    await ann.tap("Play")
    await world.wait(2)
    await solve(ann)
    await ann.tap("Next puzzle")
    await world.wait(2)
    await ann.tap("Skip")
    assert (length(ann), record(world)) == (4, [(13, 10)])


async def test_they_follow_the_server_s_rules_and_end_when_the_solver_is_out(world):
    ann = world.person("Ann", manage_guild=True)
    await set_for_server(ann, "Rules", "Taiwan")
    world.sql("INSERT INTO settings VALUES (?, 'rule_scoring', 'places')", world.guild.id)
    await world.simulator.restart()
    await ann.command("puzzle")
    assert view_of(ann).rules.bombs
    await solve(ann)
    assert "Solved!" in ann.sees
    assert world.sql("SELECT count(*) FROM deals WHERE number IS NOT NULL") == [(0,)]


async def test_a_sure_win_that_was_missed_at_a_table_comes_back_once(world):
    ann, bob, missed = world.person("Ann"), world.person("Bob"), []

    throws_wins_away = partial(throw_a_win_away, missed)
    await world.deal([ann, bob])
    await world.play_out(table_of(world), throws_wins_away)
    while not missed:
        world.seed += 1
        for person in (ann, bob):
            await person.tap("Play again")
        await world.play_out(table_of(world), throws_wins_away)

    await ann.command("puzzle")
    assert ("a win that you missed" in ann.sees, view_of(ann).hand) == (True, missed[0].hand)
    assert (view_of(ann).counts, view_of(ann).to_beat) == (missed[0].counts, missed[0].to_beat)
    await solve(ann)
    await ann.tap("Next puzzle")
    assert "missed" not in ann.sees


async def test_a_win_that_was_missed_in_practice_and_again_in_a_retry_comes_back_once(world):
    ann, missed = world.person("Ann"), []
    world.seed_step = 1
    await ann.command("practice")
    while True:
        await world.play_out(private_table(ann, "practice"), partial(throw_a_win_away, missed))
        await world.wait(2)
        await ann.tap("Try again" if missed else "New deal")
        if missed:
            break
    await world.play_out(private_table(ann, "practice"), partial(throw_a_win_away, missed))
    assert [view.hand for view in missed].count(missed[0].hand) == 2

    await ann.command("puzzle")
    assert ("a win that you missed" in ann.sees, view_of(ann).hand) == (True, missed[0].hand)
    await solve(ann)
    await ann.tap("Next puzzle")
    assert "missed" not in ann.sees


async def test_a_double_tap_skips_one_and_a_move_cannot_be_queued_past_the_check(world):
    ann = world.person("Ann")
    await ann.command("puzzle")
    skip = ann.aim("Skip")
    for _ in range(2):
        skip()
        await world.wait(3)
    assert record(world) == [(2, 0)]
    view, table = view_of(ann), puzzle_of(ann)
    queue = f"QueueMove:{table.id}:{table.turn_token}:{encode_move(view.legal_plays[0])}"
    world.simulator.aim_click(ann.actor, ann.panel, queue)()
    await world.wait(3)
    assert (view_of(ann), "Hint" in labels(ann.panel)) == (view, True)


def test_short_puzzles_are_not_all_about_someone_s_last_card():
    setups = [each for seed in range(5) for each in fresh_setups(BIG_TWO.presets["classic"], 3, seed)]
    short = [BIG_TWO.replay(each.deal).view().counts for each in setups if each.plays <= 3]
    assert sum(1 not in counts for counts in short) >= len(short) / 4
