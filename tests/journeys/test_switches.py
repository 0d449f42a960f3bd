"""A host's own house rules."""

import json

import pytest

from bot.tables.games.bigtwo import decode_rules
from bot.ui.actions.options import ChooseSwitch, PickSwitch
from engine import GameController, Rules
from engine.bigtwo.rules import SWITCHES
from tests.browser import needs_chromium
from tests.journeys.test_heights import LOBBY, NAMES, PAGE, press, seat
from tests.journeys.test_house_rules import finish_by_menu, set_for_server
from tests.journeys.test_strikes import rebuilt, totals
from tests.standings import board_for
from tests.world import labels, seed_where, text

# The factor for 0, 1, 2… cards played, and then 1.
FACTORS = {"classic": "3222", "hong-kong": "433322", "taiwan": "2222", "flat": "", "steep": "333322222"}


async def pick_switch(host, switch, position=None):
    await host.actor.select(host.panel, [switch], custom_id=PickSwitch(host.table_id).custom_id)
    if position is not None:
        control = ChooseSwitch(host.table_id, switch)
        await host.actor.select(host.panel, [str(position)], custom_id=control.custom_id)


async def set_switches(host, **switches):
    await press(host, "ShowOptions:")
    await press(host, f"ShowOptions:{host.table_id}:")
    for switch, position in switches.items():
        await pick_switch(host, switch, position)
    await press(host, "ShowHand:")


def rules_of(world):
    """The newest table's."""
    return decode_rules(world.sql("SELECT rules FROM tables ORDER BY id")[-1][0])


def check_any_scores(world):
    """Score each deal from its stored hands and moves, without the engine."""
    scored = "SELECT table_id, rules, hands FROM deals WHERE finished_at IS NOT NULL AND game = 'bigtwo'"
    for table_id, rules, dealt in world.sql(scored):
        scoring, out = json.loads(rules)["scoring"], []
        hands, played = [set(hand.split()) for hand in dealt.split("/")], [0] * 4
        plays = "SELECT seat, move FROM moves WHERE table_id = ? AND move != 'pass' ORDER BY number"
        for mover, move in world.sql(plays, table_id):
            hands[mover] -= set(move.split())
            played[mover] += len(move.split())
            if not hands[mover]:
                out.append(mover)
        assert len(out) == (len(hands) - 1 if scoring == "places" else 1)
        expected = []
        for number, hand in enumerate(hands):
            if scoring == "places":
                penalty = [*out, number].index(number)
            else:
                twos = sum(card[0] == "2" for card in hand) if scoring == "taiwan" else 0
                penalty = len(hand) * int(FACTORS[scoring].ljust(19, "1")[played[number]]) * 2**twos
            expected.append((penalty, number == out[0]))
        assert (
            world.sql("SELECT penalty, won FROM results WHERE table_id = ? ORDER BY seat", table_id)
            == expected
        )


async def played_out(world, *people):
    """They leave, so computers finish it at once."""
    for person in people:
        await person.leave()
    await world.wait(2)


async def test_a_host_sets_a_switch_where_it_is_explained_and_plays_by_it(world):
    def starts_with_two_pair(game):
        return [card.rank for card in game.view(0).hand[:4]] == [3, 3, 4, 4] and game.turn == 0

    world.seed = seed_where(starts_with_two_pair)
    ann, bob = await world.lobby(2)
    buttons = labels(world.table())
    await ann.tap("Options", "House rules")
    await ann.choose("Four-card plays: Not allowed")
    assert "four of one rank with no fifth card" in ann.sees
    await ann.choose("Quads and two pair")
    assert "Four-card plays: Quads and two pair" in ann.options()
    assert "This server's: **Not allowed**" in ann.sees
    await ann.tap("Back")
    assert "4 seats" in ann.options()
    await ann.tap("Done")
    await world.wait(1)
    assert ("House rules · 1 deal" in text(world.table()), labels(world.table())) == (True, buttons)
    await bob.tap("Options", on=world.table())
    assert "Four-card plays: Quads and two pair" in bob.told

    await world.simulator.restart()
    await ann.tap("Deal", on=world.table(), scrolling=True)
    await bob.command("hand")
    await ann.choose("Two pair (4")
    await ann.tap("Play 4 cards")
    await world.wait(1)
    assert "Ann · 9 cards · two pair" in bob.sees
    await finish_by_menu(world, ann, bob)
    game = GameController.deal(Rules.preset("classic", four_cards="two-pair"), seed=world.seed)
    world.replay(game)
    assert (game.finished, game.history[0].play.kind) == (True, "two_pair")
    assert world.sql("SELECT competitive FROM deals") == [(1,)]


