"""A challenge pings someone who didn't ask for it, so they are rationed, and anyone can refuse them all."""

from collections.abc import Callable
from contextlib import ExitStack

from bot.runtime.clock import MINUTE, Clock
from bot.runtime.cooldown import Cooldown
from bot.storage.records import Phase, Presence
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.runner import Tables
from bot.tables.settings import CHALLENGES, Settings
from bot.tables.table import Table


def challenged_at(table: Table) -> list[int]:
    """Whoever has yet to answer, if the table is a challenge."""
    if not (table.game.by_invitation and table.phase is Phase.LOBBY):
        return []
    return [seat.user_id for seat in table.seats if seat.user_id and seat.presence is Presence.RESERVED]


class Challenges:
    def __init__(self, tables: Tables, settings: Settings, clock: Clock) -> None:
        self._tables = tables
        self._settings = settings
        self._clock = clock
        self._cooldown = Cooldown(MINUTE)

    async def open(self, find: Callable[[], Table | None], step: Callable[[Table | None], Table]) -> Table:
        """As `Tables.open`, but it refuses a new challenge that is unwanted, or too soon after the last."""
        with ExitStack() as unless_opened:

            def checked(current: Table | None) -> Table:
                table = step(current)
                if challenged_at(table) and not (current and current.id == table.id):
                    self._admit(table)
                    unless_opened.callback(self._cooldown.cancel, table.opened_by)
                return table

            opened = await self._tables.open(find, checked)
            unless_opened.pop_all()
        return opened

    def _admit(self, table: Table) -> None:
        if any(self._settings.get(user_id, CHALLENGES) == "off" for user_id in challenged_at(table)):
            raise TableRefusal(TableReason.CHALLENGES_REFUSED)
        if not self._cooldown.start(table.opened_by, self._clock.now()):
            raise TableRefusal(TableReason.CHALLENGE_TOO_SOON)
