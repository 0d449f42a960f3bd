"""A moment in a finished deal of Big Two: as a replay shows it, and as one player saw it."""

from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw

from bot.render.bigtwo.pictures import put_play, put_seat
from bot.render.pictures import cards, tokens
from bot.render.pictures.canvas import put
from bot.render.pictures.felt import LARGE_CARD, MIDDLE, WIDTH, felt, jpeg, put_cards
from bot.render.pictures.tokens import INK, RED, Sitter
from engine import Card, View
from engine.bigtwo.rules import HAND_SIZE

_CARD, _STEP, _SHORT_CARD = (60, 92), 42, (60, 64)
_FACE_X, _HAND_X = 74, 132
_REPLAY_HEIGHT, _PLAY_Y, _HANDS_TOP, _HANDS_HEIGHT = 576, 80, 140, 416


def replay_picture(view: View, hands: Sequence[Sequence[Card]], sitters: Sequence[Sitter]) -> bytes:
    """The play to beat, over a row for each seat."""
    picture = _tall_felt().copy()
    put_play(picture, view, (MIDDLE[0], _PLAY_Y), _CARD, _CARD[0] + 4)
    for seat, hand in enumerate(hands):
        y = _HANDS_TOP + (seat + 0.5) * _HANDS_HEIGHT / len(hands)
        put_seat(picture, view, seat, sitters[seat], (_FACE_X, y))
        _put_hand(picture, hand, y)
        if not hand:
            place = view.out.index(seat) + 1
            put(picture, tokens.medal(place) if place > 1 else tokens.crown(), (_HAND_X + 50, y))
    return jpeg(picture)


def review_picture(view: View, sitters: Sequence[Sitter]) -> bytes:
    """The others' counts, the play to beat, and the hand of the seat that is to move."""
    picture = felt(with_middle=True).copy()
    others = [seat for seat in range(len(sitters)) if seat != view.turn]
    for place, seat in enumerate(others):
        x, count = MIDDLE[0] + (place - (len(others) - 1) / 2) * 222, view.counts[seat]
        put_seat(picture, view, seat, sitters[seat], (x - 56, 82))
        if not count:
            put(picture, tokens.medal(view.out.index(seat) + 1), (x + 50, 82))
            continue
        put(picture, cards.fan(count), (x + 50, 78))
        put(picture, tokens.badge(str(count), 54, RED if count == 1 else INK), (x + 50, 104))
    put_play(picture, view, MIDDLE, LARGE_CARD, 78)
    put_seat(picture, view, view.turn, sitters[view.turn], (_FACE_X, 396))
    _put_hand(picture, view.hand, 396)
    return jpeg(picture)


def _put_hand(picture: Image.Image, hand: Sequence[Card], y: float) -> None:
    if len(hand) <= HAND_SIZE:
        put_cards(picture, hand, (_HAND_X, y), _CARD, _STEP)
    else:  # Only at a table of three, which leaves room for two rows.
        put_cards(picture, hand[:9], (_HAND_X, y - 33), _SHORT_CARD, _SHORT_CARD[0])
        put_cards(picture, hand[9:], (_HAND_X, y + 33), _SHORT_CARD, _SHORT_CARD[0])


@cache
def _tall_felt() -> Image.Image:
    cloth = felt(with_middle=False).resize((WIDTH, _REPLAY_HEIGHT))
    plate = (MIDDLE[0] - 180, _PLAY_Y - 57, MIDDLE[0] + 180, _PLAY_Y + 57)
    ImageDraw.Draw(cloth, "RGBA").rounded_rectangle(plate, 24, "#00000040", "#ffffff30", 2)
    return cloth
