"""Smooth shapes from Pillow, which draws jagged ones: draw large, then shrink."""

from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

Box = tuple[float, float, float, float]
Point = tuple[float, float]

_SCALE = 4


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGBA", (width * _SCALE, height * _SCALE))
        self._draw = ImageDraw.Draw(self._image)

    def disc(self, centre: Point, radius: float, colour: str) -> None:
        x, y = centre
        self._draw.ellipse(_scaled((x - radius, y - radius, x + radius, y + radius)), colour)

    def tile(self, box: Box, radius: float, colour: str) -> None:
        self._draw.rounded_rectangle(_scaled(box), radius * _SCALE, colour)

    def polygon(self, points: list[Point], colour: str) -> None:
        self._draw.polygon([(x * _SCALE, y * _SCALE) for x, y in points], colour)

    def figures(self, centre: Point, text: str, size: int, colour: str, widest: float) -> None:
        """Bold digits or letters, squeezed to fit."""
        font = _font(size * _SCALE)
        weight = size * _SCALE // 30
        left, top, right, bottom = map(round, font.getbbox(text, stroke_width=weight))
        ink = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(ink).text((-left, -top), text, 255, font, stroke_width=weight)
        ink = ink.resize((min(ink.width, round(widest * _SCALE)), ink.height))
        # Centred as a digit would be, so that the tail of a Q doesn't lift it.
        _, digit_top, _, digit_bottom = font.getbbox("8", stroke_width=weight)
        y = centre[1] * _SCALE - (digit_top + digit_bottom) / 2 + top
        self._image.paste(colour, (round(centre[0] * _SCALE - ink.width / 2), round(y)), ink)

    def finished(self) -> Image.Image:
        return self._image.reduce(_SCALE)


def put(picture: Image.Image, sprite: Image.Image, centre: Point) -> None:
    corner = (round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2))
    if picture.mode == "RGBA":
        picture.alpha_composite(sprite, corner)
    else:
        picture.paste(sprite, corner, sprite)


@lru_cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.load_default(size)  # Comes with Pillow, so every host draws the same picture.
    assert isinstance(font, ImageFont.FreeTypeFont)
    return font


def _scaled(box: Box) -> list[float]:
    return [edge * _SCALE for edge in box]
