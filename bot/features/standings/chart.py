"""A person's form. It holds only numbers, so it needs no language and no special font."""

from collections.abc import Sequence
from io import BytesIO
from itertools import count
from statistics import fmean

from PIL import Image

from bot.render.pictures.canvas import Canvas, Point, put

DEALS_AVERAGED = 10
_BACKGROUND, _GRID, _INK = "#2b2d31", "#404246", "#dbdee1"
_BAR, _WIN, _LINE = "#6d7582", "#3ecf8e", "#f2b632"
_WIDTH, _HEIGHT = 720, 420
_LEFT, _TOP, _RIGHT, _BOTTOM = 64, 20, 684, 364  # The plot, inside its labels.
_LABEL_SIZE, _LABEL_WIDTH = 26, 70
_MOST_LABELS = 6
_SHORTEST_AXIS = 5  # So that one deal, or one point, doesn't fill the picture.


def running_average(penalties: Sequence[int]) -> list[float]:
    return [fmean(penalties[max(0, end - DEALS_AVERAGED) : end]) for end in range(1, len(penalties) + 1)]


def form_chart(penalties: Sequence[int], last_deal: int) -> bytes:
    """A bar for each penalty, a dot for each win, and the running average. `last_deal` is its number."""
    first, places = last_deal - len(penalties) + 1, max(len(penalties), _SHORTEST_AXIS)
    deals, highest = range(first, first + places), max(_SHORTEST_AXIS, *penalties)
    deal_width = (_RIGHT - _LEFT) / places

    def at(deal: int, penalty: float) -> Point:
        return _LEFT + (deal - first + 0.5) * deal_width, _BOTTOM - penalty / highest * (_BOTTOM - _TOP)

    canvas = Canvas(_WIDTH, _HEIGHT, scale=2)
    for penalty in _round_numbers(range(highest + 1)):
        _, y = at(first, penalty)
        canvas.line([(_LEFT, y), (_RIGHT, y)], 2, _GRID)
        canvas.figures((_LEFT / 2, y), str(penalty), _LABEL_SIZE, _INK, _LEFT - 12)
    for deal in _round_numbers(deals):
        x, _ = at(deal, 0)
        canvas.figures((x, _BOTTOM + 32), str(deal), _LABEL_SIZE, _INK, _LABEL_WIDTH)
    for deal, penalty in enumerate(penalties, first):
        if penalty:
            x, y = at(deal, penalty)
            canvas.tile((x - 0.4 * deal_width, y, x + 0.4 * deal_width, _BOTTOM), 0, _BAR)
    canvas.line([at(*point) for point in enumerate(running_average(penalties), first)], 6, _LINE)
    for deal, penalty in enumerate(penalties, first):
        if not penalty:
            canvas.disc(at(deal, 0), min(9, 0.7 * deal_width), _WIN)

    picture = Image.new("RGB", (_WIDTH, _HEIGHT), _BACKGROUND)
    put(picture, canvas.finished(), (_WIDTH / 2, _HEIGHT / 2))
    picture.save(file := BytesIO(), "PNG")
    return file.getvalue()


def _round_numbers(axis: range) -> list[int]:
    """The few that get a label: every 1, 2, 5, 10, 20, 50…"""
    steps = (digit * 10**zeros for zeros in count() for digit in (1, 2, 5))
    step = next(step for step in steps if len(axis) <= step * _MOST_LABELS)
    return [number for number in axis if number % step == 0]
