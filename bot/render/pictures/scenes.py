"""The table and the result. A phone shows these at a third of their size, so everything is large."""

import io
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from PIL import Image, ImageDraw, ImageOps

from bot.render.pictures import cards, tokens
from bot.render.pictures.canvas import Canvas, Point, put
from bot.render.pictures.tokens import AVATAR_SIZE, GOLD, INK, RED, SEAT_COLOURS, WHITE, Sitter
from engine import Card, View
from engine.bigtwo.rules import HAND_SIZE, LARGEST_HAND
from engine.cards import ALL_CARDS
from engine.duel import DuelView

WIDTH, HEIGHT = 720, 480
_MIDDLE = (WIDTH / 2, HEIGHT / 2)
_LARGE_CARD, _LARGE_STEP = (100, 148), 78
_SMALL_CARD, _LOOSE_STEP, _TIGHT_STEP = (60, 92), 50, 34
_TINY_CARD = (50, 53)
_LARGEST_FILE = 75_000
# Counter-clockwise from the bottom: where each seat's face goes, and where its cards.
_PLACES = (((290, 404), (420, 408)), ((640, 182), (636, 292)), ((290, 76), (420, 80)), ((80, 182), (84, 292)))
_SIDES = {2: (0, 2), 3: (0, 1, 3), 4: (0, 1, 2, 3)}


def table_picture(view: View, sitters: Sequence[Sitter]) -> bytes:
    """A JPEG: about half the size of a PNG, and many times quicker to make."""
    picture, places = _felt(with_middle=True).copy(), [_PLACES[side] for side in _SIDES[len(sitters)]]
    for seat, (sitter, (face_at, fan_at)) in enumerate(zip(sitters, places, strict=True)):
        count = view.counts[seat]
        if seat == view.turn:
            put(picture, _halo(), face_at)
        _put_sitter(picture, seat, sitter, face_at)
        if seat in view.passed:
            put(picture, tokens.pass_mark(), face_at)
        put(picture, cards.fan(count), fan_at)
        badge = tokens.badge("1!", 66, RED) if count == 1 else tokens.badge(str(count), 54, INK)
        put(picture, badge, (fan_at[0] + (34 if count == 1 else 0), fan_at[1] + 24))
    if view.to_beat:
        left = _MIDDLE[0] - ((len(view.to_beat) - 1) * _LARGE_STEP + _LARGE_CARD[0]) / 2
        _put_cards(picture, view.to_beat.cards, (left, _MIDDLE[1]), _LARGE_CARD, _LARGE_STEP)
    return _jpeg(picture)


def result_picture(
    sitters: Sequence[Sitter], hands: Sequence[Sequence[Card]], penalties: Sequence[int]
) -> bytes:
    """A row a seat, best first."""
    picture = _felt(with_middle=False).copy()
    for row, seat in enumerate(sorted(range(len(sitters)), key=penalties.__getitem__)):
        y = HEIGHT / 2 + (row - (len(sitters) - 1) / 2) * (109 if len(sitters) == 4 else 140)
        if not hands[seat]:
            put(picture, tokens.disc(AVATAR_SIZE + 22, GOLD), (74, y))
            put(picture, tokens.crown(), (182, y))
        _put_sitter(picture, seat, sitters[seat], (74, y))
        step = _LOOSE_STEP if len(hands[seat]) <= 9 else _TIGHT_STEP
        if len(hands[seat]) <= HAND_SIZE:
            _put_cards(picture, hands[seat], (132, y), _SMALL_CARD, step)
        else:  # Only at a table of three, which leaves room for two smaller rows.
            _put_cards(picture, hands[seat][:9], (132, y - 27), _TINY_CARD, _TINY_CARD[0])
            _put_cards(picture, hands[seat][9:], (132, y + 27), _TINY_CARD, _TINY_CARD[0])
        put(picture, tokens.badge(str(penalties[seat]), 78, INK), (654, y))
    return _jpeg(picture)


