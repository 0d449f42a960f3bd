"""The round things on the table: faces, badges, medals and the winner's crown."""

import io
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image

from bot.render.pictures.canvas import Canvas

AVATAR_SIZE = 80
# These match the emojis beside the names in the text, which is how a seat in the picture gets its name.
# With any kind of colour blindness they differ from each other, from the felt and from GOLD.
SEAT_COLOURS = ("#eb7600", "#3cc0ff", "#ffffff", "#ca0000")
GOLD, RED, INK, WHITE = "#ffd34d", "#e5283c", "#10241b", "#ffffff"


class Sitter(NamedTuple):
    computer: bool  # Also true of a stand-in.
    avatar: Image.Image | None = None


def small_avatar(file: bytes) -> Image.Image:
    """In 256 colours, which at this size look the same and take a quarter of the memory. Raises OSError."""
    with Image.open(io.BytesIO(file), formats=["PNG", "JPEG", "WEBP", "GIF"]) as source:
        square = source.convert("RGBA").resize((AVATAR_SIZE, AVATAR_SIZE), Image.Resampling.LANCZOS)
    flat = Image.new("RGB", square.size, INK)
    flat.paste(square, mask=square)
    return flat.quantize(method=Image.Quantize.FASTOCTREE)


@cache
def disc(size: int, colour: str) -> Image.Image:
    canvas = Canvas(size, size)
    canvas.disc((size / 2, size / 2), size / 2 - 0.2, colour)
    return canvas.finished()


@cache
def figure(*, computer: bool, on: str) -> Image.Image:
    """Stands where there is no avatar."""
    canvas = Canvas(AVATAR_SIZE, AVATAR_SIZE)
    body, eyes = (INK, WHITE) if on == WHITE else (WHITE, INK)
    if computer:
        canvas.tile((38, 14, 42, 28), 1, body)
        canvas.disc((40, 13), 5, body)
        canvas.tile((10, 38, 70, 52), 4, body)
        canvas.tile((17, 25, 63, 65), 11, body)
        canvas.tile((31, 53, 49, 57), 2, eyes)
        for x in (31, 49):
            canvas.disc((x, 41), 5.5, eyes)
    else:
        canvas.disc((40, 27), 14, body)
        canvas.tile((17, 45, 63, 68), 11, body)
    return canvas.finished()


@lru_cache(maxsize=128)
def badge(text: str, size: int, colour: str, ink: str = WHITE) -> Image.Image:
    canvas, middle = Canvas(size, size), (size / 2, size / 2)
    canvas.disc(middle, size / 2 - 0.2, WHITE)
    canvas.disc(middle, size / 2 - 2.5, colour)
    canvas.figures(middle, text, round(size * 0.68), ink, size * 0.7)
    return canvas.finished()


@cache
def medal(place: int) -> Image.Image:
    """For places from 1. Its ribbon tells it from a count of cards."""
    canvas, metal = Canvas(72, 88), (GOLD, "#dfe5ea", "#e8a56b")[place - 1]
    canvas.polygon([(46, 0), (68, 0), (46, 40), (26, 40)], WHITE)
    canvas.polygon([(4, 0), (26, 0), (46, 40), (26, 40)], "#5f7cc4")
    canvas.disc((36, 58), 29.8, INK)
    canvas.disc((36, 58), 27.5, metal)
    canvas.figures((36, 58), str(place), 42, INK, 42)
    return canvas.finished()


@cache
def pass_mark() -> Image.Image:
    """The sign for "skip", on a veil that dims the face beneath."""
    canvas = Canvas(AVATAR_SIZE + 10, AVATAR_SIZE + 10)
    canvas.disc((45, 45), 40.5, "#0b1a14e0")
    for x in (20, 41):
        canvas.polygon([(x, 29), (x + 22, 45), (x, 61)], WHITE)
    canvas.tile((63, 29, 69, 61), 1, WHITE)
    return canvas.finished()


@cache
def crown() -> Image.Image:
    canvas = Canvas(84, 66)
    canvas.polygon([(13, 52), (6, 16), (27, 32), (42, 6), (57, 32), (78, 16), (71, 52)], GOLD)
    canvas.tile((13, 55, 71, 64), 3, GOLD)
    for tip in ((6, 15), (42, 6), (78, 15)):
        canvas.disc(tip, 5.5, GOLD)
    return canvas.finished()
