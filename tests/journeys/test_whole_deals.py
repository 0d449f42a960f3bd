import re

import discord

from bot.demo.script import cards_in
from engine.cards import parse_cards
from tests.world import check_scores, labels, text


async def test_four_people_play_a_deal(world):
    people = await world.deal(4)
    [(hands,)] = world.sql("SELECT hands FROM deals")
    assert [tuple(person.hand) for person in people] == [parse_cards(hand) for hand in hands.split("/")]

    await world.finish(people)

    assert check_scores(world) == 1
    assert {cause for _, move, cause in world.moves() if move != "pass"} == {"player"}
    result, details = text(world.table()), await people[0].details()
    for person, (penalty,) in zip(
        people, world.sql("SELECT penalty FROM results ORDER BY seat"), strict=True
    ):
        assert f"{person.name} **{penalty}** · so far {penalty}" in result
        assert person.sees.startswith(f"{result.splitlines()[0]}\nYou: **{penalty}** · so far {penalty}\n")
        assert re.search(
            rf"{person.name}\*\* · penalty \*\*{penalty}\*\*\n(-# .*\n)+?-# Season: {penalty} ", details
        )
    played = {card for _, move, _ in world.moves() if move != "pass" for card in parse_cards(move)}
    assert set(cards_in(details)) >= set(parse_cards(hands.replace("/", " "))) - played
    assert world.pings_sent() == []


async def test_one_person_plays_deal_after_deal_with_one_panel(world):
    [ann] = await world.deal(1)
    await world.finish([ann])
    first_result = world.table()

    await ann.tap("Play again")
    assert len(ann.hand) == 13
    await world.finish([ann])

    assert check_scores(world) == 2
    assert [panel.id for panel in ann.panels] == [ann.private[-1].id]
    assert world.table().id != first_result.id
    assert "🏆" in text(first_result)
    [(total,)] = world.sql("SELECT sum(penalty) FROM results WHERE user_id = ?", ann.id)
    assert re.findall(r"Ann .* so far (\d+)", text(world.table())) == [str(total)]
    assert {cause for seat, _, cause in world.moves() if seat} == {"computer"}


async def test_two_channels_a_thread_and_another_server_at_once(world):
    thread = await world.env.bot.get_channel(world.channel.id).create_thread(
        name="side", type=discord.ChannelType.public_thread
    )
    [thread] = [handle for handle in world.channel.threads if handle.id == thread.id]
    elsewhere = world.env.create_guild("Other").create_text_channel("cards")
    ann, bob = await world.deal(2)
    in_thread = await world.deal([ann.at(thread)], seed=100)
    next_door = await world.deal(
        [
            bob.at(world.guild.create_text_channel("more")),
        ],
        seed=101,
    )
    strangers = await world.deal(1, elsewhere, seed=102)
    assert ann.hand != in_thread[0].hand

    await ann.tap("3♦")
    assert (ann.selected, in_thread[0].selected) == (["3♦"], [])
    await world.finish([ann, bob], in_thread, next_door, strangers)

    assert check_scores(world) == 4
    assert text((await ann.command("leaderboard")).response).count("2 deals · 1 rated") == 2
    most_deals = "SELECT max(deals) FROM standings WHERE guild_id = ? GROUP BY user_id"
    assert world.sql(most_deals, world.guild.id) == [(2,), (2,)]
    assert "Bob" not in text((await strangers[0].command("leaderboard")).response)


async def test_each_last_card_is_announced_once_in_a_new_message(world):
    people = await world.deal(4)
    await world.finish(people)

    left, expected = [13] * 4, []
    for seat, move, _ in world.moves():
        if move != "pass":
            left[seat] -= len(move.split())
            expected += [f"⚠️ **{people[seat].name}** has one card left!"] * (left[seat] == 1)
    assert expected
    assert [call.body["content"] for call in world.calls if "content" in call.body] == expected
    assert world.notices() == [], "they go when the deal ends"


async def test_the_status_keeps_its_lines_all_through_a_deal(world):
    people = await world.deal(4)
    heights = set()
    while people[0].hand:
        for person in people:
            heights |= {len(other.sees.splitlines()) for other in people if other.hand}
            await person.take_turn()
    assert heights == {6}


async def test_play_again_reserves_the_seats_and_deals_once_all_have_answered(world):
    ann, bob, cat = people = await world.deal(3)
    await world.skip_to_result(people)
    result = world.table()

    await bob.tap("Play again", on=result)
    assert world.table().id != result.id
    assert text(world.table()).count("⏳") == 2
    assert "wins" in ann.sees
    await world.person("Dan").tap("Join", on=world.table())
    eve = world.person("Eve")
    await eve.tap("Join", on=world.table())
    assert "number 1 on the waiting list" in eve.told

    await ann.tap("Play again")
    assert ann.hand == []
    await cat.tap("Leave", on=world.table())
    assert len(ann.hand) == len(bob.hand) == 13
    await world.wait(1)
    assert "Cat" not in text(world.table())
    assert ("Dan" in text(world.table()), len(eve.hand)) == (True, 13)


async def test_only_those_who_click_are_dealt_in(world):
    ann, bob = people = await world.deal(2)
    await world.skip_to_result(people)

    eve = world.person("Eve")
    await eve.tap("Play again", on=world.table())
    assert "number 1 on the waiting list" in eve.told
    await eve.tap("Leave")
    await bob.tap("Play again")
    await world.wait(121)
    await bob.tap("Deal")
    await world.wait(1)

    assert "Ann" not in text(world.table())
    assert ("The cards were dealt without you." in ann.told, labels(ann.panel)) == (True, ["Join next"])
    assert (len(bob.hand), ann.hand) == (13, [])
