"""A scripted player, who knows only what their panel shows."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from bot.render.words import AS_TEXT
from bot.ui.actions.playing import PassTurn, PlayMove
from bot.ui.controls import Control
from bot.ui.games.bigtwo.buttons import NO_PLAY, PickPlay
from engine import Card, Play, Suit
from engine.bigtwo.listing import plays_in
from engine.bigtwo.rules import CLASSIC
from engine.cards import parse_cards

Component = dict[str, Any]

_CARD = re.compile(r"(?:10|[2-9JQKA])[♦♣♥♠]")
_SUIT_EMOJI = re.compile(r"<:(diamonds|clubs|hearts|spades):\d+>")
_BUTTON, _TEXT = 2, 10


class NextTap(NamedTuple):
    custom_id: str
    choice: str | None = None  # From a menu.


def flatten(components: Sequence[Component]) -> Iterator[Component]:
    for component in components:
        yield component
        yield from flatten(component.get("components", []))


def text_of(components: Sequence[Component]) -> str:
    return with_plain_suits("\n".join(c["content"] for c in flatten(components) if c["type"] == _TEXT))


def with_plain_suits(text: str) -> str:
    return _SUIT_EMOJI.sub(lambda emoji: str(Suit[emoji[1].upper()]), text).replace(AS_TEXT, "")


def buttons_of(components: Sequence[Component]) -> dict[str, Component]:
    """By label. A card's is its rank and suit, whether the suit is text or an emoji."""
    return {_label(c): c for c in flatten(components) if c["type"] == _BUTTON}


def _label(button: Component) -> str:
    suit = str(Suit[button["emoji"]["name"].upper()]) if button.get("emoji") else ""
    return str(button["label"]).replace(AS_TEXT, "") + suit


def cards_in(text: str) -> list[Card]:
    return [Card.parse(card) for card in _CARD.findall(with_plain_suits(text))]


def hand_of(panel: Sequence[Component]) -> list[Card]:
    return [Card.parse(label) for label in buttons_of(panel) if _CARD.fullmatch(label)]


def button_id(components: Sequence[Component], label: str) -> str:
    """Of the button with this label, or else the one whose label starts with it."""
    buttons = buttons_of(components)
    match = label if label in buttons else next((name for name in buttons if name.startswith(label)), label)
    return str(buttons[match]["custom_id"])


def taps_for_turn(panel: Sequence[Component], longest_lead: int = 5) -> list[str]:
    """The labels to tap for a simple legal move. Empty if it isn't this player's turn."""
    text = text_of(panel)
    if not re.search("Your turn|Hurry!", text):
        return []
    hand = hand_of(panel)
    plays = plays_in(hand, CLASSIC)
    if to_beat := cards_in("".join(re.findall(r"^## .*", text, re.MULTILINE))):
        target = Play(to_beat)
        play = next((play for play in plays if play.beats(target)), None)
    else:
        play = max((play for play in plays if min(hand) in play.cards and len(play) <= longest_lead), key=len)
    if play is None:
        return ["Pass"]
    clear = ["Clear"] if "Play" not in buttons_of(panel) else []
    return [*clear, *map(str, play.cards), "Play"]


def id_of(components: Sequence[Component], kind: type[Control]) -> str | None:
    """Of the first such control that can be tapped."""
    ids = (each.get("custom_id", "") for each in flatten(components) if not each.get("disabled"))
    return next((each for each in ids if each.startswith(f"{kind.__name__}:")), None)


def next_tap(panel: Sequence[Component]) -> NextTap | None:
    """Toward the longest of the weakest plays in the menu. It reads no words, and knows no rules."""
    passing, menu, play = (id_of(panel, kind) for kind in (PassTurn, PickPlay, PlayMove))
    if not (passing and menu and play):
        return None
    options = next(each["options"] for each in flatten(panel) if each.get("custom_id") == menu)
    choice = max((option["value"] for option in options), key=len)
    if choice == NO_PLAY:
        return NextTap(passing)
    is_selected = set(parse_cards(play.rpartition(":")[2])) == set(parse_cards(choice))
    return NextTap(play) if is_selected else NextTap(menu, choice)
