"""The bot seldom runs a full garbage collection, so what is finished with must go without one."""

import gc
from collections import Counter

import pytest

from bot.ui.messages.notices import Notices
from bot.ui.messages.panel import Panel
from bot.ui.messages.table_message import TableMessage


@pytest.fixture
def no_collector():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def census():
    """Of what holds a table. Not of tables themselves, which simcord's own cycles keep a while."""
    return Counter(kind for kind in map(type, gc.get_objects()) if kind in (Panel, Notices, TableMessage))


async def test_a_closed_table_leaves_nothing_in_memory(world, no_collector):
    before = census()
    ann, bob = await world.deal(2)
    await ann.take_turn()
    assert census() - before == {Panel: 2, Notices: 1, TableMessage: 1}

    await ann.leave()
    await bob.leave()
    await world.wait(16 * 60)  # Until the result has shrunk to a line.

    assert world.sql("SELECT count(*) FROM results") != [(0,)]
    assert census() - before == {}
