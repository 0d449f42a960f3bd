"""Playing the daily deal as a person would."""

import json
from datetime import UTC, datetime

from tests.world import text

HOUR = 3600


def moment(when):
    return datetime.fromisoformat(when).replace(tzinfo=UTC).timestamp()


def now(world):
    return world.env.now().timestamp()


async def jump_to(world, when):
    """In UTC, and with no timer run on the way, as if the bot had been off."""
    world.env.backend.advance_clock(moment(when) - now(world))
    await world.simulator.restart()


async def wait_until(world, when):
    await world.wait(moment(when) - now(world))


def experts_line(world, guild_id=None):
    [(line,)] = world.sql(
        "SELECT line FROM daily_deals WHERE guild_id = ? ORDER BY day DESC LIMIT 1",
        guild_id or world.guild.id,
    )
    return [tuple(move) for move in json.loads(line)]


def table_of(person):
    [(table_id,)] = person.world.sql("SELECT max(table_id) FROM daily_tries WHERE user_id = ?", person.id)
    return table_id


def moves_of(person):
    return person.world.sql(
        "SELECT seat, move FROM moves WHERE table_id = ? ORDER BY number", table_of(person)
    )


def net_of(person):
    [(net,)] = person.world.sql("SELECT net FROM daily_tries WHERE table_id = ?", table_of(person))
    return net


async def front_page(person):
    await person.command("daily")
    return person.private[-1]


async def begin(person):
    await person.tap("Play today's deal", on=await front_page(person))


async def next_choice(person):
    """Waits for the computers and any passes that are made for them. False if the deal ends first."""
    for _ in range(200):
        await person.world.wait(1)
        if net_of(person) is not None:
            return False
        table = await person.world.simulator.bot.tables.find(table_of(person))
        if table.people_to_act and not table.position.can_only_pass(0):
            return True
    raise AssertionError("their turn did not come")


async def play_as_expert(person, turns=99):
    """From wherever on the expert's line they are."""
    line = experts_line(person.world, person.channel.guild.id)
    for _ in range(turns):
        if not await next_choice(person):
            return
        made = len(moves_of(person))
        assert moves_of(person) == line[:made]
        await forge(person, f"PlayMove:{table_of(person)}:{made}:{line[made][1]}", on=person.private[-1])


async def give_up(person):
    await person.tap("More", "Leave the deal", "Yes, leave")
    await person.world.wait(1)


async def forge(person, custom_id, on):
    """A tap on a button that the message need not have. Returns all that it brought them."""
    before = len(person.world.calls)
    person.world.answers.append(person.world.simulator.aim_click(person.actor, on, custom_id)())
    await person.world.env.settle()
    return json.dumps([call.body for call in person.world.calls[before:]], ensure_ascii=False)


async def board(person, name="Today"):
    page = await front_page(person)
    await person.tap("Boards", on=page)
    if name != "Today":
        await person.choose(name, on=page)
    return page


def winners_posts(world, channel=None):
    return [message for message in world.public(channel) if "Yesterday's daily deal" in text(message)]


async def post_winners_here(admin):
    page = (await admin.command("daily", "bigtwo-admin")).response
    await admin.tap("Post them here", on=page)
    return page


def add_results(world, nets, name="Player"):
    """On the latest day, each for a new person."""
    [(day,)] = world.sql("SELECT max(day) FROM daily_deals")
    for number, net in enumerate(nets, 1):
        world.sql(
            "INSERT INTO daily_tries VALUES (?, ?, ?, ?, ?, 0, 0)", world.guild.id, day, number, number, net
        )
        world.sql(
            "INSERT INTO people (guild_id, user_id, name) VALUES (?, ?, ?)",
            world.guild.id,
            number,
            f"{number} {name}",
        )
