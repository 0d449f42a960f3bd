"""python -m tools.training [expert | baseline]"""

import argparse
import os
from pathlib import Path

from tools.training.designs import DESIGNS, ROOT

# Read by the workers as they start: a thread each, and freed memory kept for the next round.
_WORKER_SETTINGS = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_MMAP_MAX_": "0",
    "MALLOC_TRIM_THRESHOLD_": str(2**31),
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a network by self-play. Run it again to resume.")
    parser.add_argument("design", choices=DESIGNS, nargs="?", default="expert")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--checkpoint", type=Path, help="default: checkpoints/DESIGN.pt")
    asked = parser.parse_args()

    os.environ.update(_WORKER_SETTINGS)
    from tools.training.rounds import train

    train(DESIGNS[asked.design], asked.seed, asked.checkpoint or ROOT / "checkpoints" / f"{asked.design}.pt")


if __name__ == "__main__":
    main()
