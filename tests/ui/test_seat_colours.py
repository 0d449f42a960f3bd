"""Colour blindness is simulated as by Machado, Oliveira and Fernandes (2009), at full severity."""

from itertools import combinations, product

import numpy as np
import pytest
from PIL import ImageColor

from bot.render.names import SEAT_MARKS
from bot.render.pictures.felt import HEIGHT, felt, put_sitter
from bot.render.pictures.tokens import GOLD, SEAT_COLOURS, Sitter

VISIONS = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array(
    [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]]
)  # White is 1.
PLAINLY_DIFFERENT = 20  # In CIELAB, where about 2 can just be noticed.
AS_DISCORD_DRAWS = {
    "🟠": "#f4900c",
    "🔵": "#55acee",
    "🟣": "#aa8ed6",
    "🟤": "#c1694f",
    "⚪": "#e6e7e8",
    "🔴": "#dd2e44",
}


def seen(colour, vision):
    rgb = np.array(ImageColor.getrgb(colour) if isinstance(colour, str) else colour) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    xyz = TO_XYZ @ np.clip(np.array(VISIONS[vision]) @ linear, 0, 1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def distance(one, other, vision):
    return np.linalg.norm(seen(one, vision) - seen(other, vision))


@pytest.mark.parametrize("vision", VISIONS)
def test_seats_differ_from_each_other_the_felt_and_the_turn_ring(vision):
    cloth = [felt(with_middle=False).getpixel((x, HEIGHT // 2)) for x in range(30, 361, 30)]
    for one, other in (*combinations(SEAT_COLOURS, 2), *product(SEAT_COLOURS, [GOLD, *cloth])):
        assert distance(one, other, vision) > PLAINLY_DIFFERENT, (one, other)


@pytest.mark.parametrize("vision", VISIONS)
def test_the_marks_in_the_text_differ_too(vision):
    for one, other in combinations(SEAT_MARKS, 2):
        assert distance(AS_DISCORD_DRAWS[one], AS_DISCORD_DRAWS[other], vision) > PLAINLY_DIFFERENT


def test_each_mark_is_nearest_to_its_own_seat():
    for mark, colour in zip(SEAT_MARKS, SEAT_COLOURS, strict=True):
        assert min(SEAT_COLOURS, key=lambda seat: distance(seat, AS_DISCORD_DRAWS[mark], "typical")) == colour


@pytest.mark.parametrize("seat", range(4))
def test_a_figure_shows_against_its_seat(seat):
    picture = felt(with_middle=False).copy()
    put_sitter(picture, seat, Sitter(computer=False), (100, 100))
    assert distance(picture.getpixel((100, 87)), SEAT_COLOURS[seat], "typical") > PLAINLY_DIFFERENT
