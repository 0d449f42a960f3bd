"""From deal to deal: options, the running score, and what is left in the channel."""

import json
import re

from bot.render.words import AS_TEXT
from tests.journeys.test_house_rules import match, match_totals, set_for_server
from tests.world import labels, text


def so_far(world):
    return sorted(map(int, re.findall(r"so far (\d+)", text(world.table()))))


def options(world):
    return json.loads(world.sql("SELECT options FROM tables ORDER BY id")[-1][0])


async def again(world, *people):
    world.seed += 1
    for person in people:
        await person.tap("Play again")
    await world.wait(2)


async def test_the_score_runs_on_until_the_seats_change(world):
    ann, bob = people = await world.deal(2)
    await world.skip_to_result(people)
    await again(world, bob, ann)
    await world.simulator.restart()
    for person in people:
        await person.command("hand")
    await world.skip_to_result(people)
    assert so_far(world) == sorted(match_totals(world))
    assert "fewer is better" in text(world.table())

    await again(world, ann)
    cat = world.person("Cat")
    await cat.tap("Join", on=world.table())
    await again(world, bob)
    await world.skip_to_result([*people, cat])
    assert [(n,) for n in so_far(world)] == world.sql(
        "SELECT penalty FROM results WHERE number = 3 ORDER BY 1"
    )


async def test_an_old_result_loses_its_buttons_and_then_shrinks_to_a_line(world):
    ann, bob = people = await world.deal(2)
    await world.skip_to_result(people)
    old = world.table()
    await again(world, ann)
    assert (labels(old), len(old.attachments)) == ([], 1)
    assert ("wins" in bob.sees, labels(bob.panel)) == (True, ["Play again", "Review", "Leave"])
    await world.simulator.restart()
    await again(world, bob)

    assert (text(old).count("\n"), "🏆" in text(old), old.attachments) == (0, True, [])
    assert [message.id for message in world.public() if labels(message) and not message.content] == [
        world.table().id
    ]


async def test_the_lines_of_an_evening_share_one_message(world):
    [ann] = await world.deal(1)
    for _ in range(3):
        await world.skip_to_result([ann])
        await again(world, ann)
    lines, _table = world.public()
    shown = [list(map(int, re.findall(r"\d+", line))) for line in text(lines).splitlines()]
    assert [(points,) for line in shown for points in line] == world.sql(
        "SELECT penalty FROM results ORDER BY table_id, seat"
    )


async def test_a_closed_tables_result_and_panels_give_way_to_a_strangers_deal(world):
    [ann] = await world.deal(1)
    await ann.tap("More", "Leave the deal", "Yes, leave")
    await world.wait(2)
    old = world.table()
    await world.lobby([bob := world.person("Bob")])
    await world.wait(2)
    assert (labels(old), ann.private) == ([], [])
    await bob.tap("Deal")
    await world.wait(2)
    assert text(old).count("\n") == 0


async def test_a_challenge_goes_once_it_is_answered(world):
    ann, bob = world.person("Ann"), world.person("Bob")
    await ann.command("duel", opponent=bob.actor)
    assert len(world.notices()) == 1
    await bob.tap("Accept", on=world.table())
    await world.wait(1)
    assert world.notices() == []
    await ann.leave()
    assert "plays your cards to the end. The result counts" in ann.told


async def test_options_between_deals_are_for_the_next_and_a_hosts_choices_are_remembered(world):
    [ann] = await world.deal(1)
    await world.skip_to_result([ann])
    await ann.set_options("Easy", "3 seats", "Rules: Pusoy Dos")
    assert options(world)["level"] == "normal", "the finished deal keeps its own"
    await world.simulator.restart()
    await again(world, ann)
    assert (options(world)["level"], len(ann.hand) >= 17) == ("easy", True)

    elsewhere = ann.at(world.guild.create_text_channel("other"))
    await elsewhere.command("start")
    assert (options(world)["size"], "Pusoy Dos" in text(world.table(elsewhere.channel))) == (3, True)
    await elsewhere.command("end")
    await elsewhere.command("start", rules="taiwan", seats=4)
    assert (options(world)["size"], "Taiwan" in text(world.table(elsewhere.channel))) == (4, True)


