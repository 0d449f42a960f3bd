"""Computers with table manners, for the arena: bigtwo arena tools.yardsticks:polite_expert normal"""

from engine import Strategy, strategy
from engine.computers.manners import Polite


def polite_expert() -> Strategy:
    return Polite(strategy("expert"))


def polite_normal() -> Strategy:
    return Polite(strategy("normal"))
