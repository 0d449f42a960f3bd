"""When a server's day turns."""

from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

ONE_DAY = timedelta(days=1)


class Period(NamedTuple):
    first: date
    last: date

    @classmethod
    def month_of(cls, day: date) -> "Period":
        next_month = (day.replace(day=28) + timedelta(days=4)).replace(day=1)
        return cls(day.replace(day=1), next_month - timedelta(days=1))

    @property
    def is_one_day(self) -> bool:
        return self.first == self.last


def next_day(now: float, zone: tzinfo, after: date | None) -> tuple[date, float]:
    """The day that it is, and when it ends. No change of zone or clock can bring back the day `after`."""
    day = datetime.fromtimestamp(now, zone).date()
    if after:
        day = max(day, after + ONE_DAY)
    return day, datetime.combine(day + ONE_DAY, time(), zone).timestamp()


def is_midnight(when: float, zone: tzinfo) -> bool:
    """Or the moment that takes its place when the clocks skip it."""
    return next_day(when - 1, zone, None)[1] == when
