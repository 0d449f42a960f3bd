"""A host's last choices, which their next table starts from. They are kept among that person's settings.

A personal mode can start from them too. What is chosen there is kept apart, and never changes a hosted table.
"""

from collections.abc import Iterable
from dataclasses import replace

from bot.tables.core import Core
from bot.tables.games.contract import Game
from bot.tables.mode import Mode
from bot.tables.options import LEVEL, SIZE, Setting
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.settings import Settings
from bot.tables.steps.choosing import RULES, SERVERS_RULES
from bot.tables.table import Table

_AS_IN_THE_RULES = "rules"


async def remember_choice(core: Core, host_id: int, game: Game, name: str, code: str) -> None:
    settings = core.settings
    await settings.set(host_id, _setting(game, name, [code]), code)
    for mode in core.tables.modes.values():
        if (kept_apart := _mode_settings(game, mode).get(name)) and settings.get(host_id, kept_apart):
            await settings.set(host_id, kept_apart, code)
    if name == RULES:  # They take the place of every switch.
        for switch in _last_switches(settings, host_id, game):
            await settings.set(host_id, _switch_setting(game, switch), _AS_IN_THE_RULES)


async def remember_switch(settings: Settings, host_id: int, table: Table, switch: str, position: str) -> None:
    """One that is put back is forgotten, so that it follows the server's rules again."""
    game = table.game
    rules = _last_preset(settings, host_id, game) or settings.server_rules(table.guild_id, game)
    put_back = position == game.positions(rules)[switch]
    await settings.set(host_id, _switch_setting(game, switch), _AS_IN_THE_RULES if put_back else position)


def with_last_choices(settings: Settings, lobby: Table) -> Table:
    game, host_id = lobby.game, lobby.host_id
    for option in game.options:
        if code := settings.get(host_id, _setting(game, option.name, option.by_code())):
            lobby = lobby.with_option(option, option.by_code()[code])
    rules = _last_preset(settings, host_id, game) or lobby.rules
    return replace(lobby, rules=game.with_switches(rules, _last_switches(settings, host_id, game)))


async def remember_mode_choice(
    settings: Settings, user_id: int, game: Game, mode: Mode, name: str, code: str
) -> None:
    if not (setting := _mode_settings(game, mode).get(name)):
        raise TableRefusal(TableReason.UNKNOWN_CHOICE)
    await settings.set(user_id, setting, code)


def with_mode_choices(settings: Settings, lobby: Table, mode: Mode) -> Table:
    """`lobby` has the host's last choices already."""
    game = lobby.game
    kept_apart = _mode_settings(game, mode)
    codes = {name: settings.get(lobby.host_id, setting) for name, setting in kept_apart.items()}
    if level := codes[LEVEL.name]:
        lobby = lobby.with_option(LEVEL, level)
    if size := codes[SIZE.name]:
        lobby = lobby.with_option(SIZE, int(size))
    if codes[RULES] == SERVERS_RULES:
        return replace(lobby, rules=settings.server_rules(lobby.guild_id, game))
    return replace(lobby, rules=game.presets.get(codes[RULES], lobby.rules))


def _mode_settings(game: Game, mode: Mode) -> dict[str, Setting]:
    codes = {option.name: [*option.by_code()] for option in (LEVEL, SIZE)}
    codes[RULES] = [SERVERS_RULES, *game.presets]
    return {name: _setting(game, f"{mode.name}_{name}", choices) for name, choices in codes.items()}


def _last_preset(settings: Settings, host_id: int, game: Game) -> str | None:
    return game.presets.get(settings.get(host_id, _setting(game, RULES, [SERVERS_RULES, *game.presets])))


def _last_switches(settings: Settings, host_id: int, game: Game) -> dict[str, str]:
    last = {switch: settings.get(host_id, _switch_setting(game, switch)) for switch in game.switches}
    return {switch: position for switch, position in last.items() if position in game.switches[switch]}


def _switch_setting(game: Game, switch: str) -> Setting:
    return _setting(game, f"switch_{switch}", [_AS_IN_THE_RULES, *game.switches[switch]])


def _setting(game: Game, name: str, codes: Iterable[str]) -> Setting:
    return Setting(f"last_{game.name}_{name}", "", tuple(codes))
