"""The host's options, and what each choice is called."""

from collections.abc import Callable, Mapping
from typing import Any

from discord import ButtonStyle

from bot.locales import _, ngettext
from bot.render.words import duration, level_name
from bot.storage.records import Phase
from bot.tables.options import GOAL, LEVEL, LONGEST_TURN, ROTATE, SIZE, TURN, Option, code_of
from bot.tables.steps import choosing
from bot.tables.steps.dealing import upcoming
from bot.tables.table import Table
from bot.ui.controls import Action, Control
from bot.ui.games import screens_of
from bot.ui.screens.match import goal_name
from bot.ui.screens.parts import Component, Part, button, details_button, menu, row
from bot.ui.screens.switches import switch_parts

_LABELS: dict[Option[Any], Callable[[Any], str]] = {
    SIZE: lambda size: ngettext("{count} seat", "{count} seats", size),
    LEVEL: lambda level: _("Computers: {level}").format(level=level_name(level)),
    GOAL: goal_name,
    TURN: lambda seconds: _("Turn clock: {time}").format(time=duration(seconds)),
    ROTATE: lambda on: _("If full: biggest loser gives way") if on else _("If full: newcomers wait"),
}


def options_parts(table: Table, server_rules: str, switch: str | None) -> list[Part]:
    if switch and switch in table.game.switches and choosing.rules_are_open(table):
        return switch_parts(upcoming(table), server_rules, switch)
    next_deal, labels = upcoming(table), _labels(table)
    menus = [
        menu(
            Control(Action.OPTION, table.id, option.name),
            {code: labels[option](choice) for code, choice in _choices(table, option).items()},
            code_of(option.of(next_deal)),
        )
        for option in choosing.open_options(table)
    ]
    done = button(_("Done"), Control(Action.HAND, table.id), ButtonStyle.success)
    buttons = [done, details_button(table.id)]
    if choosing.rules_are_open(table):
        menus.insert(0, _rules_menu(next_deal, server_rules))
        if first := next(iter(table.game.switches), None):
            buttons.insert(1, button(_("House rules"), Control(Action.SWITCHES, table.id, first)))
    title = _("Options") if table.phase is Phase.LOBBY else _("Options for the next deal")
    return [f"### {title}", *menus, row(*buttons)]


def chosen_options(table: Table) -> list[str]:
    return [_labels(table)[option](option.of(table)) for option in table.game.options]


def _choices(table: Table, option: Option[Any]) -> dict[str, Any]:
    choices = option.offered(upcoming(table))
    if option is TURN:
        return {code: seconds for code, seconds in choices.items() if seconds <= LONGEST_TURN.of(table)}
    return choices


def _labels(table: Table) -> Mapping[Option[Any], Callable[[Any], str]]:
    return {**_LABELS, **screens_of(table).option_labels()}


def _rules_menu(table: Table, server_rules: str) -> Component:
    name, game = screens_of(table).rules_name, table.game
    rules_by_code = {choosing.SERVERS_RULES: server_rules, **game.presets}
    labels = {code: _("Rules: {preset}").format(preset=name(rules)) for code, rules in game.presets.items()}
    own = _("Rules: this server's ({preset})").format(preset=name(server_rules))
    chosen = next(
        (code for code, rules in rules_by_code.items() if game.same_rules(rules, table.rules)), None
    )
    return menu(
        Control(Action.OPTION, table.id, choosing.RULES),
        {choosing.SERVERS_RULES: own, **labels},
        chosen,
        placeholder=_("Rules: {preset}").format(preset=name(table.rules)),
    )
