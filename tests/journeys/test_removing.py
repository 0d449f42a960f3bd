"""`/bigtwo remove`."""

from tests.night import deal_with, deals_of, everyone_taps, join_next, public_text, seated, table_of
from tests.world import check_scores, labels


async def remove(person, whom):
    await person.command("remove", player=whom.name)
    await person.world.wait(1)


async def test_the_host_removes_someone_from_a_lobby_who_stays_out_while_the_group_plays_on(world):
    ann, bob, cat = await world.lobby(3)
    await remove(bob, cat)
    assert bob.told == "Only the host, Ann, or a moderator with no seat can remove someone."
    await remove(ann, cat)
    assert ("Ann removed Cat" in public_text(world), cat.told) == (True, "You were removed from this table.")

    await cat.command("forget-me")
    await cat.tap("Forget me", on=cat.private[-1])
    await world.simulator.restart()
    await cat.tap("Join", on=world.table(), scrolling=True)
    assert "can't join while its group plays on" in cat.told
    assert str(cat.id) not in str(world.sql("SELECT state FROM table_groups"))

    await ann.tap("Deal", on=world.table(), scrolling=True)
    await bob.command("hand")
    await world.skip_to_result([ann, bob])
    await world.wait(121)
    await cat.command("start")
    assert "You were removed" in cat.told, "a pause between deals is not the group's end"
    await join_next(world, cat)
    await bob.command("start")
    await cat.tap("Join", on=world.table())
    assert (seated(world), "can't join" in cat.told) == (["Bob"], True)

    await bob.command("end")
    await ann.command("start")
    await cat.tap("Join", on=world.table())
    assert seated(world) == ["Ann", "Cat"]


async def test_in_a_deal_only_a_moderator_with_no_seat_can_and_the_penalty_stays(world):
    ann, bob, cat = await world.deal(
        [world.person("Ann", manage_messages=True), *map(world.person, ("Bob", "Cat"))]
    )
    await remove(ann, bob)
    assert "only a moderator with no seat" in ann.told
    comes_back = bob.aim(bob.hand[0])

    mod = world.person("Mod", manage_messages=True)
    world.guild.remove_member(cat.actor)
    offered = await mod.actor.autocomplete(world.channel, "bigtwo remove", "player", "c")
    assert offered == [{"name": "Cat", "value": str(cat.id)}]
    await mod.command("remove", player=offered[0]["value"])
    await mod.command("remove", player=f"<@{bob.id}>")
    comes_back()
    await bob.command("play", cards="pass")
    assert (table_of(world).away, bob.hand, "the result is still theirs" in public_text(world)) == (
        (1, 2),
        [],
        True,
    )

    await world.skip_to_result([ann])
    assert (check_scores(world), deals_of(world, bob), deals_of(world, cat)) == (1, [1], [1])
    await bob.tap("Play again", on=world.table(), scrolling=True)
    await everyone_taps(world, "Play again", [ann])
    assert seated(world) == ["Ann", None, None, None]


async def test_removing_the_last_person_has_the_deal_played_out_and_scored(world):
    [ann] = await world.deal(1)
    await remove(world.person("Mod", manage_messages=True), ann)
    assert (check_scores(world), deals_of(world, ann)) == (1, [1])


async def test_in_a_match_most_of_the_others_must_agree(world):
    ann, bob, cat, dan = people = await deal_with(world, 4, "Match of 3")
    await world.skip_to_result(people)
    await join_next(world, eve := world.person("Eve"))
    await remove(ann, dan)
    assert ann.told == "2 more players must tap **Agree**."
    await world.simulator.restart()
    [question] = [message for message in world.public() if "Agree" in labels(message)]
    late = bob.aim("Agree", on=question)
    for person in (ann, dan, eve):
        await person.tap("Agree", on=question, scrolling=True)
        assert "Only the match's other players" in person.told
    await bob.tap("Agree", "Agree", on=question, scrolling=True)
    assert (bob.told, table_of(world).away) == ("1 more player must tap **Agree**.", ())

    await remove(cat, dan)
    assert ("Ann removed Dan" in public_text(world), world.notices()) == (True, [])
    await world.wait(2)  # Or it would be a double tap.
    late()
    await world.wait(1)
    assert "That vote is over" in bob.told
    for person in (dan, ann, bob, cat):
        await person.tap("Next deal", on=world.table(), scrolling=True)
    assert (seated(world), deals_of(world, dan)) == (["Ann", "Bob", "Cat", "Eve"], [1])


async def test_a_host_cannot_remove_a_sole_rival_until_they_time_out(world):
    ann, bob = people = await deal_with(world, 2, "2 seats", "Match of 3")
    await world.skip_to_result(people)
    await remove(ann, bob)
    assert "A moderator with no seat can remove them" in ann.told

    await everyone_taps(world, "Next deal", people)
    while table_of(world).people_to_act != (1,):
        await ann.take_turn()
    await world.wait(61)
    await world.skip_to_result(people)
    await remove(ann, bob)
    assert table_of(world).away == (1,)


async def test_whoever_taps_play_again_first_cannot_remove_the_host(world):
    ann, bob = people = await world.deal(2)
    await world.skip_to_result(people)
    await everyone_taps(world, "Play again", [bob])
    await remove(bob, ann)
    assert "Only the host, Ann," in bob.told


async def test_a_name_must_be_whole_and_one_persons(world):
    ann, *_ = await world.lobby([world.person(name) for name in ("Ann", "Bob", "Twin", "twin")])
    for typed in ("Bo", "Zed", "twin", "9" * 20, " "):
        await ann.command("remove", player=typed)
        assert "Pick a name from the list" in ann.told
    await remove(ann, ann)
    assert ("use `/bigtwo leave`" in ann.told, len(seated(world))) == (True, 4)
