"""Duel: two players each show a card at once, and the higher takes both. These names are public."""

from engine.cards import Card, Deck
from engine.duel.game import Duel, DuelView, Player, Trick, choose_card

__all__ = ["Card", "Deck", "Duel", "DuelView", "Player", "Trick", "choose_card"]
