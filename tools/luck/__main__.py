"""python -m tools.luck [--seed N]"""

import argparse
import json
from pathlib import Path

import torch

from tools.luck import samples
from tools.luck.fitting import examples_of, fit, together
from tools.luck.measuring import measure

ROOT = Path(__file__).parents[2]


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the weights of par, and the ratings' scale.")
    parser.add_argument("--seed", type=int, default=1)
    seed = parser.parse_args().seed
    torch.set_num_threads(1)

    deals, examples = {}, {}
    for batch, batches in samples.BATCHES.items():
        print(f"Playing {batches} batches of deals: {batch.__name__}", flush=True)
        deals[batch] = samples.sample(batch, batches, seed, ROOT / "checkpoints" / "luck")
        examples[batch] = examples_of(deals[batch])

    print("Fitting", flush=True)
    model = fit(examples[samples.rough], examples[samples.mixed], seed)
    real = deals[samples.mixed] + deals[samples.every_level]
    scale = measure(model, real, together(examples[samples.mixed], examples[samples.every_level]))
    _write("weights.json", json.dumps(model.layers(), separators=(",", ":")))
    _write("scale.json", json.dumps(scale, indent=2))


def _write(name: str, text: str) -> None:
    (ROOT / "engine" / "luck" / name).write_text(text + "\n", "utf-8")
    print(f"Wrote engine/luck/{name}")


if __name__ == "__main__":
    main()
