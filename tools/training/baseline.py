"""The plain network as a yardstick: bigtwo arena expert tools.training.baseline:player"""

from functools import cache

from engine import Play, View
from engine.computers.expert.network import Network
from engine.computers.expert.player import ranked_moves
from tools.training.designs import BASELINE


@cache
def _network() -> Network:
    with BASELINE.weights.open("rb") as file:
        return Network.read(file)


class _Baseline:
    def choose(self, view: View) -> Play | None:
        return ranked_moves(view, _network())[0]


def player(_seed: int) -> _Baseline:
    return _Baseline()
