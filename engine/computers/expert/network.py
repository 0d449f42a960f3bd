"""The network that scores moves: the position is digested once, and then joined with each move."""

from typing import IO

import numpy as np

from engine.computers.expert.arrays import Floats
from engine.computers.expert.features import Features


class Network:
    def __init__(self, weights: dict[str, Floats]) -> None:
        self.weights = weights

    @classmethod
    def read(cls, file: IO[bytes]) -> "Network":
        with np.load(file, allow_pickle=False) as arrays:
            return cls({name: arrays[name].astype(np.float32) for name in arrays})

    def scores(self, seen: Features) -> Floats:
        """One for each move. Within a decision they are log-odds, so the highest is the best."""
        position = self._layer("context", _rectify(self._layer("state", seen.state)))
        joined = self._layer("move", seen.moves)
        joined += position[seen.owners]
        return self._layer("score", _rectify(self._layer("mix", _rectify(joined))))[:, 0]

    def _layer(self, name: str, inputs: Floats) -> Floats:
        """A layer with fewer inputs than there are columns reads the first ones."""
        weight = self.weights[f"{name}.weight"]
        outputs: Floats = inputs[:, : weight.shape[1]] @ weight.T
        outputs += self.weights[f"{name}.bias"]
        return outputs


def _rectify(values: Floats) -> Floats:
    return np.maximum(values, 0, out=values)
