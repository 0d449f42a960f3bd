"""Everything that makes one training run differ from another."""

from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Design:
    weights: Path
    starts_from: Path | None  # A network that may be narrower. With None, it starts from nothing.
    rounds: int
    critic_rounds: int  # In the first rounds only the critic learns, so that it can't mislead a good network.
    cooling: dict[int, float]  # By round: how far each rate below is from its first value to its second.
    workers: int  # Each plays its own games and learns from them, and then their networks are averaged.
    classic_games: int  # A worker, a round.
    two_pair_games: int  # The same, with four-card plays, which change the game the most.
    house_games: int  # The same, under rules and a table size drawn afresh.
    careless_share: float  # Of games in which all seats but one play carelessly.
    state_widths: tuple[int, int]  # Feature columns read, and the first layer.
    move_widths: tuple[int, int, int]  # Feature columns read, and the two layers after the join.
    critic_sees_all: bool
    minibatch: int
    trace: float  # The λ of generalised advantage estimation.
    entropy: tuple[float, float]
    adam_rate: tuple[float, float]
    muon_rate: tuple[float, float] | None  # For the inner layers. With None, Adam trains those too.


EXPERT = Design(
    weights=ROOT / "engine/computers/expert/weights.npz",
    starts_from=ROOT / "tools/training/first_expert.npz",
    rounds=1800,
    critic_rounds=25,
    cooling={450: 0, 1050: 0.8, 1800: 1},
    workers=2,
    classic_games=1024,
    two_pair_games=96,
    house_games=160,
    careless_share=0.1,
    state_widths=(355, 320),
    move_widths=(89, 192, 64),
    critic_sees_all=True,
    minibatch=4096,
    trace=0.88,
    entropy=(0.014, 0.003),
    adam_rate=(8e-4, 2e-5),
    muon_rate=(1.6e-2, 2e-4),
)

# Plain PPO with no memory of who played what, for 1.3 million games.
BASELINE = Design(
    weights=ROOT / "tools/training/baseline.npz",
    starts_from=None,
    rounds=5080,
    critic_rounds=0,
    cooling={0: 0, 5080: 1},
    workers=1,
    classic_games=256,
    two_pair_games=0,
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
