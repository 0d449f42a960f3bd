"""What the journeys about slow tables share."""

from tests.night import table_of
from tests.world import text

HOUR, DAY = 3600, 24 * 3600


async def slow_lobby(world, people=4, *options, answer="No, call me", channel=None):
    people = await world.lobby(people, channel)
    await people[0].set_options("24 hours", *options)
    for person in people if answer else []:
        if answer in str(person.panel.components):
            await person.tap(answer)
    await world.wait(2)
    return people


async def slow_deal(world, people=4, *options, **ways):
    people = await slow_lobby(world, people, *options, **ways)
    await people[0].tap("Deal")
    await world.wait(2)
    return people


def pings_of(world, person):
    return [message for message in world.public(person.channel) if f"<@{person.id}>" in message.content]


def pinged(world, person):
    return [text(ping) for ping in pings_of(world, person)]


async def makes_move(world, person, move=None):
    """By typing it. By default a pass, or else their weakest play."""
    table = table_of(world, person.channel)
    await person.command("play", cards=move or table.position.move_on_timeout(table.seat_of(person.id)))
    await world.wait(2)
