"""Each game's own commands and buttons."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from discord import app_commands

from bot.ui.actions.context import Handler, RunCommand
from bot.ui.controls import Action
from bot.ui.games.bigtwo import actions as bigtwo
from bot.ui.games.duel import actions as duel


class GameActions(NamedTuple):
    add_commands: Callable[[app_commands.Group, RunCommand], None]
    buttons: Mapping[Action, Handler] = {}


GAME_ACTIONS = [GameActions(bigtwo.add_commands, bigtwo.BUTTONS), GameActions(duel.add_commands)]
