import re

from bot.demo.script import cards_in
from engine import strategy
from engine.bigtwo.listing import plays_in
from engine.cards import mask_of
from engine.computers.planning import Planner
from tests.world import seed_where


def expert_breaks_the_shortest_split(game):
    if game.turn != 0:
        return False
    view = game.view(0)
    planner, hand = Planner(plays_in(view.hand, view.rules)), mask_of(view.hand)
    return planner.plan(hand ^ strategy("expert").choose(view).mask).cost >= planner.plan(hand).cost


async def test_the_split_holds_the_move_even_where_a_shorter_one_exists(world):
    [ann] = await world.deal(1, seed=seed_where(expert_breaks_the_shortest_split))
    await ann.tap("Hint")
    shown = ann.sees.partition("Your hand in")[2].partition("💡")[0]
    split = [cards_in(play) for play in re.split("\n|·", shown)]
    assert sorted(ann.selected) in [sorted(map(str, play)) for play in split]
    assert sorted(card for play in split for card in play) == sorted(ann.hand)
