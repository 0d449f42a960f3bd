"""A change made for speed must leave every seed's deal and moves as they were in the first release."""

import hashlib

import pytest

from engine import GameController, Rules, strategy


@pytest.mark.parametrize(
    ("preset", "released"),
    [
        ("classic", "49facc5f26bd"),
        ("hong-kong", "919067fe4af0"),
        ("taiwan", "7ba7e021d551"),
        ("pusoy-dos", "bd670dc3fe42"),
    ],
)
def test_random_deals_go_as_they_did(preset, released):
    assert hash_of_deals(preset) == released


def hash_of_deals(preset):
    """Random moves show any change in the legal plays, or in their order."""
    digest = hashlib.sha256()
    for seed in range(60):
        players = 2 + seed % 3
        game = GameController.deal(Rules.preset(preset), players, seed)
        game.play([strategy("random", seed)] * players)
        digest.update(repr((game.history, game.penalties)).encode())
    return digest.hexdigest()[:12]
