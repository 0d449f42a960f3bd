"""A duel's table."""

from collections.abc import Sequence
from functools import cache

from PIL import Image

from bot.render.pictures import cards, tokens
from bot.render.pictures.canvas import Canvas, put
from bot.render.pictures.felt import LARGE_CARD, MIDDLE, WIDTH, felt, halo, jpeg, put_sitter
from bot.render.pictures.tokens import GOLD, INK, Sitter
from engine.duel import DuelView


def duel_picture(view: DuelView, sitters: Sequence[Sitter]) -> bytes:
    """Left against right: the last two cards, each score, a card back for a choice made, and the pile."""
    picture = felt(with_middle=True).copy()
    for seat, (sitter, x) in enumerate(zip(sitters, (82, WIDTH - 82), strict=True)):
        if view.counts[seat] and not view.chosen[seat]:
            put(picture, halo(), (x, MIDDLE[1]))
        put_sitter(picture, seat, sitter, (x, MIDDLE[1]))
        put(picture, tokens.badge(str(view.scores[seat]), 104, INK), (x + (8, -8)[seat], 382))
        if view.chosen[seat]:
            put(picture, cards.fan(1), (x, 124))
        if not view.counts[seat] and view.scores[seat] >= view.scores[1 - seat]:
            put(picture, tokens.crown(), (x, 146))
        if view.shown:
            card_at = (MIDDLE[0] + (-76, 76)[seat], MIDDLE[1])
            if view.taker == seat:
                put(picture, card_halo(), card_at)
            put(picture, cards.face(view.shown[-1][seat], *LARGE_CARD, LARGE_CARD[0]), card_at)
    if view.pile:
        put(picture, cards.fan(3), (MIDDLE[0], 80))
        put(picture, tokens.badge(str(view.pile), 54, INK), (MIDDLE[0], 104))
    return jpeg(picture)


@cache
def card_halo() -> Image.Image:
    canvas = Canvas(120, 166)
    canvas.tile((0, 0, 119, 163), 19, GOLD)
    return canvas.finished()