def duel_picture(view: DuelView, sitters: Sequence[Sitter]) -> bytes:
    """Left against right: the last two cards, each score, a card back for a choice made, and the pile."""
    picture = _felt(with_middle=True).copy()
    for seat, (sitter, x) in enumerate(zip(sitters, (82, WIDTH - 82), strict=True)):
        if view.counts[seat] and not view.chosen[seat]:
            put(picture, _halo(), (x, _MIDDLE[1]))
        _put_sitter(picture, seat, sitter, (x, _MIDDLE[1]))
        put(picture, tokens.badge(str(view.scores[seat]), 104, INK), (x + (8, -8)[seat], 382))
        if view.chosen[seat]:
            put(picture, cards.fan(1), (x, 124))
        if not view.counts[seat] and view.scores[seat] >= view.scores[1 - seat]:
            put(picture, tokens.crown(), (x, 146))
        if view.shown:
            card_at = (_MIDDLE[0] + (-76, 76)[seat], _MIDDLE[1])
            if view.taker == seat:
                put(picture, _card_halo(), card_at)
            put(picture, cards.face(view.shown[-1][seat], *_LARGE_CARD, _LARGE_CARD[0]), card_at)
    if view.pile:
        put(picture, cards.fan(3), (_MIDDLE[0], 80))
        put(picture, tokens.badge(str(view.pile), 54, INK), (_MIDDLE[0], 104))
    return _jpeg(picture)


def preparations() -> Iterator[Callable[[], object]]:
    """Small jobs that draw the slow parts ahead of need. Otherwise the first pictures take longer."""
    yield from (partial(_felt, with_middle=with_middle) for with_middle in (True, False))
    yield from (_halo, _card_halo, tokens.crown, tokens.pass_mark)
    yield partial(result_picture, [Sitter(computer=seat > 1) for seat in range(4)], [()] * 4, [0, 1, 2, 3])
    yield from (partial(cards.fan, count) for count in range(1, LARGEST_HAND + 1))
    yield from (partial(tokens.badge, str(count), 54, INK) for count in range(2, HAND_SIZE + 1))
    for size, steps in (
        (_LARGE_CARD, [_LARGE_STEP]),
        (_SMALL_CARD, [_LOOSE_STEP, _TIGHT_STEP]),
        (_TINY_CARD, []),
    ):
        yield from (
            partial(cards.face, card, *size, step) for step in (*steps, size[0]) for card in ALL_CARDS
        )


def _put_sitter(picture: Image.Image, seat: int, sitter: Sitter, centre: Point) -> None:
    put(picture, tokens.disc(AVATAR_SIZE + 10, SEAT_COLOURS[seat]), centre)
    if sitter.avatar:
        corner = (round(centre[0] - AVATAR_SIZE / 2), round(centre[1] - AVATAR_SIZE / 2))
        picture.paste(sitter.avatar, corner, tokens.disc(AVATAR_SIZE, WHITE))
    else:
        put(picture, tokens.figure(computer=sitter.computer), centre)


def _put_cards(
    picture: Image.Image, row: Sequence[Card], left: Point, size: tuple[int, int], step: int
) -> None:
    for place, card in enumerate(row):
        showing = size[0] if place == len(row) - 1 else step
        put(picture, cards.face(card, *size, showing), (left[0] + place * step + size[0] / 2, left[1]))


@cache
def _halo() -> Image.Image:
    canvas = Canvas(128, 128)
    for radius, colour in ((63, GOLD + "38"), (58, GOLD + "80"), (54, GOLD), (47, INK)):
        canvas.disc((64, 64), radius, colour)
    return canvas.finished()


@cache
def _card_halo() -> Image.Image:
    canvas = Canvas(120, 166)
    canvas.tile((0, 0, 119, 163), 19, GOLD)
    return canvas.finished()


@cache
def _felt(*, with_middle: bool) -> Image.Image:
    light = Image.radial_gradient("L").resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC)
    cloth = ImageOps.colorize(light, "#23905c", "#0c4a2d")
    # Twice the size, not a Canvas's four times: the process would never give that much memory back.
    rim = Image.new("RGBA", (2 * WIDTH, 2 * HEIGHT), "#33200f")
    draw = ImageDraw.Draw(rim)
    for inset, colour in (
        (6, "#7a4d26"),
        (12, "#94612f"),
        (22, "#24150a"),
        (26, "#00000038"),
        (34, "#00000000"),
    ):
        draw.rounded_rectangle((inset, inset, 2 * WIDTH - inset, 2 * HEIGHT - inset), 96 - inset, colour)
    if with_middle:
        draw.rounded_rectangle((290, 308, 1150, 652), 60, "#00000026", "#ffffff30", 4)
    put(cloth, rim.reduce(2), _MIDDLE)
    return cloth


def _jpeg(picture: Image.Image) -> bytes:
    for quality in (78, 64):  # Only a result full of cards needs the second.
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=quality)
        if file.tell() <= _LARGEST_FILE:
            break
    return file.getvalue()
