"""`bigtwo play`: a deal against three computers, with typed cards."""

from rich.console import Console
from rich.text import Text

from bot.locales import _
from bot.render.hand import hand_text, instruction
from bot.render.names import computer_name
from bot.render.plain import plain_text
from bot.render.refusals import ambiguity_text, refusal_text
from bot.render.table import Score, last_card_text, move_text, result_text
from bot.render.typed import Ambiguous, read_move
from bot.render.words import cards_text
from engine import GameController, Refusal, Rules, strategy

_SEAT = 0
_SUIT_COLOURS = {"♦": "bright_blue", "♣": "green", "♥": "bright_red", "♠": "default"}


def play_in_terminal(level: str, seed: int | None) -> None:
    game = GameController.deal(Rules.preset("classic"), seed=seed)
    computer = strategy(level, seed)
    names = [_("Player"), *map(computer_name, range(3))]
    console = Console(soft_wrap=True)
    _show(console, _("Type cards such as 3d 3s or 10h (d ♦, c ♣, h ♥, s ♠), or pass, or quit."))

    while not game.finished:
        seat = game.turn
        if seat != _SEAT:
            game.apply(seat, computer.choose(game.view(seat)))
        elif not _take_turn(game, names, console):
            return
        move = game.history[-1]
        _show(console, move_text(move, names))
        if move.play and len(game.players[seat].hand) == 1:
            _show(console, last_card_text(names[seat]))

    scores = [
        Score(name, tuple(p.hand), p.penalty, None) for name, p in zip(names, game.players, strict=True)
    ]
    _show(console, "\n" + result_text(scores, game.history[-1], game.rules))


def _take_turn(game: GameController, names: list[str], console: Console) -> bool:
    """False if the person quits."""
    view = game.view(_SEAT)
    counts = " · ".join(f"{name}: {count}" for name, count in zip(names[1:], view.counts[1:], strict=True))
    lines = ["", _("Cards left: {counts}").format(counts=counts)]
    if view.to_beat:
        lines.append(_("To beat: **{cards}**").format(cards=cards_text(view.to_beat.cards)))
    lines += [hand_text(view.hand), instruction(view)]
    _show(console, "\n".join(lines))
    while True:
        try:
            typed = input("> ").strip()
        except EOFError:
            return False
        if typed.lower() in ("quit", "exit"):
            return False
        try:
            game.apply(_SEAT, read_move(typed, view))
        except Ambiguous as ambiguous:
            _show(console, ambiguity_text(ambiguous.readings))
        except Refusal as refusal:
            _show(console, refusal_text(refusal, view))
        else:
            return True


def _show(console: Console, markdown: str) -> None:
    text = Text(plain_text(markdown))
    for suit, colour in _SUIT_COLOURS.items():
        text.highlight_regex(rf"(10|[2-9JQKA]){suit}", f"bold {colour}")
    console.print(text)
