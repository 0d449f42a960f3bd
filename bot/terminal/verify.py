"""`bigtwo verify`: redoing a deal from its seed."""

import re

from bot.errors import HostError
from bot.locales import _
from bot.render.duel.words import deck_lines
from bot.render.words import cards_text
from bot.terminal.console import show
from engine import GameController, Rules
from engine.duel import Duel
from engine.shuffle import seed_hash


def show_hash(seed: bytes) -> None:
    show(_("Seed's hash: {hash}").format(hash=seed_hash(seed)))


def show_seed(seed: bytes) -> None:
    show(_("Seed: {seed}").format(seed=seed.hex()))


def verify(typed: str, rules: Rules, seats: int, *, duel: bool) -> None:
    digits = re.sub(r"^.*[:：]|^0x|[\s`]", "", typed.strip())  # People copy the label too.
    if not re.fullmatch(r"[0-9a-fA-F]{64}", digits):
        raise HostError(
            'A seed is 64 digits and letters from a to f. Copy what follows "Seed:" in the result\'s Details.'
        )
    seed = bytes.fromhex(digits)
    show_hash(seed)
    game = GameController.deal(rules, seats, seed)
    hands = Duel.deal(seed).hands if duel else [game.view(seat).hand for seat in range(seats)]
    for number, hand in enumerate(hands, start=1):
        show(_("Seat {number}: {cards}").format(number=number, cards=cards_text(hand)))
    if duel:
        show(*deck_lines(Duel.deal(seed)))
