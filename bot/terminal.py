"""`bigtwo play` and `bigtwo verify`: the games in a terminal, and redoing a deal from its seed."""

import re
from collections.abc import Callable
from random import Random

from rich.console import Console
from rich.text import Text

from bot.errors import HostError
from bot.locales import _
from bot.render.bigtwo.hand import instruction
from bot.render.bigtwo.places import out_text
from bot.render.bigtwo.switches import differences_text
from bot.render.bigtwo.table import SeatScore, last_card_text, move_text, result_text
from bot.render.duel import words
from bot.render.names import computer_name
from bot.render.plain import plain_text
from bot.render.refusals import ambiguity_text, refusal_text
from bot.render.typed import Ambiguous, read_card, read_move
from bot.render.words import cards_text, hand_text
from engine import GameController, Refusal, Rules, View, strategy
from engine.duel import Duel, choose_card
from engine.shuffle import as_seed, seed_hash

_SUIT_COLOURS = {"♦": "bright_blue", "♣": "green", "♥": "bright_red", "♠": "default"}


def play_big_two(rules: Rules, seats: int, level: str, seed: int | None, *, auto: bool) -> None:
    secret = as_seed(seed)
    game, computer = GameController.deal(rules, seats, secret), strategy(level, seed)
    names = _seat_names(seats, auto=auto)
    _show(*differences_text(rules))
    _show_hash(secret)
    if not auto:
        _show(_("Type cards such as 3d 3s or 10h (d ♦, c ♣, h ♥, s ♠), or pass, or quit."))

    while not game.finished:
        seat = game.turn
        if auto or seat != 0:
            game.apply(seat, computer.choose(game.view(seat)))
        elif not _take_turn(game, names):
            return
        move = game.history[-1]
        _show(move_text(move, names))
        if move.play and len(game.players[seat].hand) == 1:
            _show(last_card_text(names[seat]))
        elif not (game.players[seat].hand or game.finished):
            _show(f"{names[seat]} · {out_text(game.view(), seat)}")

    scores = [SeatScore(names[seat], game.view(seat).hand, game.penalties[seat]) for seat in range(seats)]
    _show("", result_text(scores, game.view()))
    _show_seed(secret)


def _take_turn(game: GameController, names: list[str]) -> bool:
    view = game.view(0)
    counts = " · ".join(f"{name}: {count}" for name, count in zip(names[1:], view.counts[1:], strict=True))
    _show("", _("Cards left: {counts}").format(counts=counts))
    if view.to_beat:
        _show(_("To beat: **{cards}**").format(cards=cards_text(view.to_beat.cards)))
    _show(hand_text(view.hand), instruction(view))
    return _ask(lambda typed: game.apply(0, read_move(typed, view)), view)


def play_duel(seed: int | None, *, laid_open: bool, auto: bool) -> None:
    secret, chance = as_seed(seed), Random(seed)
    duel, names = Duel.deal(secret), _seat_names(2, auto=auto)
    _show_hash(secret)
    if laid_open:
        _show(*words.deck_lines(duel))

    while not duel.finished:
        _show("", words.progress_text(duel.view()), words.cards_left_text(duel.view()))
        for seat in (0, 1) if auto else (1,):
            duel.choose(seat, choose_card(duel.view(seat), chance.getrandbits(64)))
        if not auto:
            _show(words.hands_text(names, duel.hands, duel.scores) if laid_open else hand_text(duel.hands[0]))
            if not _ask(lambda typed: duel.choose(0, read_card(typed, duel.hands[0]))):
                return
        if laid_open:
            _show(*words.trick_lines(duel, len(duel.tricks), names)[1:])
        else:
            scores = " · ".join(f"{name} {score}" for name, score in zip(names, duel.scores, strict=True))
            _show(words.trick_lines(duel, len(duel.tricks), names)[2], scores)

    ending = [words.verdict_text(duel.view(), names), *words.seat_lines(duel.view(), names)]
    _show("", *(ending if laid_open else [words.record_text(duel, names)]))
    _show_seed(secret)


def verify(typed: str, rules: Rules, seats: int, *, duel: bool) -> None:
    digits = re.sub(r"^.*[:：]|^0x|[\s`]", "", typed.strip())  # People copy the label too.
    if not re.fullmatch(r"[0-9a-fA-F]{64}", digits):
        advice = 'Copy what follows "Seed:" in the result\'s Details.'
        raise HostError(f"A seed is 64 digits and letters from a to f. {advice}")
    seed = bytes.fromhex(digits)
    _show_hash(seed)
    game = GameController.deal(rules, seats, seed)
    hands = Duel.deal(seed).hands if duel else [game.view(seat).hand for seat in range(seats)]
    for number, hand in enumerate(hands, start=1):
        _show(_("Seat {number}: {cards}").format(number=number, cards=cards_text(hand)))
    if duel:
        _show(*words.deck_lines(Duel.deal(seed)))


def _show(*lines: str) -> None:
    text = Text(plain_text("\n".join(lines)))
    for suit, colour in _SUIT_COLOURS.items():
        text.highlight_regex(rf"(10|[2-9JQKA]){suit}", f"bold {colour}")
    Console(soft_wrap=True).print(text)


def _seat_names(seats: int, *, auto: bool) -> list[str]:
    """The person, if there is one, has seat 0."""
    return [*([] if auto else [_("Player")]), *map(computer_name, range(seats))][:seats]


def _ask(make_move: Callable[[str], None], view: View | None = None) -> bool:
    """False if the person quits."""
    while True:
        try:
            typed = input("> ").strip()
        except EOFError:
            return False
        if typed.lower() in ("quit", "exit"):
            return False
        try:
            make_move(typed)
        except Ambiguous as ambiguous:
            _show(ambiguity_text(ambiguous.readings))
        except Refusal as refusal:
            _show(refusal_text(refusal, view))
        else:
            return True


def _show_hash(seed: bytes) -> None:
    _show(_("Seed's hash: {hash}").format(hash=seed_hash(seed)))


def _show_seed(seed: bytes) -> None:
    _show(_("Seed: {seed}").format(seed=seed.hex()))
