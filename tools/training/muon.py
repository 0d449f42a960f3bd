"""The Muon optimiser: momentum, with each step made nearly orthogonal.

PyTorch has one, but it works in bfloat16, which is many times slower on most processors.
"""

import torch
from torch import Tensor

_MOMENTUM = 0.9
_DECAY = 0.01


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: list[torch.nn.Parameter]) -> None:
        super().__init__(matrices, {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for matrix in (matrix for matrix in group["params"] if matrix.grad is not None):
            drift = self.state[matrix].setdefault("drift", torch.zeros_like(matrix))
            drift.lerp_(matrix.grad, 1 - _MOMENTUM)
            matrix.mul_(1 - group["lr"] * _DECAY)
            matrix.sub_(_orthogonalised(matrix.grad.lerp(drift, _MOMENTUM)), alpha=group["lr"])


def _orthogonalised(matrix: Tensor) -> Tensor:
    """Newton–Schulz steps, with the coefficients published for Muon."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = torch.addmm(
            matrix, torch.addmm(square, square, square, beta=-4.775, alpha=2.0315), matrix, beta=3.4445
        )
    return matrix
