"""`bigtwo play`: a deal against computers, with typed cards."""

from bot.locales import _
from bot.render.bigtwo.hand import instruction
from bot.render.bigtwo.places import out_text
from bot.render.bigtwo.switches import differences_text
from bot.render.bigtwo.table import SeatScore, last_card_text, move_text, result_text
from bot.render.typed import read_move
from bot.render.words import cards_text, hand_text
from bot.terminal.console import ask, seat_names, show
from bot.terminal.verify import show_hash, show_seed
from engine import GameController, Rules, strategy
from engine.shuffle import as_seed


def play_big_two(rules: Rules, seats: int, level: str, seed: int | None, *, auto: bool) -> None:
    secret = as_seed(seed)
    game, computer = GameController.deal(rules, seats, secret), strategy(level, seed)
    names = seat_names(seats, auto=auto)
    show(*differences_text(rules))
    show_hash(secret)
    if not auto:
        show(_("Type cards such as 3d 3s or 10h (d ♦, c ♣, h ♥, s ♠), or pass, or quit."))

    while not game.finished:
        seat = game.turn
        if auto or seat != 0:
            game.apply(seat, computer.choose(game.view(seat)))
        elif not _take_turn(game, names):
            return
        move = game.history[-1]
        show(move_text(move, names))
        if move.play and len(game.players[seat].hand) == 1:
            show(last_card_text(names[seat]))
        elif not (game.players[seat].hand or game.finished):
            show(f"{names[seat]} · {out_text(game.view(), seat)}")

    scores = [SeatScore(names[seat], game.view(seat).hand, game.penalties[seat]) for seat in range(seats)]
    show("", result_text(scores, game.view()))
    show_seed(secret)


def _take_turn(game: GameController, names: list[str]) -> bool:
    view = game.view(0)
    counts = " · ".join(f"{name}: {count}" for name, count in zip(names[1:], view.counts[1:], strict=True))
    show("", _("Cards left: {counts}").format(counts=counts))
    if view.to_beat:
        show(_("To beat: **{cards}**").format(cards=cards_text(view.to_beat.cards)))
    show(hand_text(view.hand), instruction(view))
    return ask(lambda typed: game.apply(0, read_move(typed, view)), view)
