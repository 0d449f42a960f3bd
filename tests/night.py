"""What the journeys about seats, hosts and removals share."""

from simcord.builders import ChannelHandle

from tests.world import text


def table_of(world, channel=None):
    return world.simulator.bot.tables.in_channel((channel or world.channel).id)


def thread_of(world, thread_id):
    return ChannelHandle(world.env, world.guild, world.env.backend.get_channel(thread_id))


def seated(world, channel=None):
    """By seat, as stored. None is a computer."""
    rows = world.sql(
        "SELECT name FROM seats LEFT JOIN people USING (user_id) WHERE table_id = ? ORDER BY seat",
        table_of(world, channel).id,
    )
    return [name for (name,) in rows]


def public_text(world, channel=None):
    return "\n".join(map(text, world.public(channel)))


def deals_of(world, person):
    return [n for (n,) in world.sql("SELECT number FROM results WHERE user_id = ? ORDER BY 1", person.id)]


async def join_next(world, *people):
    for person in people:
        await person.tap("Join next", on=world.table(person.channel), scrolling=True)
    await world.wait(1)


async def everyone_taps(world, label, people):
    world.seed += 1
    for person in people:
        await person.tap(label)
    await world.wait(2)


async def lobby_with(world, people, *options):
    people = await world.lobby(people)
    await people[0].set_options(*options)
    return people


async def deal_with(world, people, *options):
    people = await lobby_with(world, people, *options)
    await people[0].tap("Deal")
    await world.wait(1)
    return people


async def choose_role(admin, role):
    await admin.command("settings", group="bigtwo-admin")
    await admin.choose("Role to call", on=admin.private[-1])
    await admin.actor.select(admin.private[-1], [role] if role else [], custom_id="ChooseSetting:call_role")
