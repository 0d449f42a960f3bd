"""Measures the figures of `engine.luck.scale`."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from bot.storage.records import net_points
from engine import GameController
from engine.bigtwo.rules import SEAT_COUNTS, SWITCHES
from engine.luck.network import Layer, expected_points
from engine.luck.scale import LIMIT
from tools.luck.playing import Played
from tools.luck.samples import LEVELS

Result = tuple[tuple[str, ...], np.ndarray]  # Each seat's level, and its net points less par.


def measure(
    mixed: Sequence[Played], every_level: Sequence[Played], layers: Mapping[str, Layer]
) -> dict[str, dict[int, dict[str, float]]]:
    among_mixed, among_all = _results(mixed, layers), _results(every_level, layers)
    scale = defaultdict(dict)
    for scoring in SWITCHES["scoring"]:
        for seats in SEAT_COUNTS:
            results = among_mixed[scoring, seats]
            spread = float(np.std([over_par for _, over_par in results]))
            figures = {"spread": spread} | _strengths(results + among_all[scoring, seats], spread)
            scale[scoring][seats] = {name: round(figure, 2) for name, figure in figures.items()}
    return scale


def _results(deals: Sequence[Played], layers: Mapping[str, Layer]) -> dict[tuple[str, int], list[Result]]:
    results = defaultdict(list)
    for deal in deals:
        for scoring, penalties in deal.penalties.items():
            game = GameController(replace(deal.rules, scoring=scoring), deal.hands, opener=deal.opener)
            over_par = np.subtract(net_points(penalties), expected_points(game, layers))
            results[scoring, len(penalties)].append((deal.levels, over_par))
    return results


def _strengths(results: list[Result], spread: float) -> dict[str, float]:
    """By least squares. `normal` is left out of the fit, which puts it at 0."""
    fitted = [level for level in LEVELS if level != "normal"]
    own = (np.array([levels for levels, _ in results])[..., None] == fitted).astype(float)
    others = (own.sum(axis=1, keepdims=True) - own) / (own.shape[1] - 1)
    held = np.clip(np.array([over_par for _, over_par in results]) / spread, -LIMIT, LIMIT)
    found = np.linalg.lstsq((own - others).reshape(-1, len(fitted)), held.ravel())[0]
    return dict.fromkeys(LEVELS, 0.0) | dict(zip(fitted, found.tolist(), strict=True))