async def test_a_match_keeps_its_seats_goal_and_rules(world):
    [ann] = await match(world, "Match of 3", people=1)
    await ann.tap("Options")
    assert not [label for label in ann.options() if re.search("seats|Match|Rules", label)]
    await ann.choose("Expert")
    await ann.tap("Done", "Next deal")
    assert (options(world)["level"], options(world)["goal"]) == ("expert", "deals 3")


async def test_the_lobby_says_that_the_servers_rules_have_changed_and_the_host_can_take_them(world):
    [ann] = await world.deal(1)
    await world.skip_to_result([ann])
    await set_for_server(world.person("Eve", manage_guild=True), "Rules", "Hong Kong")
    await again(world, ann)
    assert ("rules have changed" in text(world.table()), "rules have changed" in ann.sees) == (True, True)
    await ann.tap("Take the new rules")
    await ann.tap("Deal")
    await ann.leave()
    [_, (rules,)] = world.sql("SELECT rules FROM deals ORDER BY table_id")
    assert json.loads(rules)["preset"] == "hong-kong"


async def test_the_matchs_winner_is_the_heading_and_a_late_next_deal_starts_nothing(world):
    [ann] = await match(world, "Match of 3", people=1)
    late = ann.aim("Next deal", on=world.table())
    for _ in range(2):
        await ann.tap("Next deal")
        await world.skip_to_result([ann])
    [(last_winner,)] = world.sql("SELECT seat FROM results WHERE won AND number = 3")
    earlier = [[99 if seat == last_winner else seat * 40 for seat in range(4)], [0] * 4]
    world.sql("UPDATE tables SET earlier = ? WHERE phase = 'result'", str(earlier))
    await world.simulator.restart()
    await world.wait(1)
    names = ["Ann", "Computer A", "Computer B", "Computer C"]
    assert f"{names[int(last_winner == 0)]} wins the match" in text(world.table()).splitlines()[0]
    assert f"{names[last_winner]} won the last deal" in text(world.table())

    for wait in (0, 16 * 60):
        await world.wait(wait)
        answer = late()
        await world.wait(1)
        assert ("earlier table" in text(answer.response), len(world.endings())) == (True, 3)


async def test_leaving_a_match_alone_is_explained_first_and_play_again_follows(world):
    [ann] = await world.lobby(1)
    await ann.set_options("Match of 3")
    await ann.tap("Deal", "More")
    assert "the match ends" in ann.sees
    await ann.tap("Leave the deal", "Yes, leave")
    await world.wait(2)
    assert "the match is over" in ann.sees
    await ann.tap("Play again", "Deal")
    assert (len(ann.hand), options(world)["goal"], len(ann.private)) == (13, "deals 3", 1)


async def test_the_text_names_the_selected_cards(world):
    [ann] = await world.deal(1)
    first, second = ann.hand[:2]
    await ann.tap(first, second)
    assert f"Selected: {first} {second}" in ann.sees
    assert f"Play {first} {second}" in labels(ann.panel)


async def test_an_admin_can_turn_the_pictures_off_at_once(world):
    await world.deal(2)
    assert world.table().attachments
    await set_for_server(world.person("Eve", manage_guild=True), "Pictures", "Off")
    await world.wait(1)
    assert (world.table().attachments, "Ann** · 13" in text(world.table())) == ([], True)


async def test_no_card_in_any_text_is_grey(world):
    [ann] = await world.deal(1)
    await ann.tap("Hint", "More", "Show tracker")
    await world.finish([ann])
    await ann.details()
    for command in ("rules", "history"):
        await ann.command(command)
    await ann.choose("Deal 1", on=ann.private[-1])
    texts = re.findall(r"'content': '([^']*)'", str([call.body for call in world.calls]))
    assert sum("<:diamonds:" in each for each in texts) > 10
    assert [each for each in texts if AS_TEXT in each] == []
