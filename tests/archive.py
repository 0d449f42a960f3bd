"""Finished deals, stored by the bot's own code without anyone tapping through them."""

from dataclasses import replace
from itertools import count

from bot.storage.records import Ending, Person, Result, Seat
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.steps import lobby
from bot.tables.steps.dealing import IdAndSeeds, dealt
from bot.tables.thinking import think
from engine.shuffle import as_seed
from tests.stored import save

TABLE_IDS = count(1)


def played_table(guild_id, people, penalties=None, pars=(0, 0, 0, 0), **options):
    """Computers take the other seats. `penalties` and `pars`, one a seat, stand in for playing it out."""
    number = next(TABLE_IDS)
    seats = [Seat(Person(person.id, person.name)) for person in people]
    new = lobby.new_lobby(
        IdAndSeeds(number, as_seed(number), as_seed(0)), BIG_TWO, guild_id, number, seats[0].person
    )
    seats += [Seat(None)] * (options.get("size", 4) - len(seats))
    table = dealt(replace(new, seats=tuple(seats), ending=Ending.ENDED, options=new.options | options))
    if penalties is None:
        return think(table)
    results = tuple(
        Result(p, not p, caught=p == 39, par=par) for p, par in zip(penalties, pars, strict=False)
    )
    return table.with_results(results).closed(Ending.ENDED)


async def store(database, tables, now=0):
    results = await save(database, [(None, table) for table in tables], now)
    await database.write("DELETE FROM postings WHERE table_id IN (SELECT id FROM tables WHERE id < 1e9)")
    return results


async def record(world, people, *deals, **options):
    """A deal for each list of the people's penalties, or for None a deal that is played out."""
    computers = options.get("size", 4) - len(people)
    tables = [
        played_table(
            people[0].channel.guild.id,
            people,
            penalties and [*penalties, *[0 if all(penalties) else 1, 1, 1][:computers]],
            **options,
        )
        for penalties in deals
    ]
    await store(world.simulator.database, tables, world.env.now().timestamp())
