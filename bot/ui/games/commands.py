"""Each game's own commands."""

from bot.ui.games.bigtwo.commands import start
from bot.ui.games.duel.commands import duel

GAME_COMMANDS = [start, duel]
