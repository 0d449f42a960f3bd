"""A player's way into a tournament, to their table, and out again."""

from contextlib import suppress
from functools import partial

from bot.features.tournament import dealing, entries
from bot.features.tournament.buttons import TournamentButton
from bot.features.tournament.director import Director
from bot.features.tournament.mode import TOURNAMENT
from bot.features.tournament.tournament import Status, Tournament, TournamentStage
from bot.locales import _
from bot.render.words import countdown
from bot.tables.refusal import TableRefusal
from bot.tables.runner import Step
from bot.tables.steps import presence
from bot.tables.table import Table
from bot.ui.context import Context
from bot.ui.pages.confirming import confirmation
from bot.ui.screens.parts import Component, Style, button, screen


class JoinTournament(TournamentButton):
    """Or confirm, or come back, or find the way to one's table."""

    async def tapped(self, context: Context) -> None:
        user_id = context.person.id
        context.core.bars.require_not_barred(context.guild_id, user_id)
        join = partial(entries.join, user_id=user_id, now=context.now())
        join((await self.read(context)).tournament)  # So that a refusal changes no table.
        tables = await _at_their_tables(
            context, self.tournament_id, partial(dealing.come_back, user_id=user_id)
        )
        tournament = await context.service(Director).change(self.tournament_id, join, context.person)
        seats = [table for table in tables if TOURNAMENT.state_of(table).round == tournament.round]
        if seats and seats[0].channel_id == context.channel_id:
            await context.at(seats[0]).show_panel()
        else:
            await context.tell(_joined_text(tournament, user_id, seats))


class LeaveTournament(TournamentButton):
    sure: bool = False

    async def tapped(self, context: Context) -> None:
        user_id, tournament = context.person.id, (await self.read(context)).tournament
        entries.leave(tournament, user_id)  # So that a refusal changes no table, and asks nothing.
        if tournament.has_begun and tournament.status_of(user_id) is Status.IN and not self.sure:
            question = "### " + _("Leave the tournament?") + f"\n{leave_warning()}"
            leave = LeaveTournament(self.tournament_id, sure=True)
            await context.reply.private(confirmation(question, _("Yes, leave"), leave))
            return
        await _at_their_tables(context, self.tournament_id, partial(presence.leave, user_id=user_id))
        tournament = await self.change(context, partial(entries.leave, user_id=user_id))
        answer = context.reply.update if self.sure else context.reply.private
        await answer(screen(withdrawn_text() if tournament.has_begun else _("You are no longer signed up.")))


def join_button(tournament_id: int, style: Style = "green") -> Component:
    return button(_("Join"), JoinTournament(tournament_id), style)


def leave_warning() -> str:
    return _("If you leave, a computer finishes your deal, and each deal that you miss scores the lowest.")


def withdrawn_text() -> str:
    return _("You are withdrawn, and each deal that you miss scores the lowest. **Join** brings you back.")


async def _at_their_tables(context: Context, tournament_id: int, step: Step) -> list[Table]:
    """Returns those that the step was taken at."""
    taken = []
    for table in context.service(Director).proceedings(tournament_id).tables():
        if table.seat_of(context.person.id) is not None:
            with suppress(TableRefusal):  # It has just closed.
                taken.append(await context.tables.change(table, step))
    return taken


def _joined_text(tournament: Tournament, user_id: int, seats: list[Table]) -> str:
    thread_id = tournament.threads.get(tournament.table_of(user_id) or 0)
    if tournament.stage is TournamentStage.ROUND and seats:
        return _("Your table is in {thread}.").format(thread=f"<#{thread_id}>")
    if tournament.has_begun:
        return _("You are in. You'll be pinged as soon as you have a seat.")
    starts_at = tournament.due if tournament.stage is TournamentStage.ROLL_CALL else tournament.starts_at
    if starts_at:
        return _("You are in. It starts {when}, and you'll be pinged.").format(when=countdown(starts_at))
    return _("You are in. You'll be pinged when it starts.")