async def test_switches_are_remembered_until_put_back_or_other_rules_are_picked(world):
    ann = world.person("Ann", manage_guild=True)

    async def next_table():
        await ann.command("end")
        await world.simulator.restart()
        await ann.command("start")
        return rules_of(world)

    await ann.command("start")
    await set_switches(ann, bombs=True, lock_out=True)
    assert await next_table() == Rules.preset("classic", bombs=True, lock_out=True)
    await set_switches(ann, bombs=False)
    await set_for_server(ann, "Rules", "Taiwan")
    assert await next_table() == Rules.preset("taiwan", lock_out=True)
    await ann.set_options("Rules: Hong Kong")
    await set_switches(ann, scoring="steep")
    assert await next_table() == Rules.preset("hong-kong", scoring="steep")
    await ann.set_options("Rules: this server's")
    assert await next_table() == Rules.preset("taiwan")


async def test_a_switch_waits_for_the_next_deal_and_a_match_keeps_its_rules(world):
    [ann] = await world.deal(1)
    await finish_by_menu(world, ann)
    await set_switches(ann, scoring="flat")
    await ann.set_options("Match of 3")
    assert rules_of(world).scoring == "classic"
    await ann.tap("Play again")
    await finish_by_menu(world, ann)
    assert rules_of(world).scoring == "flat"
    await ann.tap("Options")
    assert labels(ann.panel) == ["Done", "Details"]
    check_any_scores(world)


async def test_a_page_left_open_changes_nothing_once_the_cards_are_dealt(world):
    ann, bob = await world.lobby(2)
    await ann.tap("Options", "House rules")
    world.simulator.aim_click(ann.actor, ann.panel, f"ChooseSwitch:{ann.table_id}:jokers")()
    await world.wait(1)
    assert "❗" in ann.sees
    late = world.simulator.aim_click(ann.actor, ann.panel, f"ChooseSwitch:{ann.table_id}:bombs")
    await ann.tap("Deal")
    late()
    await world.wait(1)
    assert (len(ann.hand), len(bob.hand), "❗" in ann.sees, rules_of(world)) == (13, 13, True, Rules())


async def test_a_club_with_two_scorings_has_one_board(world):
    ann, bob = await world.lobby(2)
    await set_switches(ann, scoring="steep")
    assert "Not the server's rules" in ann.sees
    await ann.tap("Deal")
    await played_out(world, ann, bob)
    await world.lobby([ann, bob])
    await set_switches(ann, scoring="places")
    await ann.tap("Deal")
    await played_out(world, ann, bob)

    assert text(await board_for(ann)).count("· rating 1") == 2
    assert world.sql("SELECT DISTINCT rated FROM standings") == [(2,)]
    assert totals(world) == rebuilt(world)
    check_any_scores(world)


@needs_chromium
@pytest.mark.parametrize("locale", NAMES)
async def test_the_pages_fit_a_phone(world, browser, locale):
    ann, bob, *_ = people = seat(world, locale)
    await ann.command("start")
    for person in people[1:]:
        await press(person, "Join", on=world.table())
    await press(ann, "ShowOptions:")
    await press(ann, f"ShowOptions:{ann.table_id}:")
    for switch, positions in SWITCHES.items():
        await pick_switch(ann, switch, [each for each in positions if each != getattr(Rules(), switch)][-1])
        if switch in ("straights", "four_cards", "scoring"):  # The longest.
            await world.wait(1)
            heights = await browser.heights(ann, f"switch-{switch}-{locale}")
            assert (heights[world.table().id] <= LOBBY, heights[ann.panel.id] <= PAGE) == (True, True), (
                heights
            )
    details = (await press(bob, "ShowOptions:", on=world.table())).response
    assert (await browser.heights(bob, f"switches-in-details-{locale}"))[details.id] <= PAGE
