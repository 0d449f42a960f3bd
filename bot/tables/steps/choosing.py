"""The host's choice of options and rules: in the lobby, or between deals for the next one."""

from dataclasses import replace
from typing import Any

from bot.storage.records import Phase
from bot.tables.options import GOAL, LONGEST_TURN, SERVERS_TURN, SIZE, TURN, Option
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.steps import matches, waiting
from bot.tables.steps.dealing import upcoming
from bot.tables.table import Table

RULES, SERVERS_RULES = "rules", "server"  # In place of an option's name, and of a preset's.


def may_choose(table: Table, user_id: int) -> bool:
    between_deals = table.phase in (Phase.LOBBY, Phase.RESULT)
    return between_deals and table.is_host(user_id) and bool(table.game.options)


def open_options(table: Table) -> list[Option[Any]]:
    """A match keeps its seats, its goal and its rules to the end."""
    fixed = (SIZE, GOAL) if matches.is_between_deals(table) else ()
    return [option for option in table.game.options if option not in fixed]


def rules_are_open(table: Table) -> bool:
    return bool(table.game.presets) and not matches.is_between_deals(table)


def choose_option(table: Table, user_id: int, name: str, code: str) -> Table:
    _require_choice(table, user_id)
    option = next((option for option in open_options(table) if option.name == name), None)
    if option is None or code not in option.by_code():
        raise TableRefusal(TableReason.UNKNOWN_CHOICE)
    chosen = replace(table, next_options={**table.next_options, name: option.by_code()[code]})
    if upcoming(chosen).size < sum(seat.person is not None for seat in table.seats):
        raise TableRefusal(TableReason.TOO_FEW_SEATS)
    if upcoming(chosen).turn_seconds > LONGEST_TURN.of(table):
        raise TableRefusal(TableReason.TURN_TOO_LONG)
    if option is TURN:
        chosen = chosen.with_arrangements(turn_outdated=False)
    return waiting.fill_lobby(upcoming(chosen)) if table.phase is Phase.LOBBY else chosen


def choose_servers_turn(table: Table, user_id: int, seconds: int) -> Table:
    return choose_option(table.with_option(SERVERS_TURN, seconds), user_id, TURN.name, str(seconds))


def capped(table: Table, seconds: int) -> Table:
    """With the server's longest turn time, which binds this deal and those that follow."""
    if seconds == LONGEST_TURN.of(table):
        return table
    if TURN.name in table.next_options:
        next_turn = min(upcoming(table).turn_seconds, seconds)
        table = replace(table, next_options={**table.next_options, TURN.name: next_turn})
    table = table.with_option(SERVERS_TURN, min(SERVERS_TURN.of(table), seconds))
    return table.with_option(LONGEST_TURN, seconds).with_option(TURN, min(table.turn_seconds, seconds))


def choose_rules(table: Table, user_id: int, code: str, server_rules: str) -> Table:
    _require_choice(table, user_id)
    rules = server_rules if code == SERVERS_RULES else table.game.presets.get(code)
    if rules is None:
        raise TableRefusal(TableReason.UNKNOWN_CHOICE)
    return _with_rules(table, rules, server_rules)


def choose_switch(table: Table, user_id: int, switch: str, position: str, server_rules: str) -> Table:
    _require_choice(table, user_id)
    if position not in table.game.switches.get(switch, ()):
        raise TableRefusal(TableReason.UNKNOWN_CHOICE)
    rules = table.game.with_switches(upcoming(table).rules, {switch: position})
    return _with_rules(table, rules, server_rules)


def _with_rules(table: Table, rules: str, server_rules: str) -> Table:
    if not rules_are_open(table):
        raise TableRefusal(TableReason.UNKNOWN_CHOICE)
    chosen = replace(table, next_rules=rules)
    if table.phase is not Phase.LOBBY:
        return chosen
    own_rules = table.game.same_rules(rules, server_rules)
    return replace(upcoming(chosen), own_rules=own_rules, rules_outdated=False)


def _require_choice(table: Table, user_id: int) -> None:
    if table.phase not in (Phase.LOBBY, Phase.RESULT):
        raise TableRefusal(TableReason.ALREADY_DEALT)
    table.require_host(user_id)
