"""The levels that a host is offered, and how the computers behave among people."""

import pytest

from engine import GameController, Play, strategy
from engine.computers.manners import keeps_guard, with_guard
from tests.world import seed_where


def feeds(game, people):
    """Whether, with the people playing low cards, a computer would at some point let the next seat out."""
    while not game.finished:
        view = game.view(game.turn)
        move = strategy("lowest" if game.turn < people else "easy", 1).choose(view)
        if game.turn >= people and not keeps_guard(view, move):
            return True
        game.apply(game.turn, move)
    return False


async def computers_choices(world, people, level):
    """For each turn on which the guard would have limited a computer, whether it kept to it."""
    world.seed = seed_where(lambda game: feeds(game, people))
    seated = await world.lobby(people)
    await seated[0].set_options(level)
    await seated[0].tap("Deal")
    while not (table := world.simulator.bot.tables.in_channel(world.channel.id)).scored:
        for seat in table.people_to_act:
            await seated[seat].command("play", cards=table.position.computer_move(seat, "lowest"))
        await world.wait(1)
    game, kept = GameController.deal(seed=world.seed), []
    for seat, move, _ in world.moves():
        view, play = game.view(seat), None if move == "pass" else Play.parse(move)
        if seat >= people and with_guard(view) != view:
            kept.append(keeps_guard(view, play))
        game.apply(seat, play)
    return kept


@pytest.mark.parametrize(("people", "polite"), [(2, True), (1, False)])
async def test_a_computer_blocks_a_player_on_one_card_only_in_company(world, people, polite):
    kept = await computers_choices(world, people, "Easy")
    assert kept
    assert all(kept) == polite


async def test_the_levels_start_at_beginner(world):
    [ann] = await world.lobby(1)
    await ann.tap("Options")
    levels = [label for label in ann.options() if label.startswith("Computers")]
    assert levels == [f"Computers: {name}" for name in ("Beginner", "Easy", "Normal", "Expert")]

    await ann.choose("Beginner")
    await ann.tap("Done", "Deal")
    await world.finish([ann])
    assert world.sql(
        "SELECT competitive, json_extract(options, '$.level') FROM deals JOIN tables ON id = table_id"
    ) == [(0, "beginner")]
