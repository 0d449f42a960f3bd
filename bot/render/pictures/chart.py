"""A person's form. It holds only numbers, so it needs no language and no special font."""

from collections.abc import Sequence
from io import BytesIO
from statistics import fmean

DEALS_AVERAGED = 10
_BACKGROUND, _INK, _BAR, _WIN, _LINE = "#2b2d31", "#dbdee1", "#6d7582", "#3ecf8e", "#f2b632"


def running_average(penalties: Sequence[int]) -> list[float]:
    return [fmean(penalties[max(0, end - DEALS_AVERAGED) : end]) for end in range(1, len(penalties) + 1)]


def form_chart(penalties: Sequence[int], last_deal: int) -> bytes:
    """A bar for each penalty, a dot for each win, and the running average. `last_deal` is its number."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    deals = range(last_deal - len(penalties) + 1, last_deal + 1)
    wins = [deal for deal, penalty in zip(deals, penalties, strict=True) if not penalty]
    figure = Figure(figsize=(3.6, 2.1), dpi=200, facecolor=_BACKGROUND, layout="constrained")
    axes = figure.add_subplot(facecolor=_BACKGROUND)
    axes.bar(deals, penalties, color=_BAR)
    axes.scatter(wins, [0] * len(wins), s=min(30, 900 / len(deals)), color=_WIN, clip_on=False, zorder=3)
    axes.plot(deals, running_average(penalties), color=_LINE, linewidth=2)
    axes.set_ylim(0, max(5, *penalties) * 1.05)
    axes.set_xlim(deals[0] - 0.7, max(deals[-1], 5) + 0.7)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    axes.tick_params(colors=_INK, length=0, pad=6, labelsize=10)
    axes.grid(axis="y", color=_INK, alpha=0.12)
    axes.set_axisbelow(True)
    axes.set_frame_on(False)
    figure.savefig(picture := BytesIO(), format="png")
    return picture.getvalue()
