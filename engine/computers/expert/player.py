"""The expert as a strategy."""

from functools import cache
from importlib import resources

from engine.bigtwo.plays import Play
from engine.bigtwo.view import View
from engine.computers.expert.deals import Deals
from engine.computers.expert.endgame import sure_run
from engine.computers.expert.features import features
from engine.computers.expert.network import Network


@cache
def trained_network() -> Network:
    with (resources.files(__package__) / "weights.npz").open("rb") as file:
        return Network.read(file)


def ranked_moves(view: View, network: Network) -> list[Play | None]:
    """The legal moves, best first."""
    options = list(view.legal_moves)
    if len(options) < 2:
        return options or [None]
    scores = move_scores(view, network)
    return sorted(options, key=lambda play: -scores[play])


def move_scores(view: View, network: Network) -> dict[Play | None, float]:
    deals = Deals.seen_from(view)
    moves = deals.legal_moves()
    scores = dict(zip(moves.mask.tolist(), network.scores(features(deals, moves)).tolist(), strict=True))
    by_mask = {deals.catalogue.mask_of(play.cards): play for play in view.legal_plays}
    return {by_mask.get(mask): score for mask, score in scores.items() if mask in by_mask or not mask}


class Expert:
    def __init__(self) -> None:
        self._network = trained_network()

    def choose(self, view: View) -> Play | None:
        return sure_run(view) or ranked_moves(view, self._network)[0]
