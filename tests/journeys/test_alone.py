"""What all the tables that are played alone have in common."""

from bot.features.history.downloads import Download
from bot.features.history.listing import Replay
from bot.features.review.feature import Review, TryFromHere
from bot.storage.personal import CLOSED_KEPT
from bot.tables.limits import PRIVATE_A_PERSON
from bot.ui.pages.details import ShowDetails
from tests.journeys.test_memory import census
from tests.world import text

DAY = 24 * 3600


def in_memory(world):
    """How many tables are, and how many are idle in the database."""
    return len(list(world.simulator.bot.tables)), len(world.simulator.bot.tables.idle)


def elsewhere(world, person):
    channel = world.env.create_guild().create_text_channel("cards")
    other = person.at(channel)
    other.actor = channel.guild.add_member(person.actor.user)
    return other


async def test_a_deal_is_resumed_after_a_restart_from_any_channel_and_counts_for_nothing(world):
    ann = world.person("Ann", manage_guild=True)
    await ann.command("practice")
    await ann.tap("3♦", "Play")
    await world.simulator.restart()
    assert in_memory(world) == (0, 1)
    await ann.tap("Clear")
    await world.wait(4)
    assert "Your turn" in ann.sees

    there = ann.at(world.guild.create_text_channel("other"))
    await there.command("practice")
    await world.wait(1)
    assert (len(there.hand), ann.panels) == (12, [])
    await world.finish([there])

    assert "wins" in there.sees
    assert world.public() == world.public(there.channel) == []
    for totals in ("standings", "careers", "rivalries"):
        assert world.sql(f"SELECT * FROM {totals}") == []
    for name, group in (("history", "bigtwo"), ("export", "bigtwo-admin")):
        await ann.command(name, group)
        assert "No deal has been finished here" in ann.told
    [(table_id,)] = world.sql("SELECT table_id FROM deals")
    bob = world.person("Bob")
    for control in (
        Replay(table_id),
        Download(table_id),
        ShowDetails(table_id),
        Review(table_id),
        TryFromHere(table_id, 0),
    ):
        message = (await bob.command("history")).response
        world.simulator.aim_click(bob.actor, message, control.custom_id)()
        await world.env.settle()
        assert "no record of that deal" in bob.told


async def test_they_stay_out_of_the_way_of_the_channels_table(world):
    mod, bob = world.person("Mod", manage_messages=True), world.person("Bob")
    for person in (mod, bob):
        await person.command("learn")
    await mod.command("practice")
    await world.deal([bob])
    for _ in range(8):
        await mod.actor.send(world.channel, "hello")
        await world.wait(9)
    assert len(bob.hand) == 13, "the lesson has not followed the chat down"

    await mod.command("play", cards="3d")
    await bob.command("play", cards="3d")
    await mod.command("end")
    await mod.leave()
    assert world.sql("SELECT mode_name, ending FROM tables WHERE phase = 'closed' ORDER BY 1") == [
        ("ordinary", "voided"),
        ("practice", "abandoned"),
    ]
    assert world.sql("SELECT count(*) FROM moves WHERE cause = 'player'") == [(2,)]
    await mod.command("hand")
    assert "Beat a card" in mod.sees


async def test_an_idle_table_leaves_memory_and_comes_back_at_a_tap(world):
    before = census()
    ann = world.person("Ann")
    await ann.command("practice")
    for _ in range(3):  # Choosing cards is no step, but is a sign of life.
        await world.wait(600)
        await ann.tap("3♦")
    assert (in_memory(world), ann.selected) == ((1, 0), ["3♦"])
    await world.wait(10)
    calls = len(world.calls)
    await world.wait(25 * 60)
    assert (in_memory(world), census() - before) == ((0, 1), {})
    assert [call for call in world.calls[calls:] if call.method != "GET"] == []

    for tap in [ann.aim("Play"), ann.aim("Play")]:
        tap()
    await world.wait(1)
    assert (len(ann.hand), in_memory(world)) == (12, (1, 0))


async def test_it_expires_after_a_week_and_is_deleted_after_another(world):
    ann, bob = world.person("Ann"), world.person("Bob")
    for person in (ann, bob):
        await person.command("practice")
    world.sql("UPDATE tables SET deadline = deadline - ? WHERE host_id = ?", 7 * DAY - 3600, ann.id)
    await world.simulator.restart()
    await world.wait(3500)
    assert world.endings() == [("playing", None)] * 2
    await world.wait(200)
    assert (world.endings(), in_memory(world)) == ([("closed", "abandoned"), ("playing", None)], (0, 1))

    world.sql("UPDATE tables SET deadline = deadline - ? WHERE host_id = ?", 7 * DAY - 5400, ann.id)
    await world.wait(3600)
    assert len(world.endings()) == 2
    await world.wait(2 * 3600)
    assert world.sql("SELECT host_id FROM tables JOIN deals ON table_id = id") == [(bob.id,)]


async def test_a_person_has_ten_at_most_in_all_servers_and_can_still_host(world):
    ann = world.person("Ann")
    for _ in range(PRIVATE_A_PERSON // 2):
        there = elsewhere(world, ann)
        await there.command("learn")
        await there.command("practice")
    await world.simulator.restart()
    await ann.command("practice")
    assert "10 private deals unfinished" in ann.told
    await ann.command("start")
    assert "Ann" in text(world.table())

    await there.leave()
    await ann.command("practice")
    assert len(ann.hand) == 13


async def test_only_so_many_closed_tables_are_kept_and_new_deals_cost_no_review(world):
    ann, bob = world.person("Ann"), world.person("Bob")
    await bob.command("practice")
    await bob.tap("More", "New deal")
    await ann.command("practice")
    await world.skip_to_result([ann])
    await ann.tap("New deal")
    for _ in range(CLOSED_KEPT + 3):
        await world.wait(2)
        await ann.tap("More", "New deal")
    kept = "SELECT count(*), count(finished_at) FROM tables JOIN deals ON table_id = id WHERE host_id = ?"
    assert world.sql(f"{kept} AND phase = 'closed'", ann.id) == [(CLOSED_KEPT + 1, 1)]
    assert world.sql(kept, bob.id) == [(2, 0)]


async def test_forget_me_deletes_them_all_idle_or_not(world):
    ann, bob = world.person("Ann"), world.person("Bob")
    await elsewhere(world, ann).command("learn")
    await bob.command("learn")
    await world.simulator.restart()
    await ann.command("practice")
    await ann.tap("3♦", "Play", "Undo", "More", "Options")
    await ann.choose("Easy")
    await world.simulator.restart()

    await ann.command("forget-me")
    await ann.tap("Forget me", on=ann.private[-1])

    assert "You are forgotten" in ann.told
    assert world.sql("SELECT host_id FROM tables") == world.sql("SELECT user_id FROM people") == [(bob.id,)]
    assert (world.sql("SELECT * FROM settings WHERE owner_id = ?", ann.id), in_memory(world)) == ([], (0, 1))


async def test_erasing_a_server_takes_its_idle_tables(world):
    ann = world.person("Ann")
    await ann.command("practice")
    await world.simulator.restart()
    world.env.backend.guilds.pop(world.guild.id)
    world.sql("UPDATE servers SET removed_at = 1")
    await world.wait(3700)
    assert world.sql("SELECT * FROM tables") == world.sql("SELECT * FROM people") == []
