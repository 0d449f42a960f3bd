"""A database of deals under way, for a bot to start from."""

import time
from collections.abc import Callable

from bot.storage.database import Database
from bot.storage.postings import save_message_id
from bot.storage.records import Person
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.options import TURN
from bot.tables.steps import lobby, moves
from bot.tables.steps.dealing import IdAndSeeds
from bot.tables.table import Table
from engine.shuffle import as_seed
from tests.standin.crowd import Crowd, Party
from tests.standin.process import Bigtwo
from tests.stored import save


async def store_deals_under_way(
    bot: Bigtwo,
    crowd: Crowd,
    share_played: Callable[[int], float],
    turn: int = TURN.default,
    tables: int | None = None,
) -> None:
    """`share_played` is given each table's number, from 0. `tables` limits them to the first so many."""
    database = await Database.open(bot.database)
    for number, party in enumerate(crowd.parties[:tables]):
        turns = _whole_deal(party, table_id=number + 1)
        table = turns[int(share_played(number) * len(turns))]
        await save(database, [(None, table.with_option(TURN, turn))], time.time())
        party.table = bot.standin.create(party.channel_id, None, {})
        await save_message_id(database, table.id, party.table.id)
    await database.close()


def _whole_deal(party: Party, table_id: int) -> list[Table]:
    """The table at each turn."""
    host, *guests = (Person(user, f"user{user}") for user in party.users)
    fresh = IdAndSeeds(table_id, as_seed(table_id), as_seed(-table_id % 2**32))
    table = lobby.new_lobby(fresh, BIG_TWO, party.guild_id, party.channel_id, host)
    for guest in guests:
        table = lobby.join(table, guest)
    table, turns = lobby.deal(table, host.id), []
    while not table.scored:
        turns.append(table)
        [seat] = table.people_to_act
        move = table.position.computer_move(seat, "easy")
        table = moves.person_moves(table, party.users[seat], table.turn_token, move)
    return turns
