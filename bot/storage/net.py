"""Net points: a deal played zero-sum."""

from collections.abc import Sequence


def net_points(penalties: Sequence[int]) -> tuple[int, ...]:
    """One number a seat. The winner, who alone has no penalty, collects what the others lose."""
    if penalties.count(0) != 1:
        return (0,) * len(penalties)
    return tuple(sum(penalties) if penalty == 0 else -penalty for penalty in penalties)
