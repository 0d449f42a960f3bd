"""A tournament's rounds: seats, pings, comings and goings, time limits, and what may go wrong around them."""

from collections import Counter
from itertools import combinations

from bot.features.tournament.mode import spot_of
from bot.features.tournament.tournament import Status, TournamentStage
from bot.storage.records import Phase
from bot.tables import limits
from tests.checks import check_scores
from tests.tournament import Club, rows
from tests.world import labels, text

SHORT = ("2 rounds", "2 deals a round")


def stored_scores(world):
    """By round and deal, and then by person."""
    scores = {}
    for *deal, user_id, tenths, net in world.sql(
        "SELECT round, deal, user_id, tenths, net FROM tournament_scores"
    ):
        scores.setdefault(tuple(deal), {})[user_id] = tenths, net
    return scores


def expected_sums(world, person):
    """A deal that they missed counts as the lowest."""
    deals = [
        each.get(person.id) or map(min, zip(*each.values(), strict=True))
        for each in stored_scores(world).values()
    ]
    tenths, net = map(sum, zip(*deals, strict=True))
    return tenths / 10, net


async def all_rows(club):
    """Of two pages."""
    first = await club.tap(club.organiser, "Standings")
    await club.organiser.tap("›", on=club.organiser.private[-1])
    return rows(first) + rows(club.organiser.told)


async def test_nine_people_sit_in_threes_and_the_message_ends_as_the_podium(world):
    club = await Club.playing(world, 9, *SHORT)
    assert [table.attending for table in club.tables] == [3, 3, 3]
    assert Counter(world.pings_sent()) == {person.id: 1 for person in club.people}
    threads = [table.channel_id for table in club.tables]
    assert all(f"/{world.guild.id}/{thread})" in club.shown for thread in threads)
    assert world.public()[-1].id == club.message.id  # Below Discord's lines about the new threads.
    ann = await club.arrive(club.people[0])
    assert (len(ann.hand), "Hint" in labels(ann.panel)) == (13, False)

    await club.finish_round()
    leaders = {name for _place, name, *_figures in rows(club.shown)[:3]}
    await club.next_round()
    assert [table.channel_id for table in club.tables] == threads
    assert {seat.person.name for seat in club.tables[0].seats if seat.person} == leaders

    await club.finish()
    [podium] = club.messages
    final = rows(await club.tap(club.organiser, "Standings"))
    assert rows(text(podium)) == final[:6]
    assert {name: (score, net) for _place, name, score, net in final} == {
        person.name: expected_sums(world, person) for person in club.people
    }
    assert f"🏆 **{final[0][1]} wins**" in text(podium)
    assert (labels(podium), club.tables, check_scores(world)) == (["Standings"], [], 12)
    assert world.sql("SELECT count(*), sum(competitive) FROM deals WHERE number") == [(12, 12)]
    differences = world.sql(
        "SELECT 10 * (net - par) - tenths FROM results JOIN tournament_scores USING (table_id, user_id)"
    )
    assert (len(differences), max(abs(each) for (each,) in differences) <= 0.55) == (36, True)


