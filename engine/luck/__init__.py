"""How much of a result the cards account for, and the scale on which the rest is measured."""

from engine.luck.network import par
from engine.luck.scale import spread, strength

__all__ = ["par", "spread", "strength"]
