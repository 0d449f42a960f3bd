"""Self-play needs only NumPy. The tests that learn need the `train` extra, and are skipped without it."""

from dataclasses import replace

import numpy as np
import pytest

from engine.bigtwo.rules import CLASSIC
from engine.computers.expert.arrays import count_cards
from engine.computers.expert.deals import Deals
from engine.computers.expert.features import features
from engine.computers.expert.network import Network
from engine.computers.expert.player import trained_network
from tools.training import oracle, self_play
from tools.training.designs import EXPERT

TINY = replace(
    EXPERT, rounds=3, critic_rounds=1, cooling={1: 0, 3: 1}, classic_games=6, two_pair_games=2, house_games=2
)


@pytest.mark.parametrize(("seats", "sizes"), [(2, [13, 13]), (3, [17, 17, 18]), (4, [13] * 4)])
def test_self_play_notes_every_decision_of_whole_deals(seats, sizes):
    chance = np.random.default_rng(1)
    hands = self_play.deal_hands(5, seats, chance)
    assert np.sort(count_cards(hands)).tolist() == [sizes] * 5
    assert (count_cards(np.bitwise_or.reduce(hands, axis=1)) == sum(sizes)).all()

    games = self_play.play(trained_network(), Deals(CLASSIC, hands), EXPERT, chance)

    assert (games.points > 0).sum(axis=1).tolist() == [1] * 5
    assert games.turns
    for turn in games.turns:
        assert turn.oracle.shape == (len(turn.deal), oracle.COLUMNS)
        assert turn.moves.shape == (turn.choices.sum(), EXPERT.move_widths[0])
        assert ((turn.chosen < turn.choices) & (turn.log_chance < 1e-5)).all()


def test_the_trained_and_the_shipped_form_of_a_network_agree():
    torch = pytest.importorskip("torch")
    from tools.training.model import Policy

    deals = Deals(CLASSIC, self_play.deal_hands(3, 4, np.random.default_rng(1)))
    policy, seen = Policy(EXPERT), features(deals, deals.legal_moves())
    state, moves, owners = map(torch.from_numpy, seen)
    trained = policy(policy.digest(state), moves, owners).detach().numpy()
    np.testing.assert_allclose(policy.as_network().scores(seen), trained, atol=1e-5)


def test_a_wider_network_starts_by_playing_as_the_one_that_it_takes_over():
    pytest.importorskip("torch")
    from tools.training.model import Policy

    deals = Deals(CLASSIC, self_play.deal_hands(3, 4, np.random.default_rng(1)))
    policy, seen = Policy(EXPERT), features(deals, deals.legal_moves())
    with EXPERT.starts_from.open("rb") as file:
        first = Network.read(file)
    policy.take_over(first)
    np.testing.assert_allclose(policy.as_network().scores(seen), first.scores(seen), atol=1e-3)


def test_a_stopped_run_resumes_to_the_same_weights(tmp_path):
    pytest.importorskip("torch")
    from tools.training.rounds import train

    straight, stopped = (replace(TINY, weights=tmp_path / f"{name}.npz") for name in ("straight", "stopped"))
    train(straight, 1, tmp_path / "straight.pt")
    train(stopped, 1, tmp_path / "stopped.pt", stop_after=1)
    assert not stopped.weights.exists()
    train(stopped, 1, tmp_path / "stopped.pt")

    with np.load(straight.weights) as one, np.load(stopped.weights) as other:
        assert all((one[name] == other[name]).all() for name in trained_network().weights)
