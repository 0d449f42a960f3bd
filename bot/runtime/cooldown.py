"""Lets each key through once in a while."""


class Cooldown:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._ends: dict[int, float] = {}

    def start(self, key: int, now: float) -> bool:
        """False, with nothing changed, if this key's last one hasn't ended."""
        self._ends = {other: end for other, end in self._ends.items() if end > now}
        if key in self._ends:
            return False
        self._ends[key] = now + self._seconds
        return True

    def cancel(self, key: int) -> None:
        self._ends.pop(key, None)
