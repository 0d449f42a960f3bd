"""Measures the figures of `engine.luck.scale`."""

from collections.abc import Sequence

import numpy as np
import torch

from engine.bigtwo.rules import SEAT_COUNTS
from engine.luck.scale import LIMIT
from tools.luck.fitting import SCORINGS, Examples, Model
from tools.luck.playing import Played
from tools.luck.samples import LEVELS, MIXED_TABLE


def measure(model: Model, deals: Sequence[Played], examples: Examples) -> dict[str, dict[int, dict]]:
    with torch.no_grad():
        over_par = (examples.net_points - model(examples)[0]).numpy()
    scale = {scoring: {} for scoring in SCORINGS}
    for column, scoring in enumerate(SCORINGS):
        for seats in SEAT_COUNTS:
            rows = [
                n for n, deal in enumerate(deals) if scoring in deal.penalties and len(deal.masks) == seats
            ]
            levels, results = np.array([deals[row].levels for row in rows]), over_par[rows, :seats, column]
            spread = float(results[np.isin(levels, MIXED_TABLE).all(axis=1)].std())
            figures = {"spread": spread} | _strengths(levels, np.clip(results / spread, -LIMIT, LIMIT))
            scale[scoring][seats] = {name: round(figure, 2) for name, figure in figures.items()}
    return scale


def _strengths(levels: np.ndarray, results: np.ndarray) -> dict[str, float]:
    """By least squares. `normal` is left out of the fit, which puts it at 0."""
    fitted = [level for level in LEVELS if level != "normal"]
    own = (levels[..., None] == fitted).astype(float)
    others = (own.sum(axis=1, keepdims=True) - own) / (own.shape[1] - 1)
    found = np.linalg.lstsq((own - others).reshape(-1, len(fitted)), results.ravel())[0]
    return dict.fromkeys(LEVELS, 0.0) | dict(zip(fitted, found.tolist(), strict=True))
