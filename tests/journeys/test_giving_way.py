"""Nobody holds the channel: idle hosts, idle tables, and long turn clocks."""

from tests.journeys.test_house_rules import set_for_server
from tests.night import (
    deal_with,
    deals_of,
    everyone_taps,
    join_next,
    lobby_with,
    public_text,
    seated,
    table_of,
)
from tests.world import check_scores, labels, text


def host(world):
    return table_of(world).host.name


async def test_an_idle_host_gives_way_to_the_next_person_and_the_lobby_still_closes(world):
    [ann] = await world.lobby(1)
    await world.wait(300)
    bob, cat = world.person("Bob"), world.person("Cat")
    await bob.tap("Join", on=world.table())
    await world.wait(100)
    await ann.tap("Options", "Done")
    await world.wait(100)
    await cat.tap("Join", on=world.table())
    await world.wait(19)
    assert host(world) == "Ann", "two minutes from her last tap, while someone waits"
    await world.wait(3)
    assert ("**Bob** · host" in text(world.table()), "Deal" in labels(bob.panel)) == (True, True)
    await world.wait(120)
    assert host(world) == "Cat"
    await world.wait(13 * 60)
    assert world.endings() == [("closed", "expired")]


async def test_whoever_comes_back_to_an_idle_lobby_can_deal(world):
    ann, _ = await world.lobby(2)
    await world.wait(600)
    assert host(world) == "Bob"
    await ann.tap("Deal", on=world.table())
    assert len(ann.hand) == 13


async def test_time_in_which_the_bot_was_away_does_not_count_against_a_host(world):
    await world.lobby(2)
    await world.wait(100)
    await world.simulator.restart()
    await world.wait(100)
    assert host(world) == "Ann"
    await world.wait(30)
    assert host(world) == "Bob"


async def test_a_result_that_sits_idle_goes_to_whoever_waits(world):
    await world.skip_to_result(await world.deal(1))
    await join_next(world, eve := world.person("Eve"))
    fay = world.person("Fay")
    await fay.command("start")
    assert labels(fay.private[-1]) == ["Join next"], "a new table is no way past the list"
    await world.wait(121)
    await everyone_taps(world, "Join", [eve])
    await eve.tap("Deal")
    assert seated(world) == ["Eve", None, None, None]


async def test_a_lobby_of_one_offers_a_seat_and_then_gives_way(world):
    [ann] = await lobby_with(world, 1, "24 hours")
    bob = world.person("Bob")
    await world.wait(115)
    await bob.command("start")
    assert ("gives way to your" in bob.told, labels(bob.private[-1])) == (True, ["Join"])
    await world.wait(6)
    await ann.command("start")
    assert ("gives way" in ann.told, labels(ann.private[-1])) == (False, [])
    await bob.command("start")
    await world.wait(2)
    assert (seated(world), "Your table has closed" in ann.sees) == (["Bob"], True)

    await ann.command("start")
    await ann.tap("Join", on=ann.private[-1])
    await world.wait(200)
    await world.person("Cat").command("start")
    assert seated(world) == ["Bob", "Ann"]


async def test_an_unanswered_challenge_gives_way(world):
    ann, bob, cat = (world.person(name) for name in ("Ann", "Bob", "Cat"))
    await ann.command("duel", opponent=bob.actor)
    await cat.command("start")
    assert "gives way to your" in cat.told
    await world.wait(121)
    await cat.command("start")
    await world.wait(2)
    assert (seated(world), len(world.public())) == (["Cat"], 1)


