"""The table top, and what every game puts on it. A phone shows it at a third of its size, so all is large."""

import io
from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageOps

from bot.render.pictures import cards, tokens
from bot.render.pictures.canvas import Canvas, Point, put
from bot.render.pictures.tokens import AVATAR_SIZE, GOLD, INK, SEAT_COLOURS, WHITE, Sitter
from engine import Card

WIDTH, HEIGHT = 720, 480
MIDDLE = (WIDTH / 2, HEIGHT / 2)
LARGE_CARD = (100, 148)
_LARGEST_FILE = 75_000
_RIM_BY_INSET = {6: "#7a4d26", 12: "#94612f", 22: "#24150a", 26: "#00000038", 34: "#00000000"}


def put_sitter(picture: Image.Image, seat: int, sitter: Sitter, centre: Point) -> None:
    put(picture, tokens.disc(AVATAR_SIZE + 14, INK), centre)
    put(picture, tokens.disc(AVATAR_SIZE + 10, SEAT_COLOURS[seat]), centre)
    if sitter.avatar:
        corner = (round(centre[0] - AVATAR_SIZE / 2), round(centre[1] - AVATAR_SIZE / 2))
        picture.paste(sitter.avatar, corner, _face_mask())
    else:
        put(picture, tokens.figure(computer=sitter.computer, on=SEAT_COLOURS[seat]), centre)


@cache
def _face_mask() -> Image.Image:
    """A little smaller than an avatar, so that enough of the seat's colour shows on a phone."""
    return ImageOps.expand(tokens.disc(AVATAR_SIZE - 8, WHITE), 4)


def put_cards(
    picture: Image.Image, row: Sequence[Card], left: Point, size: tuple[int, int], step: int
) -> None:
    for place, card in enumerate(row):
        showing = size[0] if place == len(row) - 1 else step
        put(picture, cards.face(card, *size, showing), (left[0] + place * step + size[0] / 2, left[1]))


@cache
def halo() -> Image.Image:
    canvas = Canvas(128, 128)
    for radius, colour in ((63, GOLD + "38"), (58, GOLD + "80"), (54, GOLD), (47, INK)):
        canvas.disc((64, 64), radius, colour)
    return canvas.finished()


@cache
def felt(*, with_middle: bool) -> Image.Image:
    light = Image.radial_gradient("L").resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC)
    cloth = ImageOps.colorize(light, "#23905c", "#0c4a2d")
    # Twice the size, not a Canvas's four times: the process would never give that much memory back.
    rim = Image.new("RGBA", (2 * WIDTH, 2 * HEIGHT), "#33200f")
    draw = ImageDraw.Draw(rim)
    for inset, colour in _RIM_BY_INSET.items():
        draw.rounded_rectangle((inset, inset, 2 * WIDTH - inset, 2 * HEIGHT - inset), 96 - inset, colour)
    if with_middle:
        draw.rounded_rectangle((290, 308, 1150, 652), 60, "#00000026", "#ffffff30", 4)
    put(cloth, rim.reduce(2), MIDDLE)
    return cloth


def jpeg(picture: Image.Image) -> bytes:
    """About half the size of a PNG, and many times quicker to make."""
    for quality in (78, 64):  # Only a result full of cards needs the second.
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=quality)
        if file.tell() <= _LARGEST_FILE:
            break
    return file.getvalue()
