"""Who is called to a slow table, and when."""

from tests.night import table_of
from tests.slow import DAY, HOUR, makes_move, pinged, pings_of, slow_deal, slow_lobby
from tests.world import labels, seed_where, text


async def test_a_turn_has_one_ping_and_one_reminder_whatever_the_restarts(world):
    ann, bob = await slow_deal(world, 2, "2 seats")
    await world.wait(17 * HOUR)
    await world.simulator.restart()
    await world.wait(HOUR / 2)
    assert pinged(world, ann) == [f"<@{ann.id}>, it's your turn."]
    await world.wait(HOUR)
    [reminder] = pings_of(world, ann)
    assert text(reminder).startswith(f"⏰ <@{ann.id}>, it's your turn. Time runs out <t:")
    await world.simulator.restart()
    await world.wait(HOUR)
    assert world.pings_sent() == [ann.id, ann.id]
    await ann.tap("My hand", on=reminder)
    assert ann.hand
    await makes_move(world, ann)
    assert (pinged(world, ann), len(pinged(world, bob))) == ([], 1)


async def test_each_person_is_asked_once_about_passing_and_it_is_their_setting(world):
    ann, bob = await world.lobby(2)
    assert "may I pass" not in ann.sees
    await ann.set_options("24 hours")
    assert all("may I pass" in each.sees and "Others may guess why" in each.sees for each in (ann, bob))
    await ann.tap("Yes, pass for me")
    await world.wait(2)
    await ann.tap("Deal")
    await world.wait(2)
    assert (len(ann.hand), "may I pass" in bob.sees) == (13, True)  # He was dealt in before he answered.
    await bob.tap("No, call me")
    assert len(bob.hand) == 13

    elsewhere = world.guild.create_text_channel("other")
    people = await slow_lobby(world, [ann.at(elsewhere), bob.at(elsewhere)], answer=None)
    assert not any("may I pass" in person.sees for person in people)
    for person, chosen in ((ann, "Alone, and at slow tables"), (bob, "When I play alone")):
        page = (await person.command("settings")).response
        assert chosen in [option["label"] for option in world.options(page) if option["default"]]


def bob_cannot_answer_anns_highest(game):
    top = [max(hand) for hand in game.dealt]
    return game.turn == 0 and top[1] < top[0] < max(top[2:])


async def test_a_pass_that_was_agreed_to_has_no_ping_and_no_pause(world):
    world.seed = seed_where(bob_cannot_answer_anns_highest)
    ann, bob, *others = await slow_deal(world, answer="Yes, pass for me")
    await makes_move(world, ann)
    for person in (bob, *others):
        await makes_move(world, person)
    await world.wait(HOUR)
    pings = world.pings_sent().count(bob.id)
    await ann.command("play", cards=table_of(world).position.hand(0)[-1].code)
    assert world.moves()[5] == (1, "pass", "ordered")
    await world.wait(HOUR)
    assert world.pings_sent().count(bob.id) == pings


async def test_the_end_of_a_deal_and_a_rematch_call_the_others(world):
    people = await slow_deal(world, 3, "3 seats")
    await world.wait(HOUR)
    await world.skip_to_result(people)
    winner = people[table_of(world).position.view().out[0]]
    first, second = [person for person in people if person is not winner]
    [ping] = pings_of(world, first)
    assert text(ping) == f"<@{first.id}> <@{second.id}>, the deal is over."
    await first.tap("My hand", on=ping)
    await world.wait(2)
    await first.tap("Play again")
    await world.wait(2)
    [ping] = pings_of(world, winner)
    assert ("a seat is kept for you" in text(ping), pinged(world, first)) == (True, [])
    await winner.tap("Play again", on=ping)
    await world.wait(18 * HOUR)
    assert (pinged(world, winner), pinged(world, second)[0][0]) == ([], "⏰")
    await world.wait(6 * HOUR)
    assert (table_of(world).attending, table_of(world).phase) == (2, "playing")
    assert "dealt without you" in pinged(world, second)[0]


async def test_the_host_is_told_why_a_rematch_cannot_be_dealt_yet(world):
    ann, bob = await slow_deal(world, 2)
    await world.skip_to_result([ann, bob])
    await ann.tap("Play again")
    await world.wait(2)
    assert ("have a turn to answer" in ann.sees, "Deal" in labels(ann.panel)) == (True, False)
    await ann.tap("Deal", on=world.table(), scrolling=True)
    assert ("have a turn to answer" in ann.told, table_of(world).deal) == (True, None)


async def test_a_match_that_nobody_goes_on_with_has_a_reminder(world):
    ann, bob = await slow_deal(world, 2, "Match of 3")
    await world.skip_to_result([ann, bob])
    await world.wait(18 * HOUR)
    assert all("the match is waiting for you" in pinged(world, each)[-1] for each in (ann, bob))
    await ann.command("hand")
    await ann.tap("Next deal")
    await world.wait(DAY - 60)
    assert not any("⏰" in notice for notice in world.notices())
    await world.wait(60)
    assert len(table_of(world).earlier) == 1


async def test_the_host_is_called_to_a_full_lobby_and_reminded_before_handing_over(world):
    [ann] = await slow_lobby(world, 1, "3 seats")
    await world.wait(HOUR)
    bob, cat = world.person("Bob"), world.person("Cat")
    await bob.tap("Join", on=world.table())
    await world.wait(HOUR)
    assert pinged(world, ann) == []
    await cat.tap("Join", on=world.table())
    await world.wait(2)
    assert pinged(world, ann) == [f"<@{ann.id}>, the table is waiting for you to deal."]
    await world.wait(17 * HOUR)
    assert (pinged(world, ann)[0][0], table_of(world).host_id) == ("⏰", ann.id)
    await world.wait(6 * HOUR)
    [ping] = pings_of(world, bob)
    await bob.tap("Deal", on=ping)
    assert (table_of(world).phase, pinged(world, ann)[1:]) == ("playing", [])


async def test_voters_are_called_and_so_is_everyone_at_a_table_that_is_ended(world):
    ann, bob, cat = await slow_deal(world, 3, "Match of 3")
    await world.skip_to_result([ann, bob, cat])
    await ann.command("remove", player="Cat")
    await world.wait(2)
    assert f"<@{bob.id}>, the host asks for a vote." in pinged(world, bob)
    await ann.command("end")
    await world.wait(DAY)
    assert pinged(world, cat) == [f"<@{bob.id}> <@{cat.id}> Ann closed the table."]


async def test_someone_who_wants_no_pings_gets_none(world):
    ann, bob = await slow_lobby(world, 2)
    page = (await ann.command("settings")).response
    await ann.choose("Never", on=page)
    await ann.command("hand")
    await ann.tap("Deal")
    await world.wait(23 * HOUR)
    await world.skip_to_result([ann, bob])
    assert ann.id not in world.pings_sent()
