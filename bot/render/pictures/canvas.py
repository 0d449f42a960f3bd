"""Smooth shapes from Pillow, which draws jagged ones: draw large, then shrink."""

from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

Box = tuple[float, float, float, float]
Point = tuple[float, float]


class Canvas:
    def __init__(self, width: int, height: int, scale: int = 4) -> None:
        """A smaller `scale` is less smooth, and takes far less memory."""
        self._scale = scale
        self._image = Image.new("RGBA", (width * scale, height * scale))
        self._draw = ImageDraw.Draw(self._image)

    def disc(self, centre: Point, radius: float, colour: str) -> None:
        x, y = centre
        self._draw.ellipse(self._scaled((x - radius, y - radius, x + radius, y + radius)), colour)

    def tile(self, box: Box, radius: float, colour: str) -> None:
        self._draw.rounded_rectangle(self._scaled(box), radius * self._scale, colour)

    def polygon(self, points: list[Point], colour: str) -> None:
        self._draw.polygon([self._scaled(point) for point in points], colour)

    def line(self, points: list[Point], width: float, colour: str) -> None:
        """With round ends and corners."""
        self._draw.line([self._scaled(point) for point in points], colour, round(width * self._scale))
        for point in points:
            self.disc(point, width / 2, colour)

    def figures(self, centre: Point, text: str, size: int, colour: str, widest: float) -> None:
        """Bold digits or letters, squeezed to fit."""
        font = _font(size * self._scale)
        weight = size * self._scale // 30
        left, top, right, bottom = map(round, font.getbbox(text, stroke_width=weight))
        ink = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(ink).text((-left, -top), text, 255, font, stroke_width=weight)
        ink = ink.resize((min(ink.width, round(widest * self._scale)), ink.height))
        # Centred as a digit would be, so that the tail of a Q doesn't lift it.
        _, digit_top, _, digit_bottom = font.getbbox("8", stroke_width=weight)
        y = centre[1] * self._scale - (digit_top + digit_bottom) / 2 + top
        self._image.paste(colour, (round(centre[0] * self._scale - ink.width / 2), round(y)), ink)

    def finished(self) -> Image.Image:
        return self._image.reduce(self._scale)

    def _scaled(self, lengths: Box | Point) -> list[float]:
        return [length * self._scale for length in lengths]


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
