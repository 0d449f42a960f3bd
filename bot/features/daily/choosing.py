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
        line = _with_winner_first(_played(deal, "expert"))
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


def _with_winner_first(deal: DealRecord) -> DealRecord:
    """Turning the table takes a quarter of the time that shuffling until the first seat wins would."""
    winner, seats = [result.won for result in deal.results].index(True), len(deal.hands)
    moves = tuple(move._replace(seat=(move.seat - winner) % seats) for move in deal.moves)
    return replace(
        deal,
        hands=deal.hands[winner:] + deal.hands[:winner],
        opener=moves[0].seat,
        moves=moves,
        results=deal.results[winner:] + deal.results[:winner],
    )
