"""Fits the network of `engine.luck.network` with PyTorch."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from engine import GameController
from engine.bigtwo.rules import SEATS, SWITCHES
from engine.luck.facts import seat_facts, table_facts
from tools.luck.playing import Played

SCORINGS = SWITCHES["scoring"]
OWN, JOINED = 24, 32  # The widths of the two hidden layers.
BATCH = 512
_USUAL_PENALTY = (6, 9, 8, 4, 10, 2)  # So that each scoring's errors weigh about the same.


class Examples(NamedTuple):
    """By deal, and then by seat. A smaller table is padded with empty seats."""

    table: Tensor
    seats: Tensor
    facts: Tensor
    penalties: Tensor  # By deal, seat and scoring: all 0 under a scoring that the deal says nothing of.

    def only(self, which: Tensor | slice) -> "Examples":
        return Examples(*(part[which] for part in self))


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
        self.heads = nn.Linear(JOINED, 2 * len(SCORINGS))

    def forward(self, examples: Examples) -> tuple[Tensor, Tensor]:
        """The log of the chance to win, and the penalty to expect otherwise: by deal, seat and scoring."""
        seats, places = examples.seats[:, None], torch.arange(SEATS)
        present = (places < seats)[..., None]
        table = examples.table[:, None].expand(-1, SEATS, -1)
        own = self.own(torch.cat([(examples.facts - self.middle) / self.scale, table], 2)).relu() * present
        after, before = (
            own.gather(1, ((places + step) % seats)[..., None].expand_as(own)) for step in (1, -1)
        )
        others = (own.sum(1, keepdim=True) - own) / (seats[..., None] - 1)
        heads = self.heads(self.joined(torch.cat([own, after, before, others, table], 2)).relu())
        odds, penalty = heads[..., 0::2], heads[..., 1::2]
        return odds.masked_fill(~present, -1e4).log_softmax(1), (
            penalty.exp() * torch.tensor(_USUAL_PENALTY)
        ) * present

    def loss(self, examples: Examples) -> Tensor:
        log_chance, penalty = self(examples)
        paid = examples.penalties
        pot = paid.sum(1, keepdim=True)
        known, lost, usual = pot > 0, paid > 0, torch.tensor(_USUAL_PENALTY)
        won = known & ~lost & (penalty > 0)
        par = log_chance.exp() * penalty.sum(1, keepdim=True) - penalty
        error = ((won * pot - paid - par) / usual).square() * known
        poisson = (penalty - paid * (penalty + 1e-6).log()) / usual * lost
        return (0.15 * error + 0.5 * poisson - log_chance * won).sum() / known.sum()

    @torch.no_grad()
    def layers(self) -> dict[str, list[list[float]]]:
        """As the engine reads them: a row for each unit, with its bias last."""
        own, joined, heads = (torch.cat([layer.weight, layer.bias[:, None]], 1) for layer in self.children())
        own[:, : len(self.scale)] /= self.scale
        own[:, -1] -= own[:, : len(self.scale)] @ self.middle
        heads[1::2, -1] += torch.tensor(_USUAL_PENALTY).log()
        layers = {"own": own, "joined": joined} | dict(zip(SCORINGS, heads.split(2), strict=True))
        return {name: [[round(x, 4) for x in row] for row in rows.tolist()] for name, rows in layers.items()}


def fit(rough: Examples, mixed: Examples, seed: int) -> Model:
    """First to all the deals, and then gently to those of the real computers."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    model = Model(mixed)
    _train(model, Examples(*map(torch.cat, zip(rough, mixed, strict=True))), passes=12, rate=6e-3)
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
