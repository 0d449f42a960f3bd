import pytest

from bot.storage.records import net_points


@pytest.mark.parametrize(
    ("penalties", "net"),
    [((3, 0, 20, 1), (-3, 24, -20, -1)), ((0, 7), (7, -7)), ((0, 0), (0, 0)), ((), ())],
)
def test_the_winner_collects_what_the_others_lose(penalties, net):
    assert net_points(penalties) == net
