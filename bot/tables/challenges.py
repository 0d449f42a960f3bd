"""A challenge pings someone who didn't ask for it, so they are rationed, and anyone can refuse them all."""

from contextlib import ExitStack

from bot.runtime.clock import MINUTE
from bot.runtime.cooldown import Cooldown
from bot.storage.records import Phase, Presence
from bot.tables.core import Core, Service
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.runner import OpeningStep
from bot.tables.settings import CHALLENGES
from bot.tables.table import Table


def challenged_at(table: Table) -> list[int]:
    """Whoever has yet to answer, if the table is a challenge."""
    if not (table.game.by_invitation and table.phase is Phase.LOBBY):
        return []
    return [seat.user_id for seat in table.seats if seat.user_id and seat.presence is Presence.RESERVED]


class Challenges(Service):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._cooldown = Cooldown(MINUTE)

    async def open(self, channel_id: int, step: OpeningStep) -> Table:
        """As `Tables.open`, but it refuses a new challenge that is unwanted, or too soon after the last."""
        with ExitStack() as unless_opened:

            def checked(current: Table | None) -> Table:
                table = step(current)
                if challenged_at(table) and not (current and current.id == table.id):
                    self._admit(table)
                    unless_opened.callback(self._cooldown.cancel, table.opened_by)
                return table

            opened = await self.core.tables.open(channel_id, checked)
            unless_opened.pop_all()
        return opened

    def _admit(self, table: Table) -> None:
        if any(self.core.settings.get(user_id, CHALLENGES) == "off" for user_id in challenged_at(table)):
            raise TableRefusal(TableReason.CHALLENGES_REFUSED)
        if not self._cooldown.start(table.opened_by, self.core.clock.now()):
            raise TableRefusal(TableReason.CHALLENGE_TOO_SOON)
