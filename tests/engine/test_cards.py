import pickle
from collections import Counter
from dataclasses import FrozenInstanceError

import pytest

from engine import AbstractPlayer, Card, Dealer, Deck, Hand, Play, Player, Rank, Reason, Refusal, Suit
from engine.cards import ALL_CARDS, parse_cards
from engine.shuffle import as_seed, shuffled


def test_every_card_reads_back_from_both_notations():
    assert str(Card.parse("10h")) == "10♥"
    assert [Card.parse(card.code) for card in ALL_CARDS] == list(ALL_CARDS)
    assert [Card.parse(str(card)) for card in ALL_CARDS] == list(ALL_CARDS)


def test_a_card_is_immutable_and_copies_with_changes():
    card = Card(Rank.TEN, Suit.HEARTS)
    with pytest.raises(FrozenInstanceError):
        card.rank = Rank.TWO
    assert str(card.with_rank(Rank.TWO)) == "2♥"
    assert str(card.with_suit(Suit.CLUBS)) == "10♣"


def test_cards_plays_and_refusals_can_cross_to_another_process():
    play = Play.parse("9d 9s")
    assert pickle.loads(pickle.dumps(play)).beats(Play.parse("9c 9h"))
    assert pickle.loads(pickle.dumps(Refusal(Reason.TOO_WEAK, play.cards))).cards == play.cards


def test_a_deck_counts_clears_and_refills():
    deck = Deck()
    assert len(set(deck)) == len(deck) == 52
    deck.clear()
    with pytest.raises(IndexError):
        deck.draw()
    deck.refill()
    assert tuple(deck) == ALL_CARDS


def test_a_play_is_put_together_as_a_selection():
    nine, other_nine, two = parse_cards("9d 9s 2h")
    hand = Hand([two, other_nine, nine])
    for card in (other_nine, two, nine, two):
        hand.toggle(card)
    assert hand.is_selected(nine)
    assert not hand.is_selected(two)
    assert Play(hand.selection).kind == "pair"

    hand.add(hand.release(nine))
    assert hand.selection == (other_nine,)
    hand.clear_selection()
    assert (hand.selection, list(hand)) == ((), [nine, other_nine, two])
    hand.clear()
    assert len(hand) == 0


@pytest.mark.parametrize(
    ("operation", "card", "reason"),
    [
        (Hand.add, "3d", Reason.REPEATED_CARD),
        (Hand.release, "4d", Reason.NOT_IN_HAND),
        (Hand.toggle, "4d", Reason.NOT_IN_HAND),
    ],
)
def test_a_hand_refuses_the_impossible(operation, card, reason):
    with pytest.raises(Refusal) as refused:
        operation(Hand(parse_cards("3d")), Card.parse(card))
    assert refused.value.reason is reason


def test_a_player_gathers_penalties_and_wins_with_an_empty_hand():
    with pytest.raises(TypeError):
        AbstractPlayer()
    player = Player(parse_cards("3d"))
    player.add_penalty(4)
    player.add_penalty(20)
    assert (player.penalty, player.has_won) == (24, False)
    player.reset_penalty()
    player.hand.release(Card.parse("3d"))
    assert (player.penalty, player.has_won) == (0, True)


def test_penalties_for_every_number_of_cards():
    hands = [Hand(ALL_CARDS[:count]) for count in range(14)]
    assert Dealer().score(hands) == (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 20, 22, 24, 39)


def test_dealing_out_empties_the_deck():
    dealer, hands = Dealer(), [Hand() for _ in range(4)]
    assert dealer.shuffle(bytes(32)) == bytes(32)
    order = list(dealer.deck)
    dealer.deal_out(hands)
    assert [set(hand) for hand in hands] == [set(order[seat::4]) for seat in range(4)]
    assert len(dealer.deck) == 0


def test_every_order_is_equally_likely():
    orders = Counter(tuple(shuffled("abcd", as_seed(seed))) for seed in range(24_000))
    assert len(orders) == 24
    chi_square = sum((count - 1000) ** 2 / 1000 for count in orders.values())
    assert chi_square < 49.7  # The 99.9th percentile at 23 degrees of freedom.


def test_seeds():
    assert as_seed(7) == bytes(31) + b"\x07"
    assert as_seed(None) != as_seed(None)
    for bad in (-1, 2**256, b"short", "7"):
        with pytest.raises(ValueError, match="32 bytes"):
            as_seed(bad)
