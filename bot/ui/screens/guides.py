"""The pages of the help and of the rules."""

from collections.abc import Mapping
from typing import NamedTuple

from discord import ButtonStyle

from bot.locales import _
from bot.render.guide import admin_commands_text, first_steps_text, other_commands_text, table_commands_text
from bot.tables.games import MAIN_GAME
from bot.ui.controls import Action, Control
from bot.ui.games import SCREENS
from bot.ui.mentions import with_tappable_commands
from bot.ui.screens.parts import Component, Part, Screen, box, button, my_hand_button, row, screen

FIRST_STEPS = "first"
HELP_PAGES = {
    FIRST_STEPS: first_steps_text,
    "table": table_commands_text,
    "more": other_commands_text,
    "admins": admin_commands_text,
}


class Reader(NamedTuple):
    """Two tables' ids, each 0 for none."""

    reading_about: int = 0
    seated_at: int = 0

    def way_back(self) -> list[Component]:
        return [my_hand_button(self.seated_at)] if self.seated_at else []


def help_screen(page: str, reader: Reader, command_ids: Mapping[str, int]) -> Screen:
    labels = {FIRST_STEPS: _("Back"), "table": _("At the table"), "more": _("More")}
    if page in ("table", "more"):
        labels["admins"] = _("Admins")
    others = [
        button(label, Control(Action.HELP, reader.reading_about, name))
        for name, label in labels.items()
        if name != page
    ]
    rules = button(_("Rules"), Control(Action.RULES_PAGE, reader.reading_about))
    text = with_tappable_commands(HELP_PAGES[page](), command_ids)
    learn = _learn_button(ButtonStyle.success)
    return screen(box(text, row(*others), row(learn, rules, *reader.way_back())))


def rules_screen(game_name: str, rules: str, seats: int, page: int, reader: Reader) -> Screen:
    """`page` counts from 0. One that is out of range gives the nearest."""
    game = SCREENS[game_name]
    pages = game.guide.rules_pages(rules, seats)
    page = max(0, min(page, len(pages) - 1))
    caption = " · ".join(dict.fromkeys([game.title(), game.rules_name(rules)]))

    def turn_to(number: int, label: str, style: ButtonStyle = ButtonStyle.secondary) -> Component:
        control = Control(Action.RULES_PAGE, reader.reading_about, game_name, page=number)
        return button(label, control, style, disabled=not 0 <= number < len(pages))

    parts: list[Part] = [pages[page]]
    if len(pages) > 1:
        parts += [
            f"-# {caption} · {page + 1}/{len(pages)}",
            row(turn_to(page - 1, _("Previous")), turn_to(page + 1, _("Next"), ButtonStyle.success)),
        ]
    else:
        parts.append(f"-# {caption}")
    learn = [_learn_button(ButtonStyle.primary)] if game_name == MAIN_GAME.name else []
    if page == 0 and (others := [*learn, *_other_games(game.title(), reader)]):
        parts.insert(2, row(*others))  # Above the rest, which then stay put as the pages turn.
    help_button = button(_("Help"), Control(Action.HELP, reader.reading_about, FIRST_STEPS))
    return screen(box(*parts, row(help_button, *reader.way_back())))


def _learn_button(style: ButtonStyle) -> Component:
    return button(_("Learn"), Control(Action.LEARN), style)


def _other_games(title: str, reader: Reader) -> list[Component]:
    """Forms of one game share a title, and get one button."""
    names: dict[str, str] = {}
    for name, game in SCREENS.items():
        names.setdefault(game.title(), name)
    return [
        button(
            _("Rules of {game}").format(game=other), Control(Action.RULES_PAGE, reader.reading_about, name)
        )
        for other, name in names.items()
        if other != title
    ]
