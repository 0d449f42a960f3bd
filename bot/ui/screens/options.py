"""The pages of the host's options and house rules."""

from typing import Any

from bot.locales import _
from bot.render.words import duration
from bot.storage.records import Phase
from bot.tables.options import LONGEST_TURN, TURN, Option, code_of
from bot.tables.steps import choosing
from bot.tables.steps.dealing import upcoming
from bot.tables.table import Table
from bot.ui.actions.options import ChooseOption, ChooseSwitch, PickSwitch, ShowOptions
from bot.ui.actions.playing import ShowHand
from bot.ui.games.registry import screens_of
from bot.ui.pages.details import details_button
from bot.ui.screens.option_names import option_labels
from bot.ui.screens.parts import Component, Part, button, menu, row, small


def options_parts(table: Table, server_rules: str, server_turn: int, switch: str | None) -> list[Part]:
    if switch and switch in table.game.switches and choosing.rules_are_open(table):
        return switch_parts(upcoming(table), server_rules, switch)
    next_deal, labels = upcoming(table), option_labels(table)
    menus = []
    for option in choosing.open_options(table):
        choices = {code: labels[option](choice) for code, choice in _choices(table, option).items()}
        chosen = code_of(option.of(next_deal))
        if option is TURN and server_turn:
            own = _("Turn: this server's ({time})").format(time=duration(server_turn))
            choices = {choosing.SERVERS_RULES: own, **choices}
            chosen = choosing.SERVERS_RULES if next_deal.turn_seconds == server_turn else chosen
        menus.append(menu(ChooseOption(table.id, option.name), choices, chosen))
    done = button(_("Done"), ShowHand(table.id), "green")
    buttons = [done, details_button(table.id)]
    if choosing.rules_are_open(table):
        menus.insert(0, _rules_menu(next_deal, server_rules))
        if first := next(iter(table.game.switches), None):
            buttons.insert(1, button(_("House rules"), ShowOptions(table.id, first)))
    title = _("Options") if table.phase is Phase.LOBBY else _("Options for the next deal")
    return [f"### {title}", *menus, row(*buttons)]


def _choices(table: Table, option: Option[Any]) -> dict[str, Any]:
    choices = option.by_code()
    if option is TURN:
        return {code: seconds for code, seconds in choices.items() if seconds <= LONGEST_TURN.of(table)}
    return choices


def _rules_menu(table: Table, server_rules: str) -> Component:
    name, game = screens_of(table).rules_name, table.game
    rules_by_code = {choosing.SERVERS_RULES: server_rules, **game.presets}
    labels = {code: _("Rules: {preset}").format(preset=name(rules)) for code, rules in game.presets.items()}
    own = _("Rules: this server's ({preset})").format(preset=name(server_rules))
    chosen = next(
        (code for code, rules in rules_by_code.items() if game.same_rules(rules, table.rules)), None
    )
    return menu(
        ChooseOption(table.id, choosing.RULES),
        {choosing.SERVERS_RULES: own, **labels},
        chosen,
        placeholder=_("Rules: {preset}").format(preset=name(table.rules)),
    )


def switch_parts(table: Table, server_rules: str, switch: str) -> list[Part]:
    """`table` has the rules of the next deal."""
    game, words = table.game, screens_of(table).guide.switch_words()
    positions, label = game.positions(table.rules), words[switch].label
    choices = {position: label(position) for position in game.switches[switch]}
    every_switch = {name: f"{each.title}: {each.label(positions[name])}" for name, each in words.items()}
    servers = _("This server's: **{value}**").format(value=label(game.positions(server_rules)[switch]))
    return [
        "### " + _("House rules") + "\n" + small(_("Pick a rule, and then set it below")),
        menu(PickSwitch(table.id), every_switch, switch),
        "\n".join(map(small, words[switch].meaning.splitlines())),
        menu(ChooseSwitch(table.id, switch), choices, positions[switch]),
        small(servers),
        row(button(_("Done"), ShowHand(table.id), "green"), button(_("Back"), ShowOptions(table.id))),
    ]
