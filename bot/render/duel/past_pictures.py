"""A moment in a finished duel."""

from collections.abc import Sequence

from bot.render.duel.pictures import card_halo
from bot.render.pictures import cards, tokens
from bot.render.pictures.canvas import put
from bot.render.pictures.felt import HEIGHT, LARGE_CARD, MIDDLE, felt, jpeg, put_cards, put_sitter
from bot.render.pictures.tokens import INK, Sitter
from engine import Card
from engine.duel import DuelView

_CARD = (76, 110)


def replay_picture(view: DuelView, hands: Sequence[Sequence[Card]], sitters: Sequence[Sitter]) -> bytes:
    """A row for each seat, with its hand and score. Between them are the last two cards."""
    picture = felt(with_middle=True).copy()
    for seat, y in enumerate((86, HEIGHT - 86)):
        put_sitter(picture, seat, sitters[seat], (90, y))
        put_cards(picture, hands[seat], (MIDDLE[0] - 120, y), _CARD, _CARD[0] + 6)
        put(picture, tokens.badge(str(view.scores[seat]), 104, INK), (624, y))
        if not hands[seat] and view.scores[seat] >= view.scores[1 - seat]:
            put(picture, tokens.crown(), (MIDDLE[0], y))
        if view.shown:
            side = (-1, 1)[seat]
            put_sitter(picture, seat, sitters[seat], (MIDDLE[0] + side * 200, MIDDLE[1]))
            card_at = (MIDDLE[0] + side * 76, MIDDLE[1])
            if view.taker == seat:
                put(picture, card_halo(), card_at)
            put(picture, cards.face(view.shown[-1][seat], *LARGE_CARD, LARGE_CARD[0]), card_at)
    return jpeg(picture)
