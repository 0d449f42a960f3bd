"""Starting whichever game a table is for."""

from dataclasses import replace
from typing import NamedTuple

from bot.storage.records import DealRecord, GameName, Phase
from bot.tables.games.bigtwo import BigTwo, decode_rules
from bot.tables.games.contract import Game
from bot.tables.games.duel import DuelGame
from bot.tables.table import Table

_GAMES: dict[GameName, type[BigTwo | DuelGame]] = {
    GameName.BIG_TWO: BigTwo,
    GameName.DUEL: DuelGame,
    GameName.OPEN_DUEL: DuelGame,
}


class IdAndSeeds(NamedTuple):
    """What a new table needs that no step can work out."""

    id: int
    seed: bytes
    next_seed: bytes


def dealt(table: Table) -> Table:
    deal = _GAMES[table.game_name].deal(table)
    return replace(table, phase=Phase.PLAYING, deal=deal, game=replay(deal))


def replay(deal: DealRecord) -> Game:
    return _GAMES[deal.game].replay(deal)


def successor(finished: Table, fresh: IdAndSeeds) -> Table:
    """The same table again, undealt, with the seed whose hash the result has shown."""
    assert finished.deal
    winner = next((seat for seat, result in enumerate(finished.deal.results) if result.won), None)
    return replace(
        finished,
        id=fresh.id,
        seed=finished.next_seed,
        next_seed=fresh.next_seed,
        opener=winner if decode_rules(finished.rules).next_opener == "last-winner" else None,
        phase=Phase.LOBBY,
        deal=None,
        game=None,
        pauses=0,
    )