async def test_a_solo_deal_goes_on_in_private_with_its_panel_and_counts(world):
    [ann] = await world.deal(1)
    bob, eve = world.person("Bob"), world.person("Eve")
    await eve.command("start")
    await eve.tap("Join next", on=eve.private[-1])
    await world.wait(121)
    await bob.command("start")
    await world.wait(2)
    await everyone_taps(world, "Join", [eve])
    assert (seated(world), "will appear here" in eve.sees, len(eve.panels)) == (["Bob", "Eve"], True, 1)
    assert text(world.public()[0]) == "-# Ann's game went on in private, with `/bigtwo hand`."

    await ann.tap("Clear", scrolling=True)
    await ann.take_turn()
    await world.simulator.restart()
    await ann.command("hand")
    await world.skip_to_result([ann])
    assert (check_scores(world), deals_of(world, ann), "wins" in public_text(world)) == (1, [1], False)
    assert world.sql("SELECT max(deals) FROM standings WHERE user_id = ?", ann.id) == [(1,)]


async def test_a_solo_deal_on_a_break_gives_way_and_is_scored_if_abandoned(world):
    [ann] = await world.deal(1)
    await ann.tap("More", "Break (10 minutes)")
    await world.wait(121)
    await world.person("Bob").command("start")
    assert seated(world) == ["Bob"]
    await world.wait(40 * 60)
    assert (check_scores(world), deals_of(world, ann)) == (1, [1])
    assert world.sql("SELECT * FROM postings") == world.sql("SELECT * FROM table_groups") == []


async def test_a_solo_match_goes_on_in_private_between_deals(world):
    [ann] = await deal_with(world, 1, "Match of 3")
    await world.skip_to_result([ann])
    await world.wait(121)
    await world.person("Bob").command("start")
    await ann.tap("Next deal", scrolling=True)
    assert (seated(world), len(ann.hand)) == (["Bob"], 13)


async def test_a_deal_between_people_never_gives_way(world):
    await deal_with(world, 2, "1 hour")
    await world.wait(600)
    await (eve := world.person("Eve")).command("start")
    assert ("gives way" in eve.told, labels(eve.private[-1])) == (False, ["Join next"])


async def test_an_admins_cap_binds_open_tables_and_new_ones(world):
    ann, _ = await lobby_with(world, 2, "24 hours")
    await ann.tap("Options")
    await set_for_server(world.person("Eve", manage_guild=True), "Longest turn time", "30 seconds")
    await world.wait(1)
    assert [label for label in ann.options() if "clock" in label] == [
        "Turn clock: 15 seconds",
        "Turn clock: 30 seconds",
    ]
    await ann.tap("Done", "Deal")
    await world.wait(31)
    assert world.moves()[0][2] == "timeout"

    elsewhere = ann.at(world.guild.create_text_channel("other"))
    await elsewhere.command("start")
    assert "30 s a turn" in text(world.table(elsewhere.channel))


async def test_a_full_table_that_stops_goes_to_whoever_waits_but_not_to_a_duel(world):
    ann, _ = people = await deal_with(world, 2, "2 seats")
    eve, fay = world.person("Eve"), world.person("Fay")
    await join_next(world, eve, fay)
    await world.skip_to_result(people)
    assert "`/bigtwo start` gives you the table" in eve.sees
    await ann.command("duel")
    assert "People are waiting for a seat here" in ann.told

    await world.wait(120)
    await eve.command("start")
    assert seated(world) == ["Eve", "Fay"]


async def test_what_is_played_alone_is_no_part_of_a_table_that_gives_way_or_removes(world):
    ann, bob = world.person("Ann"), world.person("Bob")
    await ann.command("practice")
    await ann.command("remove", player="Ann")
    assert "There's no table here" in ann.told
    await world.lobby([ann])
    await world.wait(121)
    await bob.command("start")
    await ann.tap("Join", on=world.table())
    await bob.command("remove", player="Ann")
    await world.wait(11)

    await ann.command("play", cards="3d")
    assert ("You played" in ann.told, seated(world)) == (True, ["Bob"])
    assert world.endings() == [("playing", None), ("closed", "replaced"), ("lobby", None)]
    assert world.sql("SELECT table_id FROM table_groups") == [(table_of(world).id,)]
