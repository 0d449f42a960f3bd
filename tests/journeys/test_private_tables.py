"""Tables with no channel. Only giving way leads to one, so for short these ask the runner."""

from functools import partial

from bot.demo.script import hand_of
from bot.storage.records import Person
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.steps import lobby
from tests.world import check_scores, text


async def open_private(world, person):
    tables, host = world.simulator.bot.tables, Person(person.id, person.name)
    new = lobby.new_lobby(tables.fresh(), BIG_TWO, person.channel.guild.id, None, host)
    await world.simulator.bot_runs(partial(tables.open, None, lambda _: new))
    return new.id


def moves_at(world, table_id):
    return world.sql("SELECT move FROM moves WHERE table_id = ? AND cause = 'player'", table_id)


async def test_a_private_table_is_played_restarted_and_played_again_with_nothing_posted(world):
    ann = world.person("Ann")
    await open_private(world, ann)
    await ann.command("hand")
    await ann.tap("Deal", "3♦", "Play")
    await world.simulator.restart()
    await ann.tap("Clear")
    await world.finish([ann])
    await ann.tap("Play again")

    assert (check_scores(world), len(ann.hand), len(ann.panels)) == (1, 13, 1)
    assert world.sql("SELECT channel_id FROM tables") == [(None,), (None,)]
    assert (world.public(), world.sql("SELECT * FROM postings")) == ([], [])


async def test_one_person_has_a_live_panel_at_each_of_two_tables_in_one_channel(world):
    ann, bob = world.person("Ann"), world.person("Bob")
    private_id = await open_private(world, ann)
    await ann.command("hand")
    await ann.tap("Deal")
    private_panel = ann.panel
    await world.deal([ann, bob])
    public_panel = ann.panel
    assert [panel.id for panel in ann.panels] == [private_panel.id, public_panel.id]

    await ann.tap("3♦", "Play", on=private_panel, scrolling=True)
    await world.wait(3)
    assert moves_at(world, private_id) == [("3d",)]
    assert (len(bob.hand), len(hand_of(public_panel.components))) == (13, 13)
    assert "To beat" in ann.sees, "the private hand has come down for her turn"
    await ann.tap("3♦", "Play", on=public_panel, scrolling=True)
    await bob.tap("Pass")
    assert "passed" in text(public_panel)
    assert len(moves_at(world, private_id)) == 1


async def test_of_two_in_one_server_a_command_means_the_last_visited(world):
    ann = world.person("Ann")
    await world.lobby([world.person("Bob")])
    ids = []
    for _ in range(2):
        ids.append(await open_private(world, ann))
        world.simulator.aim_click(ann.actor, world.table(), f"ShowHand:{ids[-1]}")()
        await world.wait(0)
        await ann.tap("Deal")

    await ann.command("play", cards="3d")
    assert [moves_at(world, table_id) for table_id in ids] == [[], [("3d",)]]
    elsewhere = ann.at(world.env.create_guild().create_text_channel("cards"))
    elsewhere.actor = elsewhere.channel.guild.add_member(ann.actor.user)
    await elsewhere.command("hand")
    assert "There's no table here" in elsewhere.told

    await ann.tap("Join", on=world.table(), scrolling=True)
    await ann.command("play", cards="3d")
    assert "No deal is under way" in ann.told
    answer = world.simulator.aim_click(ann.actor, world.table(), "ShowHand:0")()
    await world.wait(0)
    assert "will appear here" in text(answer.response)
