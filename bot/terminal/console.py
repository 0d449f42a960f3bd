"""Showing text in the suits' colours, and asking for a move until one is accepted."""

from collections.abc import Callable

from rich.console import Console
from rich.text import Text

from bot.locales import _
from bot.render.names import computer_name
from bot.render.plain import plain_text
from bot.render.refusals import ambiguity_text, refusal_text
from bot.render.typed import Ambiguous
from engine import Refusal, View

_SUIT_COLOURS = {"♦": "bright_blue", "♣": "green", "♥": "bright_red", "♠": "default"}


def show(*lines: str) -> None:
    text = Text(plain_text("\n".join(lines)))
    for suit, colour in _SUIT_COLOURS.items():
        text.highlight_regex(rf"(10|[2-9JQKA]){suit}", f"bold {colour}")
    Console(soft_wrap=True).print(text)


def seat_names(seats: int, *, auto: bool) -> list[str]:
    """The person, if there is one, has seat 0."""
    return [*([] if auto else [_("Player")]), *map(computer_name, range(seats))][:seats]


def ask(make_move: Callable[[str], None], view: View | None = None) -> bool:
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
            show(ambiguity_text(ambiguous.readings))
        except Refusal as refusal:
            show(refusal_text(refusal, view))
        else:
            return True
