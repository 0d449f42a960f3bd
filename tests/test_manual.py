import re
from pathlib import Path

import pytest

from engine import GameController
from engine.duel import Duel
from engine.shuffle import seed_hash

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").glob("*.md")]


def test_the_library_example_runs():
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/engine.md").read_text("utf-8"), re.DOTALL)
    exec("\n".join(examples), names := {})
    assert names["game"].finished
    assert names["duel"].finished


def test_every_link_leads_somewhere():
    links = [
        (page, link) for page in PAGES for link in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text("utf-8"))
    ]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("seed", [bytes(32), bytes(range(32))])
def test_a_deal_can_be_redone_from_the_manual_alone(seed):
    [method] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/checking.md").read_text("utf-8"), re.DOTALL)
    assert re.findall(r"import (\w+)", method) == ["hashlib", "itertools"]
    exec(method, manual := {})
    deck = manual["shuffled"](seed.hex())

    def dealt(hands):
        return [{str(card) for card in hand} for hand in hands]

    assert manual["fingerprint"](seed.hex()) == seed_hash(seed)
    assert dealt(GameController.deal(seed=seed).dealt) == [set(deck[seat::4]) for seat in range(4)]
    assert dealt(GameController.deal(players=2, seed=seed).dealt) == [
        set(deck[seat:26:2]) for seat in range(2)
    ]
    three = dealt(GameController.deal(players=3, seed=seed).dealt)
    assert [hand - {deck[51]} for hand in three] == [set(deck[seat:51:3]) for seat in range(3)]
    assert dealt(Duel.deal(seed).hands) == [set(deck[seat:6:2]) for seat in range(2)]
