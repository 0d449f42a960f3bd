"""A training run: round after round, each saved, so that a stopped run goes on to the same result."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np
import torch

from engine.bigtwo.rules import CLASSIC, SEATS
from engine.computers.expert.deals import Deals
from engine.computers.expert.network import Network
from tools.training import self_play
from tools.training.designs import Design
from tools.training.experience import Experience
from tools.training.learning import Learner


def train(design: Design, seed: int, checkpoint: Path, stop_after: int | None = None) -> None:
    purpose = repr((seed, replace(design, weights=Path(), starts_from=None)))
    if not checkpoint.exists():
        torch.manual_seed(seed)
        _save({"purpose": purpose, "done": 0, "state": _first_learner(design).state()}, checkpoint)
    saved = torch.load(checkpoint)
    if saved["purpose"] != purpose:
        raise SystemExit(f"{checkpoint} is from another design or seed. Delete it, or name another.")

    with ProcessPoolExecutor(design.workers, get_context("spawn")) as pool:
        for number in range(saved["done"], stop_after or design.rounds):
            work = partial(_play_and_learn, design, checkpoint, seed, number)
            states, measures = zip(*pool.map(work, range(design.workers)), strict=True)
            saved |= {"done": number + 1, "state": _average(states)}
            _save(saved, checkpoint)
            entropy, error = np.mean(measures, axis=0)
            print(f"round {number + 1}/{design.rounds}: entropy {entropy:.3f}, critic's error {error:.3f}")

    if saved["done"] == design.rounds:
        learner = Learner(design)
        learner.restore(saved["state"])
        np.savez_compressed(design.weights, **learner.model.policy.as_network().weights)
        print(f"Wrote {design.weights}")


def _first_learner(design: Design) -> Learner:
    learner = Learner(design)
    if design.starts_from:
        with design.starts_from.open("rb") as file:
            learner.model.policy.take_over(Network.read(file))
    return learner


def _play_and_learn(
    design: Design, checkpoint: Path, seed: int, number: int, worker: int
) -> tuple[list[dict], list[float]]:
    chance = np.random.default_rng([seed, number, worker])
    torch.manual_seed(chance.integers(2**32))
    torch.set_flush_denormal(True)  # The chances of very bad moves are so tiny that they slow the processor.
    learner = Learner(design)
    learner.restore(torch.load(checkpoint)["state"])
    network = learner.model.policy.as_network()

    tables = [
        (CLASSIC, SEATS, design.classic_games),
        (replace(CLASSIC, four_cards="two-pair"), SEATS, design.two_pair_games),
        (*self_play.draw_table(chance), design.house_games),
    ]
    played = [
        self_play.play(network, Deals(rules, self_play.deal_hands(games, seats, chance)), design, chance)
        for rules, seats, games in tables
        if games
    ]
    measures = learner.learn(Experience.of(played, learner.model, design.trace), number)
    return learner.state(), measures.tolist()


def _average(alike: Any) -> Any:
    """Of nested dicts and lists that differ only in their tensors."""
    match alike[0]:
        case torch.Tensor():
            return torch.stack(list(alike)).mean(dim=0)
        case dict():
            return {key: _average([each[key] for each in alike]) for key in alike[0]}
        case list():
            return [_average(items) for items in zip(*alike, strict=True)]
    return alike[0]


def _save(saved: dict, checkpoint: Path) -> None:
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    unfinished = checkpoint.with_suffix(".part")
    torch.save(saved, unfinished)
    unfinished.replace(checkpoint)
