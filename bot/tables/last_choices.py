"""A host's last choices, which their next table starts from. They are kept among that person's settings."""

from collections.abc import Iterable
from dataclasses import replace

from bot.tables.games.contract import Game
from bot.tables.settings import Setting, Settings
from bot.tables.steps.choosing import RULES, SERVERS_RULES
from bot.tables.table import Table


async def remember_choice(settings: Settings, host_id: int, game: Game, name: str, code: str) -> None:
    await settings.set(host_id, _setting(game, name, [code]), code)


def with_last_choices(settings: Settings, lobby: Table) -> Table:
    game, host_id = lobby.game, lobby.host_id
    for option in game.options:
        if code := settings.get(host_id, _setting(game, option.name, option.by_code())):
            lobby = lobby.with_option(option, option.by_code()[code])
    preset = settings.get(host_id, _setting(game, RULES, [SERVERS_RULES, *game.presets]))
    return replace(lobby, rules=game.presets.get(preset, lobby.rules))


def _setting(game: Game, name: str, codes: Iterable[str]) -> Setting:
    return Setting(f"last_{game.name}_{name}", "", tuple(codes))
