"""Finished games, turned into what a step of learning needs: how much better than expected each move did."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from engine.bigtwo.rules import SEATS
from engine.computers.expert.arrays import Floats
from tools.training.model import Model
from tools.training.self_play import Games, Turn

POINTS_A_UNIT = 10


class Experience(NamedTuple):
    """A row for each decision, except in `moves`."""

    state: Tensor
    oracle: Tensor
    in_earnest: Tensor
    chosen: Tensor
    log_chance: Tensor
    advantage: Tensor
    returns: Tensor
    choices: Tensor
    moves: Tensor

    @classmethod
    def of(cls, played: list[Games], model: Model, trace: float) -> Experience:
        parts = [
            [(turn._asdict() | {"advantage": advantage, "returns": returns})[name] for name in cls._fields]
            for games in played
            for turn, advantage, returns in _judge(games, model, trace)
        ]
        return cls(*(torch.from_numpy(np.concatenate(column)) for column in zip(*parts, strict=True)))

    def only(self, decisions: Tensor) -> Experience:
        choices = self.choices[decisions]
        shift = (self.choices.cumsum(0)[decisions] - choices.cumsum(0)).repeat_interleave(choices)
        moves = self.moves.index_select(0, torch.arange(len(shift)) + shift)
        return Experience(*(column.index_select(0, decisions) for column in self[:-1]), moves)


@torch.no_grad()
def _judge(games: Games, model: Model, trace: float) -> list[tuple[Turn, Floats, Floats]]:
    """From the last turn back, each seat's result is blended with what the critic expected on the way."""
    seats = games.points.shape[1]
    judged = seats if model.sees_all else 1  # A critic that sees one hand speaks for that seat alone.
    outlook = (games.points / POINTS_A_UNIT).astype(np.float32)
    found = []
    for turn in reversed(games.turns):
        values = model.values(torch.from_numpy(turn.state), torch.from_numpy(turn.oracle)).numpy()
        places = turn.deal[:, None], (turn.seat[:, None] + np.arange(judged)) % seats
        returns = np.zeros((len(values), SEATS), np.float32)
        returns[:, :judged] = outlook[places]
        outlook[places] += (1 - trace) * (values - returns)[:, :judged]
        found.append((turn, returns[:, 0] - values[:, 0], returns))
    return found
