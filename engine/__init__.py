"""Big Two as a library. The names exported here are public; the modules behind them are not."""

from engine.bigtwo.controller import GameController
from engine.bigtwo.dealer import Dealer
from engine.bigtwo.players import AbstractPlayer, Player
from engine.bigtwo.plays import Kind, Play
from engine.bigtwo.rules import Rules
from engine.bigtwo.view import Move, Strategy, View
from engine.cards import Card, Deck, Hand, Rank, Suit
from engine.computers import strategy
from engine.luck import par
from engine.refusal import Reason, Refusal

__all__ = [
    "AbstractPlayer",
    "Card",
    "Dealer",
    "Deck",
    "GameController",
    "Hand",
    "Kind",
    "Move",
    "Play",
    "Player",
    "Rank",
    "Reason",
    "Refusal",
    "Rules",
    "Strategy",
    "Suit",
    "View",
    "par",
    "strategy",
]
