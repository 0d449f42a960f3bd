"""Fits the network of `engine.luck.network` with PyTorch."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from engine import GameController
from engine.bigtwo.rules import SEATS, SWITCHES
from engine.luck.facts import seat_facts, table_facts
from engine.luck.network import Layer
from tools.luck.playing import Played

SCORINGS = SWITCHES["scoring"]
OWN, JOINED = 24, 32  # The widths of the two hidden layers.
BATCH = 512
# Errors are divided by these, so that each scoring weighs about the same.
_USUAL = {"classic": 6, "hong-kong": 9, "taiwan": 8, "flat": 4, "steep": 10, "places": 2}
_USUAL_PENALTY = torch.tensor([_USUAL[scoring] for scoring in SCORINGS])


class Examples(NamedTuple):
    """By deal, and then by seat. A smaller table is padded with empty seats."""

    table: Tensor
    seats: Tensor
    facts: Tensor
    penalties: Tensor  # By deal, seat and scoring: all 0 under a scoring that the deal says nothing of.

    @property
    def net_points(self) -> Tensor:
        present = (torch.arange(SEATS) < self.seats[:, None])[..., None]
        return (present & (self.penalties == 0)) * self.penalties.sum(1, keepdim=True) - self.penalties

    def only(self, which: Tensor | slice) -> "Examples":
        return Examples(*(part[which] for part in self))


def together(*several: Examples) -> Examples:
    return Examples(*map(torch.cat, zip(*several, strict=True)))


def examples_of(deals: Sequence[Played]) -> Examples:
    facts, penalties = [], torch.zeros(len(deals), SEATS, len(SCORINGS))
    for number, deal in enumerate(deals):
        game = GameController(deal.rules, deal.hands, opener=deal.opener)
        rows = seat_facts(game)
        facts.append(torch.tensor((rows * 2)[:SEATS]))
        known = [deal.penalties.get(scoring, (0,) * len(rows)) for scoring in SCORINGS]
        penalties[number, : len(rows)] = torch.tensor(known).T
    table = torch.tensor([table_facts(deal.rules, len(deal.masks)) for deal in deals], dtype=torch.float)
    return Examples(table, torch.tensor([len(deal.masks) for deal in deals]), torch.stack(facts), penalties)


class Model(nn.Module):
    def __init__(self, examples: Examples) -> None:
        super().__init__()
        facts, table = examples.facts.flatten(0, 1), examples.table.shape[1]
        self.middle, self.scale = facts.mean(0), facts.std(0)
        self.own = nn.Linear(facts.shape[1] + table, OWN)
        self.joined = nn.Linear(4 * OWN + table, JOINED)
        # Who wins hardly depends on the scoring, so every deal teaches the same odds.
        self.odds = nn.Linear(JOINED, 1)
        self.penalty = nn.Linear(JOINED, len(SCORINGS))

    def forward(self, examples: Examples) -> tuple[Tensor, Tensor, Tensor]:
        """Par, the log of the chance to win, and the penalty to expect otherwise."""
        seats, places = examples.seats[:, None], torch.arange(SEATS)
        present = (places < seats)[..., None]
        table = examples.table[:, None].expand(-1, SEATS, -1)
        own = self.own(torch.cat([(examples.facts - self.middle) / self.scale, table], 2)).relu() * present
        deals = torch.arange(len(own))[:, None]
        after, before = own[deals, (places + 1) % seats], own[deals, (places - 1) % seats]
        others = (own.sum(1, keepdim=True) - own) / (seats[..., None] - 1)
        seen = self.joined(torch.cat([own, after, before, others, table], 2)).relu()
        log_chance = self.odds(seen).masked_fill(~present, -1e4).log_softmax(1)
        penalty = self.penalty(seen).exp() * _USUAL_PENALTY * present
        return log_chance.exp() * penalty.sum(1, keepdim=True) - penalty, log_chance, penalty

    def loss(self, examples: Examples) -> Tensor:
        """Net points are noisy. Who won, and what each loser paid, teach the same sooner."""
        par, log_chance, penalty = self(examples)
        paid, net = examples.penalties, examples.net_points
        known = paid.sum(1, keepdim=True) > 0
        of_points = ((net - par) / _USUAL_PENALTY).square() * known
        of_penalties = (penalty - paid * (penalty + 1e-6).log()) / _USUAL_PENALTY * (paid > 0)
        of_winner = -log_chance * (net > 0)
        return (0.15 * of_points + 0.5 * of_penalties + of_winner).sum() / known.sum()

    @torch.no_grad()
    def layers(self) -> dict[str, Layer]:
        """As the engine reads them."""
        own, joined, odds, penalty = (torch.cat([it.weight, it.bias[:, None]], 1) for it in self.children())
        own[:, : len(self.scale)] /= self.scale
        own[:, -1] -= own[:, : len(self.scale)] @ self.middle
        penalty[:, -1] += _USUAL_PENALTY.log()
        layers = {"own": own, "joined": joined}
        layers |= {
            scoring: torch.stack([odds[0], row]) for scoring, row in zip(SCORINGS, penalty, strict=True)
        }
        return {name: [[round(x, 4) for x in row] for row in rows.tolist()] for name, rows in layers.items()}


def fit(rough: Examples, mixed: Examples, seed: int) -> Model:
    """First to all the deals, and then gently to those of the real computers."""
    torch.manual_seed(seed)
    model = Model(mixed)
    _train(model, together(rough, mixed), passes=12, rate=1.5e-2)
    _train(model, mixed, passes=3, rate=1e-3)
    return model


def _train(model: Model, examples: Examples, passes: int, rate: float) -> None:
    batches = [batch for _ in range(passes) for batch in torch.randperm(len(examples.seats)).split(BATCH)]
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=len(batches), pct_start=0.1)
    for batch in batches:
        optimiser.zero_grad()
        model.loss(examples.only(batch)).backward()
        optimiser.step()
        schedule.step()