async def test_thirteen_people_with_a_no_show_a_latecomer_a_staller_and_a_restart(world):
    club = await Club.playing(world, 12, "Turn clock: 30")
    latecomer = world.person("Late")
    no_show, staller = club.seated(club.tables[0])[0], club.seated(club.tables[1])[0]
    absent = {no_show.id}

    async def play(is_done, seconds=1):
        """By taps. The staller takes nearly all of each turn."""
        for _ in range(3000):
            if is_done(await club.state()):
                return
            for table in club.tables:
                for person in club.seated(table):
                    if person.id in absent or table.seat_of(person.id) not in table.people_to_act:
                        continue
                    if (
                        person.id != staller.id
                        or table.deadline - world.env.now().timestamp() < 2 * seconds + 1
                    ):
                        await (await club.arrive(person)).take_turn()
            await world.wait(seconds)
        raise AssertionError("the tournament is stuck")

    await world.wait(30)
    club.people.append(latecomer)
    assert "as soon as you have a seat" in await club.tap(latecomer, "Join")
    await world.wait(2)
    assert (spot_of(club.table_of(latecomer)).table, len(club.pings(club.in_thread(latecomer)))) == (4, 1)

    await play(lambda _tournament: len(world.moves()) > 60)
    hands = {table.id: table.deal.hands for table in club.tables if not table.scored}
    await world.simulator.restart()
    await world.wait(2)
    assert hands.items() <= {table.id: table.deal.hands for table in club.tables}.items()
    for table in club.tables:
        for person in club.seated(table):
            if person.id not in absent:
                await person.command("hand")

    await play(lambda tournament: tournament.settled >= 1)
    assert (await club.state()).who(Status.WITHDRAWN) == [no_show.id]
    assert any("you were withdrawn" in text(ping) for ping in club.pings(no_show))

    # From here on the staller's table has only what its clock allows, and the rest end at once.
    began = (await club.state()).due - 90 - 3 * (240 + 6 * 30)
    slow = club.table_of(staller).channel_id
    while (await club.state()).stage is TournamentStage.ROUND:
        await club.skip_deals([table for table in club.tables if table.channel_id != slow])
        if (table := club.table_of(staller)) and table.people_to_act:
            await world.wait(max(0, table.deadline - world.env.now().timestamp() - 3))
            table = club.table_of(staller)
            for seat in table.people_to_act if table else ():
                [mover] = [each for each in club.seated(table) if each.id == table.seats[seat].user_id]
                await (await club.arrive(mover)).take_turn()
        await world.wait(1)
    assert 22 * 60 < world.env.now().timestamp() - began < 24 * 60
    assert world.sql("SELECT count(*) FROM tables WHERE ending = 'time_up' AND channel_id = ?", slow) == [
        (1,)
    ]
    scores = stored_scores(world)
    assert [staller.id in scores[1, deal] for deal in (1, 2, 3)] == [True, True, True]
    assert [no_show.id in scores[1, deal] for deal in (1, 2, 3)] == [True, False, False]
    assert [latecomer.id in scores[1, deal] for deal in (1, 2, 3)] == [False, True, True]

    await no_show.tap("Join", on=club.pings(no_show)[-1], scrolling=True)
    await club.next_round()
    assert [table.attending for table in club.tables] == [4, 3, 3, 3]
    await club.finish()
    final = await all_rows(club)
    assert {name: (score, net) for _place, name, score, net in final} == {
        person.name: expected_sums(world, person) for person in club.people
    }
    assert (len(club.messages), f"🏆 **{final[0][1]} wins**" in club.shown) == (1, True)
    check_scores(world)


async def test_sixteen_people_meet_nobody_twice_before_the_final(world):
    club = await Club.playing(world, 16, "5 rounds", "1 deal a round")
    await club.play_until(
        lambda tournament: tournament.round == 4 and tournament.stage is TournamentStage.BREAK
    )
    tables = world.sql("SELECT group_concat(user_id) FROM seats GROUP BY table_id")
    pairs = Counter(pair for (ids,) in tables for pair in combinations(sorted(ids.split(",")), 2))
    assert (len(pairs), max(pairs.values())) == (16 * 6, 1)


async def test_no_clock_or_second_ping_comes_before_people_have_had_time_to_arrive(world):
    club = await Club.playing(world, 4, "Turn clock: 15")
    await world.wait(85)
    assert (world.moves(), len(world.pings_sent())) == ([], 4)
    await world.wait(20)
    assert [cause for *_move, cause in world.moves()] == ["timeout"]
    await club.skip_deals()
    assert not any("your seat is here" in notice for notice in world.notices(club.thread_of(club.tables[0])))


async def test_a_hand_stays_up_from_deal_to_deal_and_the_hash_that_was_shown_holds(world):
    club = await Club.playing(world, 4)
    ann = await club.arrive(club.people[0])
    await club.skip_deals()
    promised, pings = club.tables[0].next_seed, len(world.pings_sent())
    assert ("Next deal" in ann.sees, "score" in ann.sees) == (True, True)
    await world.wait(15)
    assert (len(ann.hand), club.tables[0].seed) == (13, promised)
    assert ann.id not in world.pings_sent()[pings:]


