"""Big Two's table and its result."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PIL import Image

from bot.render.pictures import cards, tokens
from bot.render.pictures.canvas import Point, put
from bot.render.pictures.felt import HEIGHT, LARGE_CARD, MIDDLE, felt, halo, jpeg, put_cards, put_sitter
from bot.render.pictures.tokens import AVATAR_SIZE, GOLD, INK, RED, Sitter
from engine import Card, View
from engine.bigtwo.rules import HAND_SIZE, LARGEST_HAND
from engine.cards import ALL_CARDS

_LARGE_STEP = 78
_SMALL_CARD, _LOOSE_STEP, _TIGHT_STEP = (60, 92), 50, 34
_TINY_CARD = (50, 53)
# Counter-clockwise from the bottom: where each seat's face goes, and where its cards.
_PLACES = (((290, 404), (420, 408)), ((640, 182), (636, 292)), ((290, 76), (420, 80)), ((80, 182), (84, 292)))
_SIDES = {2: (0, 2), 3: (0, 1, 3), 4: (0, 1, 2, 3)}


def table_picture(view: View, sitters: Sequence[Sitter]) -> bytes:
    picture, places = felt(with_middle=True).copy(), [_PLACES[side] for side in _SIDES[len(sitters)]]
    for seat, (sitter, (face_at, fan_at)) in enumerate(zip(sitters, places, strict=True)):
        count = view.counts[seat]
        put_seat(picture, view, seat, sitter, face_at)
        if not count:
            put(picture, tokens.medal(view.out.index(seat) + 1), fan_at)
            continue
        put(picture, cards.fan(count), fan_at)
        badge = tokens.badge("1!", 66, RED) if count == 1 else tokens.badge(str(count), 54, INK)
        put(picture, badge, (fan_at[0] + (34 if count == 1 else 0), fan_at[1] + 24))
    put_play(picture, view, MIDDLE, LARGE_CARD, _LARGE_STEP)
    return jpeg(picture)


def result_picture(
    sitters: Sequence[Sitter],
    hands: Sequence[Sequence[Card]],
    penalties: Sequence[int],
    winning: Sequence[Card] = (),
) -> bytes:
    """A row a seat, best first, with the cards that it was left with. The winner's has their last play."""
    picture = felt(with_middle=False).copy()
    for row, seat in enumerate(sorted(range(len(sitters)), key=penalties.__getitem__)):
        y = HEIGHT / 2 + (row - (len(sitters) - 1) / 2) * (109 if len(sitters) == 4 else 140)
        if row == 0:
            put(picture, tokens.disc(AVATAR_SIZE + 22, GOLD), (74, y))
            put(picture, tokens.crown(), (182, y))
            put_cards(picture, winning, (240, y), _SMALL_CARD, _LOOSE_STEP)
        elif not hands[seat]:
            put(picture, tokens.medal(row + 1), (182, y))
        put_sitter(picture, seat, sitters[seat], (74, y))
        step = _LOOSE_STEP if len(hands[seat]) <= 9 else _TIGHT_STEP
        if len(hands[seat]) <= HAND_SIZE:
            put_cards(picture, hands[seat], (132, y), _SMALL_CARD, step)
        else:  # Only at a table of three, which leaves room for two smaller rows.
            put_cards(picture, hands[seat][:9], (132, y - 27), _TINY_CARD, _TINY_CARD[0])
            put_cards(picture, hands[seat][9:], (132, y + 27), _TINY_CARD, _TINY_CARD[0])
        put(picture, tokens.badge(str(penalties[seat]), 78, INK), (654, y))
    return jpeg(picture)


def put_seat(picture: Image.Image, view: View, seat: int, sitter: Sitter, centre: Point) -> None:
    if seat == view.turn:
        put(picture, halo(), centre)
    put_sitter(picture, seat, sitter, centre)
    if seat in view.passed:
        put(picture, tokens.pass_mark(), centre)


def put_play(picture: Image.Image, view: View, centre: Point, size: tuple[int, int], step: int) -> None:
    if view.to_beat:
        left = centre[0] - ((len(view.to_beat) - 1) * step + size[0]) / 2
        put_cards(picture, view.to_beat.cards, (left, centre[1]), size, step)


def preparations() -> Iterator[Callable[[], object]]:
    """Small jobs that draw the slow parts ahead of need. Otherwise the first pictures take longer."""
    yield from (partial(felt, with_middle=with_middle) for with_middle in (True, False))
    yield from (halo, tokens.crown, tokens.pass_mark)
    sitters = [Sitter(computer=seat > 1) for seat in range(4)]
    yield partial(result_picture, sitters, [(), (), (), ALL_CARDS[:1]], [0, 1, 2, 3])
    yield from (partial(cards.fan, count) for count in range(1, LARGEST_HAND + 1))
    yield from (partial(tokens.badge, str(count), 54, INK) for count in range(2, HAND_SIZE + 1))
    overlaps = {LARGE_CARD: [_LARGE_STEP], _SMALL_CARD: [_LOOSE_STEP, _TIGHT_STEP], _TINY_CARD: []}
    for size, steps in overlaps.items():
        for showing in (*steps, size[0]):
            yield from (partial(cards.face, card, *size, showing) for card in ALL_CARDS)
