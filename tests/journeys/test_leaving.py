from tests.world import check_scores, labels, text


async def test_a_leaver_keeps_the_penalty_and_the_stand_in_leads(world):
    ann, *others = await world.deal(4)
    await ann.leave()
    assert "penalty is still yours" in ann.told
    await world.wait(1)
    [(seat, move, cause)] = world.moves()
    assert (seat, cause) == (0, "computer")
    assert "3d" in move

    await world.finish(others)
    assert check_scores(world) == 1
    assert world.sql("SELECT user_id FROM results WHERE seat = 0") == [(ann.id,)]


async def test_someone_leaving_changes_neither_the_turn_nor_its_clock(world):
    ann, bob, cat, dan = await world.deal(4)
    await ann.tap("3♦", "Play")
    await bob.tap("Pass")
    await cat.tap("Pass")
    await world.wait(20)
    deadline = world.sql("SELECT deadline FROM tables")

    await bob.tap("More", "Leave the deal")
    await world.wait(5)

    assert "Your turn" in dan.sees
    assert "Bob · 13 · away" in text(world.table())
    assert world.sql("SELECT deadline FROM tables") == deadline


async def test_any_click_takes_the_seat_back(world):
    ann, bob = await world.deal(2)
    await ann.leave()
    assert "A computer is playing for you" in ann.sees
    await ann.tap(ann.hand[0])
    await world.wait(5)
    assert world.moves() == []
    assert "Your turn" in ann.sees

    await bob.tap("More")
    assert "Break (10 minutes)" in labels(bob.panel), "the next person became host"


async def test_when_the_last_person_leaves_the_deal_is_scored_at_once(world):
    [ann] = await world.deal(1)
    await ann.leave()
    assert check_scores(world) == 1
    assert world.endings() == [("closed", "abandoned")]
    await world.wait(1)
    assert "wins" in text(world.table())
    assert labels(world.table()) == ["Details", "Review"]
    assert world.sql("SELECT count(*) FROM results WHERE user_id = ?", ann.id) == [(1,)]


async def test_the_host_closes_a_table_only_between_deals(world):
    ann, bob = await world.lobby(2)
    await bob.command("end")
    assert bob.told == "Only the host, Ann, or a moderator can close the table."
    await ann.tap("Deal")
    await ann.command("end")
    assert "Only a moderator" in ann.told

    await world.finish([ann, bob])
    await ann.command("end")
    await world.wait(1)
    assert world.endings() == [("closed", "ended")]
    assert "wins" in text(world.table())
    assert "Ann closed the table" in text(world.table())


async def test_a_moderator_who_is_not_seated_voids_the_deal_even_if_the_host_has_left_the_server(world):
    ann, bob = await world.deal(2)
    world.guild.remove_member(ann.actor)
    await world.wait(61)
    assert "Your turn" in bob.sees

    await world.person("Mod", manage_messages=True).command("end")
    await world.wait(1)

    assert world.endings() == [("closed", "voided")]
    assert check_scores(world) == 0
    [announcement] = world.notices()
    assert "Mod, a moderator, voided the deal" in announcement
    assert "voided" in text(world.table())
    assert "voided" in bob.told


async def test_a_seated_moderator_cannot_dodge_a_penalty_even_after_leaving(world):
    mod, _ = await world.deal([world.person("Mod", manage_messages=True), world.person("Bob")])
    await mod.leave()
    await mod.command("end")
    await world.wait(1)

    assert "played out and scored" in text(mod.private[-1])
    assert check_scores(world) == 1
    assert world.endings() == [("closed", "ended")]
    assert world.notices() == ["Mod ended the table. Computers play this deal out, and it is scored."]
