"""When the bot sheds work, and when it takes it back."""

from itertools import count
from types import SimpleNamespace

import pytest

from bot.runtime.clock import Clock
from bot.runtime.load import Load, Shed
from tests.shedding import SPELL, fall_behind


def after(load, seconds, lateness, cpu):
    """What is shed after each spell."""
    seen = []
    for _ in range(round(seconds / SPELL)):
        load.note_spell(SPELL, lateness, cpu)
        seen.append(load.shed)
    return seen


def test_it_sheds_a_step_at_a_time_and_asks_groups_to_wait_only_after_a_while():
    assert after(Load(Clock()), 7, lateness=0.1, cpu=1) == [0, 1, 1, 2, 2, *[3] * 6, 4, 4, 4]


def test_one_slow_moment_sheds_nothing():
    load = Load(Clock())
    for _ in range(20):
        assert after(load, SPELL, lateness=2, cpu=1) + after(load, SPELL, lateness=0, cpu=0.5) == [0, 0]


@pytest.mark.parametrize(
    ("lateness", "cpu"), [(0.001, 0.5), (0.008, 0.1)], ids=["alone", "beside busy programs"]
)
def test_all_comes_back_within_a_minute_of_calm(lateness, cpu):
    load = Load(Clock())
    fall_behind(load, Shed.NEW_GROUPS)
    assert list(dict.fromkeys(after(load, 45, lateness, cpu))) == [4, 3, 2, 1, 0]


def test_nothing_comes_back_while_it_only_just_keeps_up():
    load = Load(Clock())
    fall_behind(load, Shed.TABLE_EDITS)
    assert set(after(load, 600, lateness=0.006, cpu=0.85)) == {Shed.TABLE_EDITS}


async def test_the_watch_survives_being_stopped_for_a_whole_spell_before_its_first_look(monkeypatch):
    class Enough(Exception):
        pass

    def enough():
        raise Enough

    class NoWaiting(Clock):
        async def sleep(self, seconds):
            pass

    ticks = count()  # A second passes between any two readings.
    monkeypatch.setattr("bot.runtime.load.time", SimpleNamespace(monotonic=ticks.__next__, process_time=int))
    load = Load(NoWaiting())
    load.on_change.append(enough)
    with pytest.raises(Enough):
        await load.watch()
    assert load.shed is Shed.PICTURES


def test_nobody_is_turned_away_while_it_is_only_a_little_behind():
    assert max(after(Load(Clock()), 600, lateness=0.03, cpu=1)) is Shed.OTHER_PANELS
