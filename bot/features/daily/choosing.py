"""Finding a deal that can be won, and that takes thought. It is a job for a JobQueue."""

import hashlib
from dataclasses import replace
from itertools import count

from bot.storage.records import Cause, DealRecord, MoveRecord
from bot.tables.games.bigtwo import BIG_TWO, decode_rules
from engine import GameController
from engine.cards import card_codes


def choose(secret: bytes, rules: str) -> DealRecord:
    """A deal as four experts play it. The first seat wins, and would lose with `easy` in it."""
    for attempt in count():
        seed = hashlib.sha256(secret + attempt.to_bytes(4)).digest()
        dealt = GameController.deal(decode_rules(rules), seed=seed)
        deal = DealRecord(BIG_TWO.name, rules, seed, tuple(map(card_codes, dealt.dealt)), opener=dealt.opener)
        played = _played(deal, "expert")
        # Turning the table takes a quarter of the time that shuffling until the first seat wins would.
        line = played.seen_from([result.won for result in played.results].index(True))
        if not _played(line.until(0), "easy").results[0].won:
            break
    return line


def _played(deal: DealRecord, first_seats_level: str) -> DealRecord:
    """By the very computers that sit at a table, so that its stand-in loses too."""
    position, moves = BIG_TWO.replay(deal), []
    while not position.outcome:
        [seat] = position.seats_to_act
        move = position.computer_move(seat, "expert" if seat else first_seats_level)
        position = position.after(seat, move)
        moves.append(MoveRecord(seat, move, Cause.COMPUTER))
    return replace(deal, moves=tuple(moves), results=position.outcome)
