"""How hard a day Discord is having."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random


@dataclass(frozen=True, kw_only=True)
class Conditions:
    """With nothing named, an ordinary day: latency, limits and a deadline, but no faults."""

    seed: int = 0
    latency: tuple[float, float] = (0.1, 0.3)  # Seconds there and back, least and most.
    answer_seconds: float = 3

    # So many calls in so many seconds.
    channel_limit: tuple[int, float] = (5, 5)  # For each of sending, editing, deleting and making threads.
    token_limit: tuple[int, float] = (5, 2)
    global_limit: tuple[int, float] = (50, 1)

    # The share of calls that meet each fault.
    failing: float = 0  # Not applied, and answered with a 5xx.
    hanging: float = 0  # Not applied, and not answered for `hang_seconds`.
    lost: float = 0  # Applied, but answered with a 5xx or by dropping the connection.
    reordered: float = 0  # An edit or update that is answered, but takes effect `late_by` seconds on.

    # Limits that no header warned of: the nth call on a channel's routes gets a 429 for so many seconds.
    long_global_limits: Mapping[int, float] = field(default_factory=dict)
    long_route_limits: Mapping[int, float] = field(default_factory=dict)

    hang_seconds: float = 300
    late_by: tuple[float, float] = (0.4, 1)

    def __post_init__(self):
        if min(self.shares.values()) < 0 or sum(self.shares.values()) > 1:
            raise ValueError(f"the faults' shares must be 0 or more, and add up to at most 1: {self.shares}")

    @property
    def shares(self):
        return {fault: getattr(self, fault) for fault in ("failing", "hanging", "lost", "reordered")}

    def draw_fault(self, chance: Random):
        """The name of a fault, or None."""
        shares = self.shares
        return chance.choices([*shares, None], [*shares.values(), 1 - sum(shares.values())])[0]

    def draw_one_way_seconds(self, chance: Random):
        return chance.uniform(*self.latency) / 2
