"""Everything that makes one training run differ from another."""

from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Design:
    weights: Path
    rounds: int
    workers: int  # Each plays its own games and learns from them, and then their networks are averaged.
    classic_games: int  # A worker, a round.
    house_games: int  # The same, under rules and a table size drawn afresh.
    careless_share: float  # Of games in which all seats but one play carelessly.
    state_widths: tuple[int, int]  # Feature columns read, and the first layer.
    move_widths: tuple[int, int, int]  # Feature columns read, and the two layers after the join.
    critic_sees_all: bool
    minibatch: int
    trace: float  # The λ of generalised advantage estimation.
    entropy: tuple[float, float]  # In the first round, and in the last.
    adam_rate: tuple[float, float]
    muon_rate: tuple[float, float] | None  # For the inner layers. With None, Adam trains those too.


EXPERT = Design(
    weights=ROOT / "engine/computers/expert/weights.npz",
    rounds=1500,
    workers=2,
    classic_games=896,
    house_games=128,
    careless_share=0.12,
    state_widths=(326, 256),
    move_widths=(82, 160, 64),
    critic_sees_all=True,
    minibatch=2048,
    trace=0.85,
    entropy=(0.03, 0.004),
    adam_rate=(2e-3, 3e-5),
    muon_rate=(3e-2, 3e-4),
)

# Plain PPO with no memory of who played what, for 1.3 million games.
BASELINE = Design(
    weights=ROOT / "tools/training/baseline.npz",
    rounds=5080,
    workers=1,
    classic_games=256,
    house_games=0,
    careless_share=0,
    state_widths=(146, 192),  # The columns of `position` in features.py, and below those of `each_move`.
    move_widths=(32, 128, 64),
    critic_sees_all=False,
    minibatch=1024,
    trace=0.8,
    entropy=(0.03, 0.03),
    adam_rate=(1.5e-3, 1e-4),
    muon_rate=None,
)

DESIGNS = {"expert": EXPERT, "baseline": BASELINE}
