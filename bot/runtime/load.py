"""Whether the event loop keeps up, and what is given up while it doesn't."""

import logging
import time
from collections import deque
from collections.abc import Callable
from enum import IntEnum

from bot.runtime.clock import Clock

log = logging.getLogger(__name__)

_LOOK_SECONDS, _SPELL_SECONDS = 0.02, 0.5
# How late a timer is, on average over a spell. A click takes about ten turns of the loop.
_BEHIND, _CALM, _IDLE = 0.02, 0.012, 0.002
_FAR_BEHIND = 2.5  # Times as late. Only then is anyone turned away.
_SPELLS_TO_SHED, _SPELLS_TO_REFUSE, _SPELLS_TO_RESTORE = 2, 6, 16
_ROOM_TO_RESTORE = 0.6  # Of the most CPU that it can get. Nothing that comes back needs all the rest.
_AT_REST = 0.02  # Of a core.
_SPELLS_REMEMBERED = 1200


class Shed(IntEnum):
    """Each includes those before it."""

    NOTHING = 0
    PICTURES = 1
    TABLE_EDITS = 2  # In mid-deal.
    OTHER_PANELS = 3  # Of those who aren't to move.
    NEW_GROUPS = 4


_LOGGED = {
    Shed.PICTURES: "pictures",
    Shed.TABLE_EDITS: "pictures, and a table's edits in mid-deal",
    Shed.OTHER_PANELS: "pictures, a table's edits in mid-deal, and the hands of those who aren't to move",
    Shed.NEW_GROUPS: "all that it can, and asking new groups to wait",
}


class Load:
    def __init__(self, clock: Clock) -> None:
        self.shed = Shed.NOTHING
        self.on_change: list[Callable[[], None]] = []
        self._clock = clock
        self._spells_behind = self._calm_spells = 0  # In a row.
        self._most_cpu = 0.0  # Cores that the process got when it last wanted more.
        self._lost: deque[tuple[float, float]] = deque(
            maxlen=_SPELLS_REMEMBERED
        )  # Each spell's end and length.

    def sheds(self, what: Shed) -> bool:
        return self.shed >= what

    def seconds_behind_since(self, when: float) -> float:
        return sum(seconds for ended, seconds in self._lost if ended > when)

    async def watch(self) -> None:
        cpu = 0.0
        while True:
            # A bot with nothing to do looks once a spell.
            gap = _LOOK_SECONDS if cpu > _AT_REST or self.shed else _SPELL_SECONDS
            began, used, looks = time.monotonic(), time.process_time(), 0
            while (seconds := time.monotonic() - began) < _SPELL_SECONDS - _LOOK_SECONDS or not looks:
                await self._clock.sleep(gap)
                looks += 1
            cpu = (time.process_time() - used) / seconds
            self.note_spell(seconds, seconds / looks - gap, cpu)

    def note_spell(self, seconds: float, lateness: float, cpu: float) -> None:
        """`cpu` is in cores. Beside busy programs timers are always a little late, so it decides then."""
        is_calm = lateness < _IDLE or (lateness < _CALM and cpu < _ROOM_TO_RESTORE * self._most_cpu)
        is_last_step = self.shed is Shed.OTHER_PANELS
        is_behind = lateness > _BEHIND * (_FAR_BEHIND if is_last_step else 1)
        self._spells_behind = self._spells_behind + 1 if is_behind else 0
        self._calm_spells = self._calm_spells + 1 if is_calm else max(0, self._calm_spells - 2)
        if lateness > _BEHIND:
            self._lost.append((self._clock.now(), seconds))
        needed = _SPELLS_TO_REFUSE if is_last_step else _SPELLS_TO_SHED
        if self._spells_behind >= needed and self.shed < Shed.NEW_GROUPS:
            self._most_cpu = cpu
            self._change(Shed(self.shed + 1))
        elif self._calm_spells >= _SPELLS_TO_RESTORE and self.shed:
            self._change(Shed(self.shed - 1))

    def _change(self, shed: Shed) -> None:
        self.shed, self._spells_behind, self._calm_spells = shed, 0, 0
        if shed:
            log.warning("The machine can't keep up, so the bot is leaving out %s", _LOGGED[shed])
        else:
            log.info("The machine is keeping up again, and nothing is left out")
        for tell in self.on_change:
            tell()