async def test_a_leaver_answers_for_that_deal_and_is_out_until_they_come_back(world):
    club = await Club.playing(world, 4, "1 round")
    ann = await club.arrive(club.people[0])
    seat = club.tables[0].seat_of(ann.id)
    await ann.command("leave")
    assert "You are withdrawn" in ann.told
    await club.skip_deals()
    await world.wait(15)
    assert (club.tables[0].seats[seat].person, "💤" in club.shown) == (None, True)
    await ann.tap("My hand", on=world.table(ann.channel), scrolling=True)
    assert "**Join** leads to your seat" in ann.told
    await ann.tap("Join", on=world.table(ann.channel), scrolling=True)
    await club.skip_deals()
    await world.wait(15)
    assert (club.tables[0].seat_of(ann.id), len(club.pings(ann))) == (seat, 1)
    await club.finish()
    assert [ann.id in each for each in stored_scores(world).values()] == [True, False, True]
    assert expected_sums(world, ann) in [row[2:] for row in rows(club.shown) if row[1] == ann.name]
    await club.tap(ann, "Standings")
    assert "You missed 1 deal" in club.people[0].told


async def test_leaving_from_the_channel_asks_first_and_join_gives_the_seat_back(world):
    club = await Club.playing(world, 4)
    ann = club.people[0]
    assert "Leave the tournament?" in await club.tap(ann, "Leave")
    assert club.tables[0].away == ()
    await ann.tap("Yes, leave", on=ann.private[-1])
    assert (club.tables[0].attending, (await club.state()).who(Status.WITHDRAWN)) == (3, [ann.id])
    assert f"<#{club.tables[0].channel_id}>" in await club.tap(ann, "Join")
    assert (club.tables[0].attending, (await club.state()).who(Status.WITHDRAWN)) == (4, [])


async def test_a_latecomer_takes_a_computers_seat_until_halfway(world):
    club = await Club.playing(world, 5, *SHORT)
    club.people += [late := world.person("Late"), too_late := world.person("Later")]
    await club.tap(late, "Join")
    await club.skip_deals()
    await world.wait(15)
    assert ([table.attending for table in club.tables], len(club.pings(club.in_thread(late)))) == ([3, 3], 1)
    await club.finish_round()
    assert "past halfway" in await club.tap(too_late, "Join")
    assert world.sql("SELECT 1 FROM people WHERE user_id = ?", too_late.id) == []


async def test_a_latecomers_time_to_arrive_holds_back_nobody_elses_ping_or_clock(world):
    club = await Club.playing(world, 6, *SHORT)
    club.people.append(late := world.person("Late"))
    await club.tap(late, "Join")
    await club.skip_deals()
    await world.wait(20)
    if (table := club.table_of(late)).people_to_act == (table.seat_of(late.id),):
        await (await club.arrive(late)).take_turn()
        await world.wait(2)
    table = club.table_of(late)
    awaited = club.seated(table)[table.people_to_act[0]]
    assert [text(ping) for ping in club.pings(awaited)] == [f"<@{awaited.id}>, it's your turn."]
    assert table.deadline <= world.env.now().timestamp() + table.turn_seconds


async def test_a_hand_at_the_channels_own_table_is_not_left_under_the_podium(world):
    club = await Club.playing(world, 4, "1 round", "1 deal a round")
    people = await world.lobby([world.person(name) for name in ("Ana", "Ben", "Cy", "Di")])
    await people[0].tap("Deal")
    await world.wait(5)
    await club.finish()
    [first] = [person for person in people if "Your turn" in text(person.panel)]
    await first.take_turn()
    await world.wait(6)
    [second] = [person for person in people if "Your turn" in text(person.panel)]
    assert second.panel.id > club.message.id


async def test_deals_that_no_person_began_count_for_the_tournament_alone(world):
    club = await Club.playing(world, 8, "1 round", "Turn clock: 5")
    quick, _slow = club.tables
    while (await club.state()).stage is TournamentStage.ROUND:
        await club.skip_deals([table for table in club.tables if table.channel_id == quick.channel_id])
        for table in club.tables:  # They take their seats back, and never move.
            for person in club.seated(table) if table.away and not table.scored else ():
                await club.tap(person, "Join")
        await world.wait(100)
    assert [len(each) for each in stored_scores(world).values()] == [8, 8, 8]
    assert world.sql("SELECT DISTINCT channel_id FROM deals JOIN tables ON id = table_id WHERE number") == [
        (quick.channel_id,)
    ]
    assert world.sql("SELECT count(*), sum(deals) FROM standings WHERE season = 1") == [(4, 12)]
    assert world.sql("SELECT count(*) FROM tournament_scores WHERE table_id IS NULL") != [(0,)]


