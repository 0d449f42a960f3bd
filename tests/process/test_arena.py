import re
import signal
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest

from bot.arena.contest import Contest, Score, estimates
from bot.arena.entrants import rules_from_flags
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


def test_playing_for_places_has_one_winner_who_collects_six():
    rules = rules_from_flags("classic", ["scoring=places", "four_cards=two-pair"])
    [deal] = Contest(("normal", "easy", "random", "lowest"), rules, seed=1).play_deals(range(1))
    assert [sum(part) for part in zip(*deal.values(), strict=True)] == [0, 6, 1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("normal", "at least 2"),
        ("normal wizard", "'wizard'"),
        ("nowhere:make easy", "No module named 'nowhere'"),
        ("easy passer:Passer", "passer:Passer failed at move"),
        ("easy passer:Quitter", "passer.py, line 4"),
        ("easy normal --switch bombs=maybe", "on, off"),
    ],
)
async def test_a_mistake_is_named(bigtwo, arguments, cause):
    (bigtwo.folder / "passer.py").write_text(
        "class Passer:\n    def choose(self, view): return None\ndef Quitter():\n    raise SystemExit"
    )
    (bigtwo.folder / "bot.py").touch()
    code, output = await bigtwo.call("arena", *arguments.split())
    assert (code, cause in output, "Traceback" in output) == (2, True, False)


def test_equal_players_are_exactly_level_once_a_deal_has_been_round_every_seat():
    contest = Contest(("engine.computers.simple:Lowest", *["lowest"] * 3), Rules.preset("classic"), seed=1)
    for deal in contest.play_deals(range(3)):
        assert [(score.points, score.wins) for score in deal.values()] == [(0, 0.25)] * 2


async def test_ctrl_c_stops_a_strategy_that_hangs(bigtwo):
    (bigtwo.folder / "slow.py").write_text(
        "import time\ndef make():\n    print('thinking', flush=True)\n    time.sleep(999)"
    )
    bigtwo.process = await bigtwo.spawn("arena", "slow:make", "easy", "--jobs", 1, stdout=PIPE)
    await bigtwo.process.stdout.readuntil(b"thinking")
    bigtwo.process.send_signal(signal.SIGINT)
    output, _ = await bigtwo.process.communicate()
    assert (bigtwo.process.returncode, b"Traceback" in output) == (130, False)


def test_errors_are_over_deals():
    points, penalty, _ = estimates([Score(1, 5, 0), Score(3, 5, 1)])
    assert (points, penalty) == ((2, pytest.approx(1)), (5, 0))
