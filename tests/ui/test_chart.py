from io import BytesIO
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageColor

from bot.features.standings.chart import _BAR, _WIN, form_chart


def shapes(picture, colour):
    """From left to right, the height in pixels of each patch of that colour."""
    wanted, pixels = ImageColor.getrgb(colour), picture.load()
    columns = [[y for y in range(picture.height) if pixels[x, y] == wanted] for x in range(picture.width)]
    return [max(ys[-1] - ys[0] for ys in patch) for filled, patch in groupby(columns, bool) if filled]


def test_bars_are_to_scale_and_wins_are_dots():
    picture = Image.open(BytesIO(form_chart([0, 10, 0, 40, 20, 0], last_deal=6)))
    bars = shapes(picture, _BAR)
    assert [bar / max(bars) for bar in bars] == pytest.approx([0.25, 1, 0.5], abs=0.02)
    assert len(shapes(picture, _WIN)) == 3


@given(st.lists(st.integers(0, 5000), min_size=1, max_size=100), st.integers(0, 10**7))
def test_any_form_can_be_drawn(penalties, earlier):
    assert Image.open(BytesIO(form_chart(penalties, earlier + len(penalties)))).size == (720, 420)
