"""The engine's `Network` as PyTorch can train it, with the critic that only training needs."""

import torch
from torch import Tensor, nn

from engine.bigtwo.rules import SEATS
from engine.computers.expert.network import Network
from tools.training import oracle
from tools.training.designs import Design


class Policy(nn.Module):
    def __init__(self, design: Design) -> None:
        super().__init__()
        (state, digest), (move, joined, mixed) = design.state_widths, design.move_widths
        self.state, self.context = nn.Linear(state, digest), nn.Linear(digest, joined)
        self.move, self.mix, self.score = (
            nn.Linear(move, joined),
            nn.Linear(joined, mixed),
            nn.Linear(mixed, 1),
        )

    def digest(self, state: Tensor) -> Tensor:
        return self.state(state).relu_()

    def forward(self, digest: Tensor, moves: Tensor, owners: Tensor) -> Tensor:
        joined = self.move(moves).add_(self.context(digest).index_select(0, owners)).relu_()
        return self.score(self.mix(joined).relu_())[:, 0]

    @torch.no_grad()
    def take_over(self, network: Network) -> None:
        """Score moves as `network` does. The columns and units that it lacks count for nothing at first."""
        for name, weights in self.named_parameters():
            known = torch.from_numpy(network.weights[name])
            weights[: len(known)] = 0
            weights[tuple(slice(size) for size in known.shape)] = known

    def as_network(self) -> Network:
        return Network({name: weights.numpy() for name, weights in self.state_dict().items()})


class Model(nn.Module):
    def __init__(self, design: Design) -> None:
        super().__init__()
        self.policy = Policy(design)
        self.sees_all = design.critic_sees_all
        inputs = oracle.COLUMNS if self.sees_all else design.state_widths[1]
        widths = (256, 96) if self.sees_all else (128,)
        self.critic = nn.Sequential()
        for width in widths:
            self.critic.extend([nn.Linear(inputs, width), nn.ReLU(inplace=True)])
            inputs = width
        self.critic.append(nn.Linear(inputs, SEATS))
        # Guessing each seat's points teaches the policy's first layer sooner than its moves' results can.
        self.guess = nn.Linear(design.state_widths[1], SEATS)
        nn.init.zeros_(self.guess.weight)

    def values(self, state: Tensor, all_hands: Tensor, digest: Tensor | None = None) -> Tensor:
        """The points that each seat can expect, from the one to move."""
        if self.sees_all:
            return self.critic(all_hands)
        return self.critic(self.policy.digest(state) if digest is None else digest)

    def inner_layers(self) -> list[torch.nn.Parameter]:
        return [weights for weights in self.parameters() if weights.dim() == 2 and len(weights) > SEATS]
