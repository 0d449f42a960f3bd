"""One pass of proximal policy optimisation over a round's games."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import mse_loss

from tools.training.designs import Design
from tools.training.experience import Experience
from tools.training.model import Model
from tools.training.muon import Muon

_CLIP = 0.2
_GUESS_WEIGHT = 0.1


class Learner:
    def __init__(self, design: Design) -> None:
        self.design, self.model = design, Model(design)
        inner = self.model.inner_layers() if design.muon_rate else []
        others = [weights for weights in self.model.parameters() if not any(weights is w for w in inner)]
        self.optimisers = [(torch.optim.Adam(others, fused=True), design.adam_rate)]
        if design.muon_rate:
            self.optimisers.append((Muon(inner), design.muon_rate))

    def state(self) -> list[dict]:
        return [self.model.state_dict(), *(optimiser.state_dict() for optimiser, _ in self.optimisers)]

    def restore(self, state: list[dict]) -> None:
        self.model.load_state_dict(state[0])
        for (optimiser, _), saved in zip(self.optimisers, state[1:], strict=True):
            optimiser.load_state_dict(saved)

    def learn(self, experience: Experience, number: int) -> Tensor:
        """`number` is the round's, from 0. Returns the mean entropy and critic's error."""
        progress = float(np.interp(number, list(self.design.cooling), list(self.design.cooling.values())))
        self.model.policy.requires_grad_(number >= self.design.critic_rounds)
        for optimiser, rates in self.optimisers:
            optimiser.param_groups[0]["lr"] = _between(rates, progress)
        decisions = len(experience.state)
        measures = []
        for part in torch.randperm(decisions).tensor_split(max(1, round(decisions / self.design.minibatch))):
            gain, entropy, error, guess_error = self._measure(experience.only(part))
            bonus = _between(self.design.entropy, progress) * entropy
            self.model.zero_grad()
            (error / 2 + _GUESS_WEIGHT * guess_error - gain - bonus).backward()
            for optimiser, _ in self.optimisers:
                optimiser.step()
            measures.append(torch.stack([entropy, error]).detach())
        return torch.stack(measures).mean(dim=0)

    def _measure(self, batch: Experience) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        model, owners = self.model, torch.repeat_interleave(batch.choices)
        digest = model.policy.digest(batch.state)
        log_chances = _log_softmax(model.policy(digest, batch.moves, owners), owners)
        ratio = (log_chances[batch.choices.cumsum(0) - batch.choices + batch.chosen] - batch.log_chance).exp()
        advantage = batch.advantage / batch.advantage.std()
        gain = torch.minimum(ratio * advantage, ratio.clamp(1 - _CLIP, 1 + _CLIP) * advantage)
        entropy = -(log_chances.exp() * log_chances).sum() / len(digest)

        values = model.values(batch.state, batch.oracle, digest)
        if model.sees_all:
            error, guess_error = mse_loss(values, batch.returns), mse_loss(model.guess(digest), batch.returns)
        else:
            error, guess_error = mse_loss(values[:, 0], batch.returns[:, 0]), torch.zeros(())
        return gain[batch.in_earnest].mean(), entropy, error, guess_error


def _log_softmax(scores: Tensor, owners: Tensor) -> Tensor:
    zeros = torch.zeros(int(owners[-1]) + 1)
    scores = scores - zeros.scatter_reduce(0, owners, scores.detach(), "amax", include_self=False)[owners]
    return scores - zeros.index_add(0, owners, scores.exp()).log()[owners]


def _between(ends: tuple[float, float], progress: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * progress
