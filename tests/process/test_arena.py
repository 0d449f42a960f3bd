import re
from pathlib import Path

import pytest

from bot.arena.contest import Contest, Score, estimates
from engine import Rules

MANUAL = Path(__file__).parents[2] / "docs/computers.md"


async def test_the_manuals_strategy_plays_and_a_seed_repeats_on_any_number_of_cores(bigtwo):
    [example] = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    assert len(example.splitlines()) <= 10
    (bigtwo.folder / "mine.py").write_text(example)
    command = "arena mine:make random --games 119 --seed 4 --seats 3 --switch bombs=on --jobs"

    code, output = await bigtwo.call(*command.split(), 1)

    assert (code, "120 games: 40 deals" in output) == (0, True)
    (mine, error), (theirs, _) = (map(float, row) for row in re.findall(r"([+-][\d.]+) ± ([\d.]+)", output))
    assert mine > 3 * error
    assert mine == pytest.approx(-2 * theirs, abs=0.02)
    assert await bigtwo.call(*command.split(), 2) == (0, output)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("normal", "at least 2"),
        ("normal wizard", "'wizard'"),
        ("nowhere:make easy", "No module named 'nowhere'"),
        ("easy passer:Passer", "passer:Passer failed at move"),
        ("easy normal --switch bombs=maybe", "on, off"),
    ],
)
async def test_a_mistake_is_named(bigtwo, arguments, cause):
    (bigtwo.folder / "passer.py").write_text("class Passer:\n    def choose(self, view): return None")
    code, output = await bigtwo.call("arena", *arguments.split())
    assert (code, cause in output, "Traceback" in output) == (2, True, False)


def test_equal_players_are_exactly_level_once_a_deal_has_been_round_every_seat():
    score = Contest(("lowest",) * 4, Rules.preset("classic"), seed=1).play_deal(0)["lowest"]
    assert (score.points, score.wins) == (0, 0.25)


def test_errors_are_over_deals():
    points, penalty, _ = estimates([Score(1, 5, 0), Score(3, 5, 1)])
    assert (points, penalty) == ((2, pytest.approx(1)), (5, 0))
