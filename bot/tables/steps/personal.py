"""Opening a table of a personal mode."""

from dataclasses import replace

from bot.storage.records import DealRecord, Phase, Seat
from bot.tables.mode import PersonalMode, State
from bot.tables.options import GOAL, ONE_DEAL, SIZE
from bot.tables.table import Table


def dealt_in_mode(
    lobby: Table, mode: PersonalMode[State], state: State, deal: DealRecord | None = None
) -> Table:
    """With the host in the first seat. `deal` may have moves already. With none, the lobby's seed deals."""
    deal = deal or lobby.game.deal(lobby, lobby.size)
    size = len(deal.hands)
    return replace(
        lobby.with_option(SIZE, size).with_option(GOAL, ONE_DEAL),
        mode=mode,
        mode_name=mode.name,
        mode_state=mode.state_text(state),
        channel_id=None,
        rules=deal.rules,
        seed=deal.seed,
        seats=(lobby.seats[0], *[Seat(None)] * (size - 1)),
        phase=Phase.PLAYING,
        deal=deal,
        position=lobby.game.replay(deal),
    )
