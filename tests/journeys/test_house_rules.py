import re

import pytest

from bot.demo.script import cards_in
from bot.tables.games.bigtwo import decode_rules
from engine import GameController, Rules, strategy
from engine.shuffle import seed_hash
from tests.journeys.test_guides import read_rules
from tests.world import check_scores, labels, seed_where, text


async def set_for_server(admin, setting, value):
    screen = (await admin.command("settings", "bigtwo-admin")).response
    await admin.choose(setting, on=screen)
    await admin.choose(value, on=screen)


async def finish_by_menu(world, *people):
    """The menu holds only legal plays, so this needs to know no rules."""
    for _ in range(300):
        for person in people:
            if "Your turn" in person.sees:
                await person.choose(person.options()[0])
                await person.tap("Play" if person.selected else "Pass")
        await world.wait(1)
        if not people[0].hand:
            return await world.wait(1)
    raise AssertionError("the deal did not end")


@pytest.mark.parametrize(("preset", "seats"), [("hong-kong", 4), ("taiwan", 3), ("pusoy-dos", 2)])
async def test_a_whole_deal_under_a_preset_at_each_size(world, preset, seats):
    ann = world.person("Ann")
    await ann.command("start", rules=preset, seats=seats)
    await ann.tap("Deal")
    await world.simulator.restart()
    await ann.command("hand")
    await finish_by_menu(world, ann)

    game = GameController.deal(Rules.preset(preset), seats, world.seed)
    world.replay(game)
    assert game.finished
    assert world.sql("SELECT penalty FROM results ORDER BY seat") == [
        (penalty,) for penalty in game.penalties
    ]


async def test_the_server_sets_a_preset_and_switches_and_a_deal_keeps_its_own(world):
    ann = world.person("Ann", manage_guild=True)
    await set_for_server(ann, "Rules", "Pusoy Dos")
    await set_for_server(ann, "Bombs", "Yes")
    await ann.command("start")
    assert "House rules · 1 deal" in text(world.table())
    await ann.tap("Options")
    lobby = await ann.details(on=ann.panel)
    await ann.command("hand")
    assert "Rules: Pusoy Dos\n-# Suits, low to high: ♣ ♠ ♥ ♦\n-# Straights: A2345 lowest" in lobby
    assert ("Bombs: Yes" in lobby, "Flushes" in lobby) == (True, False)
    await ann.tap("Deal")

    await set_for_server(ann, "Bombs", "As in the preset")
    await world.simulator.restart()
    assert decode_rules(world.sql("SELECT rules FROM deals")[0][0]) == Rules.preset("pusoy-dos", bombs=True)
    await ann.command("rules")
    rules = "\n".join(await read_rules(ann))
    assert ("**bombs**" in rules, "holds 3♣ starts" in rules) == (True, True)
    elsewhere = ann.at(world.guild.create_text_channel("other"))
    await elsewhere.command("rules")
    rules = "\n".join(await read_rules(elsewhere))
    assert ("**bombs**" in rules, "Pusoy Dos" in rules) == (False, True)


async def test_the_host_picks_the_seats_and_eighteen_cards_fit(world):
    world.seed = next(seed for seed in range(99) if GameController.deal(players=3, seed=seed).turn == 0)
    ann, *_ = await world.lobby(3)
    await ann.tap("Options")
    await ann.choose("2 seats")
    assert "More people than that" in ann.sees
    await ann.tap("Done")
    await ann.set_options("3 seats")
    dan = world.person("Dan")
    await dan.tap("Join", on=world.table())
    assert "waiting list" in dan.told
    await ann.tap("Deal", "More", "Show tracker")
    assert len(ann.hand) == 18


@pytest.mark.parametrize("newcomer", [False, True])
async def test_the_last_winner_opens_while_the_seats_are_unchanged(world, newcomer):
    ann, bob = world.person("Ann"), world.person("Bob")
    world.seed = 0
    await ann.command("start", rules="hong-kong")
    await bob.tap("Join", on=world.table())
    await ann.tap("Deal")
    await finish_by_menu(world, ann, bob)
    [(winner,)] = world.sql("SELECT seat FROM results WHERE won")
    lowest = GameController.deal(seed=0).turn
    assert winner != lowest

    await ann.tap("Play again")
    await world.wait(1)
    if newcomer:
        await world.person("Cat").tap("Join", on=world.table())
    await bob.tap("Play again")
    assert world.sql("SELECT opener FROM deals ORDER BY table_id") == [
        (lowest,),
        (lowest if newcomer else winner,),
    ]


