"""Where puzzles come from: a person's own missed wins, and deals that computers play. Both take a thread."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bot.features.puzzle.store import LONGEST
from bot.storage.archive import FinishedDeal
from bot.storage.records import Cause, DealRecord, MoveRecord
from bot.tables.games.bigtwo import BIG_TWO, decode_move, decode_rules, encode_move
from engine.cards import Card, card_codes
from engine.puzzles import Puzzle, prove, puzzle_from_a_deal

_MOST_DEALS = 500  # A second or so. One in two hundred has a puzzle of five plays.
_SHARE_OF_THE_COMMON = 0.08


class Setup(NamedTuple):
    deal: DealRecord  # With the solver in the first seat, to move.
    plays: int


def first_missed_win(deals: Sequence[FinishedDeal], user_id: int, since: float) -> tuple[Setup, float] | None:
    """With when its deal ended. One that they missed again, in a retry, doesn't come twice."""
    theirs = [(each, seat) for each in deals if (seat := each.seat_of(user_id)) is not None]
    for number, (finished, seat) in enumerate(theirs):
        if finished.finished_at > since and (missed := _missed_win(finished.deal, seat)):
            hand = finished.deal.hands[seat]
            earlier = (_missed_win(e.deal, s) for e, s in theirs[:number] if e.deal.hands[s] == hand)
            if _cards_left(missed) not in map(_cards_left, filter(None, earlier)):
                return missed, finished.finished_at
    return None


def _cards_left(setup: Setup) -> tuple[Card, ...]:
    return tuple(BIG_TWO.replay(setup.deal).view(0).hand)


def _missed_win(deal: DealRecord, seat: int) -> Setup | None:
    position = BIG_TWO.replay(deal.until(0))
    for number, move in enumerate(deal.moves):
        if move.seat == seat and move.was_picked:
            view = position.view(seat)
            proof = prove(view)
            if proof and proof.plays > 1 and decode_move(move.move, view.rules) not in proof.sure_moves:
                return Setup(deal.until(number).seen_from(seat), proof.plays)
        position = position.after(move.seat, move.move)
    return None


def fresh_setups(rules: str, plays: int, seed: int) -> list[Setup]:
    """All that turn up on the way to one of that length. If that takes too long, the others will do."""
    chance, found = Random(seed), list[Setup]()
    for _ in range(_MOST_DEALS):
        if (puzzle := puzzle_from_a_deal(decode_rules(rules), chance)) and _is_kept(puzzle, chance):
            found.append(_as_setup(puzzle, rules))
            if min(puzzle.plays, LONGEST) == plays:
                break
    return found


def _is_kept(puzzle: Puzzle, chance: Random) -> bool:
    """Nearly all are about someone's last card, so most of those go. Long ones are too rare for that."""
    is_common = puzzle.plays < LONGEST - 1 and 1 in puzzle.game.view().counts
    return not is_common or chance.random() < _SHARE_OF_THE_COMMON


def _as_setup(puzzle: Puzzle, rules: str) -> Setup:
    game = puzzle.game
    assert game.seed
    moves = tuple(MoveRecord(seat, encode_move(play), Cause.COMPUTER) for seat, play in game.history)
    hands = tuple(map(card_codes, game.dealt))
    deal = DealRecord(BIG_TWO.name, rules, game.seed, hands, opener=game.opener, moves=moves)
    return Setup(deal.seen_from(game.turn), puzzle.plays)
