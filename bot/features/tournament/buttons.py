"""What the tournament's buttons have in common."""

from abc import ABC
from functools import partial

from bot.features.tournament import store
from bot.features.tournament.director import Director
from bot.features.tournament.store import Scoreboard, Step
from bot.features.tournament.tournament import Tournament, TournamentReason
from bot.tables.refusal import TableRefusal
from bot.ui.context import Context
from bot.ui.handlers import Button


class TournamentButton(Button, ABC):
    tournament_id: int

    async def read(self, context: Context) -> Scoreboard:
        board = await context.database.snapshot(
            partial(store.read_scoreboard, tournament_id=self.tournament_id)
        )
        _in_this_server(board.tournament, context)
        return board

    async def change(self, context: Context, step: Step) -> Tournament:
        director = context.service(Director)
        return await director.change(
            self.tournament_id, lambda latest: step(_in_this_server(latest, context))
        )


def is_organiser(context: Context) -> bool:
    return context.interaction.permissions.manage_events or context.interaction.permissions.manage_guild


def require_organiser(context: Context) -> None:
    """At every tap, since a page outlives a role."""
    if not is_organiser(context):
        raise TableRefusal(TournamentReason.ORGANISER_ONLY)


def _in_this_server(tournament: Tournament, context: Context) -> Tournament:
    if tournament.guild_id != context.guild_id:
        raise TableRefusal(TournamentReason.OVER)
    return tournament