async def test_each_seed_is_promised_before_its_deal_and_shown_only_after(world):
    world.seed = None
    [ann] = await world.lobby(1)
    await ann.tap("Options")
    [promised] = re.findall(r"hash: (\w{64})", await ann.details(on=ann.panel))
    await ann.tap("My hand", on=ann.private[-1])
    await ann.tap("Deal")
    for _ in range(2):
        await world.wait(1)
        held = set(ann.hand)
        [(seed,)] = world.sql("SELECT seed FROM deals WHERE finished_at IS NULL")
        assert promised in await ann.details()
        assert seed.hex() not in str(world.calls)
        await ann.command("hand")
        await world.finish([ann])
        assert not re.search(r"\w{64}", text(world.table()))
        details = await ann.details()
        assert f"-# Seed: {seed.hex()}" in details
        assert seed_hash(seed) == promised
        assert set(GameController.deal(seed=seed).dealt[0]) == held
        [promised] = re.findall(r"Next deal's hash: (\w{64})", details)
        await ann.command("hand")
        await ann.tap("Play again")


async def match(world, goal, people=2):
    people = await world.lobby(people)
    await people[0].set_options(goal)
    await people[0].tap("Deal")
    await world.skip_to_result(people)
    return people


def match_totals(world):
    return [total for (total,) in world.sql("SELECT sum(penalty) FROM results GROUP BY seat ORDER BY seat")]


async def test_a_match_of_three_deals_through_a_restart(world):
    ann, bob = people = await match(world, "Match of 3 deals")
    assert labels(ann.panel) == ["Next deal", "Review", "Options"]
    assert f"so far {match_totals(world)[0]}" in text(world.table())
    await world.person("Eve").command("start")
    assert world.endings() == [("result", None)]

    await ann.tap("Next deal")
    assert "Waiting for Bob" in ann.sees
    await world.simulator.restart()
    await ann.command("hand")
    await bob.tap("Next deal")
    assert len(ann.hand) == len(bob.hand) == 13
    await world.skip_to_result(people)

    await ann.tap("Next deal")
    await world.wait(61)
    assert bob.hand, "someone slow can't hold the match up"
    await world.skip_to_result(people)

    totals = match_totals(world)
    winner = ["Ann", "Bob", "Computer A", "Computer B"][totals.index(min(totals))]
    assert f"{winner} wins the match" in text(world.table())
    assert check_scores(world) == 3
    await ann.tap("Play again")
    await bob.tap("Play again")
    await world.wait(2)
    assert "Deal 1 of 3" in text(world.table())


async def test_a_match_to_a_total_ends_when_someone_reaches_it(world):
    def is_costly(game):  # So that a few deals are enough.
        game.play([strategy("easy", 1), *[strategy("normal")] * 3])
        return 20 <= max(game.penalties) < 25

    world.seed = seed_where(is_costly)
    [ann] = await match(world, "Match to 25 points", people=1)
    while max(match_totals(world)) < 25:
        await ann.tap("Next deal")
        await world.skip_to_result([ann])
    assert check_scores(world) > 1
    assert ("the match" in ann.sees, labels(ann.panel)) == (True, ["Play again", "Review", "Options"])


async def test_a_tied_match_is_shared(world):
    [ann] = await match(world, "Match of 3 deals", people=1)
    last = match_totals(world)
    earlier = [[50 - last[0], 50 - last[1], 60, 60], [0, 0, 0, 0]]
    world.sql("UPDATE tables SET earlier = ?, ends_match = 1", str(earlier))
    await world.simulator.restart()
    await ann.command("hand")
    assert "Ann, Computer A share the match" in ann.sees


async def test_a_match_that_everyone_walks_away_from_deals_no_more(world):
    await match(world, "Match of 3 deals")
    await world.wait(16 * 60)
    assert (world.endings(), check_scores(world)) == ([("closed", "expired")], 1)
    assert ("sat idle" in text(world.table()), labels(world.table())) == (True, ["Details", "Review"])


async def test_a_match_goes_on_at_once_when_the_last_unready_player_leaves(world):
    ann, bob = await match(world, "Match of 3 deals")
    await ann.tap("Next deal")
    await bob.leave()
    assert "later deals aren't yours" in bob.told
    assert len(ann.hand) == 13


async def test_house_rules_refuse_in_a_players_words(world):
    def has_a_triple_of_threes(game):
        return [str(card) for card in game.dealt[0][:3]] == ["3♦", "3♣", "3♥"]

    world.seed = seed_where(has_a_triple_of_threes)
    ann = world.person("Ann")
    await ann.command("start", rules="taiwan")
    await ann.tap("Deal")
    assert ann.hand[:2] == cards_in("3♣ 3♦")
    await ann.tap("3♦", "Play")
    assert "must include 3♣" in ann.sees
    await ann.tap("3♣", "3♥", "Play")
    assert "These rules have no triples" in ann.sees
