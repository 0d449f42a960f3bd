import re

from bot.demo.script import cards_in
from engine.cards import ALL_CARDS
from engine.duel import Duel
from tests.world import labels, text


async def challenge(world):
    ann, bob = world.person("Ann"), world.person("Bob")
    await ann.command("duel", opponent=bob.actor)
    await bob.tap("Accept", on=world.table())
    await world.wait(1)
    return ann, bob


async def finish(world, *people):
    while people[0].hand:
        for person in people:
            if "Your turn" in person.sees:
                await person.tap(person.hand[-1])
        await world.wait(1)
    await world.wait(1)


async def duel_page(person):
    board = (await person.command("leaderboard")).response
    big_two = text(board)
    await person.tap("Duel", on=board)
    return big_two, person.told


async def test_a_whole_duel_against_the_computer_with_its_record(world):
    ann = world.person("Ann")
    await ann.command("duel")
    assert len(ann.hand) == 3
    await finish(world, ann)

    scores = [int(score) for score in re.findall(r"· \*\*(\d+)", await ann.details())]
    assert sum(scores) == 396
    picture, file = world.table().attachments
    record = world.env.backend.cdn.get(file.url).decode("utf-8-sig")
    before, after = (cards_in(line) for line in record.splitlines()[:2])
    assert (picture.filename, before, after) == (
        "table.jpg",
        list(ALL_CARDS),
        list(Duel.deal(world.seed).deck),
    )
    assert [record.count(word) for word in ("Round ", "Before: ", "Played: ", "After: ")] == [26] * 4
    assert f"After: Ann – ({scores[0]}), Computer A – ({scores[1]})" in record
    assert "🏆" in record

    big_two, duels = await duel_page(ann)
    won = scores[0] > scores[1]
    assert "Ann" not in big_two
    assert (
        f"**1. Ann 📍** · **{'1 win' if won else '0 wins'}**\n-# 0 draws · {'0 losses' if won else '1 loss'}"
        in duels
    )
    await ann.command("hand")
    await ann.tap("Play again")
    assert len(ann.hand) == 3


async def test_the_table_shows_who_has_chosen_and_never_what(world):
    ann, bob = await challenge(world)
    assert world.pings_sent() == [bob.id]
    mine, theirs = ann.hand[0], bob.hand[0]
    await ann.tap(mine)
    await ann.tap(ann.hand[1])
    assert "You have chosen already" in ann.sees
    await world.simulator.restart()
    await bob.command("hand")
    await world.wait(1)
    assert "Ann · **0** ✅" in text(world.table())
    assert cards_in(text(world.table()) + bob.sees) == []

    answer = await bob.command("play", cards=str(theirs.rank))
    assert cards_in(text(answer.response)) == [theirs, mine, theirs, *bob.hand]
    await world.wait(1)
    assert cards_in(text(world.table())) == [mine, theirs]
    assert re.search("took both|took their own", text(world.table()))
    assert "Round 2 of 26" in text(world.table())


async def test_both_may_choose_at_the_same_instant(world):
    people = await challenge(world)
    for fire in [person.aim(person.hand[0]) for person in people for _ in range(2)]:
        fire()
    await world.env.settle()
    assert sorted(seat for seat, _, _ in world.moves()) == [0, 1]


async def test_a_duel_has_clocks_pings_and_stand_ins(world):
    ann, bob = await challenge(world)
    lowest = [(seat, person.hand[0].code, "timeout") for seat, person in enumerate((ann, bob))]
    await world.wait(60)
    assert (world.moves(), world.pings_sent()[1:]) == (lowest, [ann.id, bob.id])
    await world.wait(62)
    assert (world.endings(), len(world.moves())) == ([("closed", "abandoned")], 52)


async def test_only_the_opponent_accepts_and_may_decline(world):
    ann, bob, eve = (world.person(name) for name in ("Ann", "Bob", "Eve"))
    await ann.command("duel", opponent=ann.actor)
    assert "Challenge another person" in ann.told
    await ann.command("duel", opponent=bob.actor, open=True)
    assert "only against the computer" in ann.told

    await ann.command("duel", opponent=bob.actor)
    assert labels(ann.panel) == ["Leave"]
    await eve.tap("Accept", on=world.table())
    assert "for this table's players" in eve.told
    await bob.tap("Decline", on=world.table())
    await world.wait(1)
    assert "Bob called the duel off" in ann.told


async def test_an_open_duel_shows_everything_and_is_unranked(world):
    ann = world.person("Ann")
    await ann.command("duel", open=True)
    before = await ann.details()
    assert ("Before the shuffle" in before, len(cards_in(before))) == (True, 2 * 52)
    await ann.command("hand")
    await ann.tap(ann.hand[0])
    await world.wait(2)
    shown = text(world.table()) + await ann.details()
    await ann.command("hand")
    assert all(word in shown for word in ("After the shuffle", "Before: ", "Played: ", "After: "))
    assert len(cards_in(shown)) == 2 + 6 + 52 + 6 + 2 + 6
    await finish(world, ann)

    assert "No duel has been finished" in (await duel_page(ann))[1]
    assert world.leaks, "the check for leaked cards does notice this one"
    world.leaks.clear()


async def test_a_draw_is_counted(world):
    people = await challenge(world)
    world.sql("UPDATE deals SET deck = ?", " ".join(card.code for card in ALL_CARDS))
    await world.simulator.restart()
    for person in people:
        await person.command("hand")
    await finish(world, *people)
    assert "A draw" in text(world.table())
    assert (await duel_page(people[0]))[1].count("1 draw · 0 losses") == 2


async def test_each_duellist_is_pinged_at_their_own_time(world):
    ann, bob = await challenge(world)
    await bob.choose("At once", on=(await bob.command("settings")).response)
    await world.wait(1)
    assert world.pings_sent()[1:] == [bob.id]
    await world.wait(30)
    assert world.pings_sent()[1:] == [bob.id, ann.id]
    await bob.leave()
    assert "Bob · **0** · away" in ann.sees


async def test_an_old_duels_button_starts_nothing(world):
    people = await challenge(world)
    await finish(world, *people)
    late = people[0].aim("Play again")
    await world.wait(16 * 60)
    late()
    await world.env.settle()
    assert world.endings() == [("closed", "expired")]