async def test_time_in_which_the_bot_was_out_of_reach_is_given_back(world):
    club = await Club.playing(world, 4)
    left = (await club.state()).due - world.env.now().timestamp()
    await world.simulator.bot_hears("shard_disconnect", 0)
    await world.wait(3600)
    await world.simulator.bot_hears("shard_resumed", 0)
    await world.wait(6)
    assert abs((await club.state()).due - world.env.now().timestamp() - left) < 30
    assert (world.moves(), club.tables[0].ending) == ([], None)


async def test_a_deal_goes_on_in_a_new_thread_if_its_own_is_deleted(world):
    club = await Club.playing(world, 4, *SHORT)
    [table] = club.tables
    await (await club.arrive(club.seated(table)[table.people_to_act[0]])).take_turn()
    [before] = club.tables
    world.env.backend.delete_channel(before.channel_id)
    await world.wait(3)
    [after] = club.tables
    assert (after.deal, len(after.deal.moves)) == (before.deal, 1)
    assert f"/{after.channel_id})" in club.shown
    assert all([len((await club.arrive(person)).hand) for person in club.people])

    await club.finish_round()
    world.env.backend.delete_channel(after.channel_id)
    await club.finish()
    assert ([len(each) for each in stored_scores(world).values()], check_scores(world)) == ([4] * 4, 4)


async def test_a_deleted_message_comes_back_and_a_deleted_channel_ends_it(world):
    club = await Club.signed_up(world, 4)
    world.env.backend.delete_message(world.channel.id, club.message.id)
    await club.people[0].command("tournament")
    await world.wait(3)
    assert ("4 players" in club.shown, f"<#{world.channel.id}>" in club.people[0].told) == (True, True)

    elsewhere = world.guild.create_text_channel("elsewhere")
    world.env.backend.delete_channel(world.channel.id)
    await world.wait(1)
    assert "Nobody has joined" in text((await club.organiser.at(elsewhere).command("tournament")).response)


async def test_a_restart_at_any_point_neither_repeats_nor_skips_a_deal(world):
    club = await Club.signed_up(world, 5, *SHORT)
    await world.simulator.restart()
    await club.tap(club.organiser, "Start")
    for _ in range(40):
        await world.simulator.restart()
        if (await club.state()).is_over:
            break
        await club.skip_deals()
        await world.simulator.restart()
        await world.wait(17)
    await world.wait(3)
    assert ([len(each) for each in stored_scores(world).values()], check_scores(world)) == ([5] * 4, 8)
    assert (len(club.messages), "🏆" in club.shown) == (1, True)


async def test_its_tables_have_no_host_no_list_no_giving_way_and_no_limit(world, monkeypatch):
    monkeypatch.setattr(limits, "TABLES_A_SERVER", 1)
    club = await Club.playing(world, 8)
    ann = await club.arrive(club.people[0])
    moderator = world.person("Mod", manage_messages=True).at(ann.channel)
    for person in (ann, moderator):
        await person.command("end")
        assert "runs itself" in person.told
        await person.command("remove", player=club.people[0].name)
        assert "runs itself" in person.told
    await ann.command("hand")
    await ann.tap("More")
    assert not any("Break" in label for label in labels(ann.panel))
    await club.skip_deals()
    await moderator.command("start")
    assert ("already has a table" in moderator.told, labels(moderator.private[-1])) == (True, [])
    await world.wait(15)
    await moderator.at(world.channel).command("start")
    assert world.simulator.bot.tables.in_channel(world.channel.id).phase is Phase.LOBBY


async def test_it_is_called_off_if_nobody_comes(world):
    club = await Club.playing(world, 4)
    await world.wait(15 * 60)
    assert ("everyone had left" in club.shown, labels(club.message)) == (True, [])
    assert world.sql("SELECT * FROM tournament_titles UNION ALL SELECT 1, 1 FROM standings") == []
