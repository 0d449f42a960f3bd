"""Suits, card faces and card backs. Each is drawn once, and kept."""

import io
from functools import cache
from math import cos, pi, sin

from PIL import Image

from bot.render.pictures.canvas import Canvas, Point, put
from engine import Card, Suit

# Four colours, so that ♣ and ♠ can't be mistaken for each other.
_ON_PAPER = {Suit.DIAMONDS: "#1565d8", Suit.CLUBS: "#12843b", Suit.HEARTS: "#d81f32", Suit.SPADES: "#17191f"}
# For a button, which may be dark, light or blurple.
_ON_BUTTON = {Suit.DIAMONDS: "#4db8ff", Suit.CLUBS: "#45d46a", Suit.HEARTS: "#ff5c6c", Suit.SPADES: "#ffffff"}
_PAPER, _EDGE, _SHADOW, _BACK = "#fffdf7", "#8d938f", "#00000040", "#27407c"


@cache
def suit_emoji(suit: Suit) -> bytes:
    """A PNG, with a dark rim that keeps it visible on a light theme."""
    canvas = Canvas(128, 128)
    for step in range(16):
        _draw_suit(canvas, suit, (64 + 5 * cos(step * pi / 8), 64 + 5 * sin(step * pi / 8)), 56, "#23252b")
    _draw_suit(canvas, suit, (64, 64), 56, _ON_BUTTON[suit])
    file = io.BytesIO()
    canvas.finished().save(file, "PNG")
    return file.getvalue()


@cache
def face(card: Card, width: int, height: int, showing: int) -> Image.Image:
    """The rank and the suit fill the `showing` pixels at the left, which the next card won't cover."""
    canvas, colour = Canvas(width + 3, height + 4), _ON_PAPER[card.suit]
    corner = width * 0.11
    canvas.tile((0, 3, width + 2, height + 3.5), corner, _SHADOW)
    canvas.tile((1, 0, width + 1, height), corner, _EDGE)
    canvas.tile((2.2, 1.2, width - 0.2, height - 1.2), corner - 1, _PAPER)
    middle = showing / 2 + 1.5
    canvas.figures((middle, height * 0.27), str(card.rank), round(height * 0.46), colour, showing * 0.84)
    _draw_suit(canvas, card.suit, (middle, height * 0.71), min(showing * 0.42, height * 0.21), colour)
    return canvas.finished()


@cache
def fan(count: int) -> Image.Image:
    """That many card backs, spread as in a hand."""
    spread = Image.new("RGBA", (170, 170))
    for place in range(count):
        tilt = (place - (count - 1) / 2) * min(8, 66 / count)
        spread.alpha_composite(_held_back().rotate(-tilt, Image.Resampling.BICUBIC, center=(85, 150)))
    return spread.crop((10, 40, 160, 140))


@cache
def _held_back() -> Image.Image:
    canvas = Canvas(48, 68)
    canvas.tile((0, 0, 48, 68), 6, "#101b38")
    canvas.tile((0.8, 0.8, 47.2, 67.2), 5.5, _PAPER)
    canvas.tile((3.5, 3.5, 44.5, 64.5), 3.5, _BACK)
    for radius, colour in ((22, "#5f7cc4"), (18, _BACK), (10, "#e8c15a")):
        _draw_suit(canvas, Suit.DIAMONDS, (24, 34), radius, colour)
    held = Image.new("RGBA", (170, 170))
    put(held, canvas.finished(), (85, 84))
    return held


def _draw_suit(canvas: Canvas, suit: Suit, centre: Point, radius: float, colour: str) -> None:
    def at(x: float, y: float) -> Point:
        return centre[0] + x * radius, centre[1] + y * radius

    turn = [step * pi / 32 for step in range(64)]
    if suit is Suit.DIAMONDS:
        sides = [(_pinched(cos(angle)), _pinched(sin(angle))) for angle in turn]
        canvas.polygon([at(0.8 * x, y) for x, y in sides], colour)
        return
    if suit is Suit.CLUBS:
        for x, y in ((0, -0.53), (-0.53, 0.2), (0.53, 0.2)):
            canvas.disc(at(x, y), 0.44 * radius, colour)
        canvas.disc(at(0, 0), 0.25 * radius, colour)
    else:
        # Two lobes and a point: a heart, or, flattened and upside down, the blade of a spade.
        lobes, tip, radius_of_lobe = (-0.4, 0.95, 0.5) if suit is Suit.HEARTS else (0.24, -1, 0.45)
        across, toward_tip = radius_of_lobe * 0.92, 1 if tip > 0 else -1
        for side in (-1, 1):
            canvas.disc(at(side * across, lobes), radius_of_lobe * radius, colour)
        x, y = across + radius_of_lobe * 0.77, lobes + toward_tip * radius_of_lobe * 0.63
        canvas.polygon([at(-x, y), at(0, lobes), at(x, y), at(0, tip)], colour)
    if suit is not Suit.HEARTS:
        stem = [(0.05 + 0.33 * (step / 8) ** 2.5, 0.1 + 0.9 * step / 8) for step in range(9)]
        canvas.polygon([at(x, y) for x, y in stem] + [at(-x, y) for x, y in reversed(stem)], colour)


def _pinched(value: float) -> float:
    return float(abs(value) ** 2.3 * (1 if value > 0 else -1))
