"""Taking a seat, dealing, leaving and ending."""

from contextlib import suppress

from bot.locales import _
from bot.storage.database import StorageError
from bot.storage.records import Ending, Phase
from bot.tables.challenges import challenged_at
from bot.tables.focus import Meant
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.runner import Step
from bot.tables.settings import CHALLENGES
from bot.tables.steps import hosts, lobby, presence, second_table
from bot.tables.table import Table
from bot.ui.context import Context, TableContext
from bot.ui.handlers import TableButton, command
from bot.ui.screens.parts import Component, Style, button


class Join(TableButton):
    async def tapped(self, context: TableContext) -> None:
        await context.sit_down()
        await change_noting_tap(context, lambda table: lobby.join(table, context.person))
        await context.show_panel()


class JoinNext(Join):
    meant = Meant.CHANNELS  # The waiting list outlasts a deal.


def join_next_buttons(table: Table, style: Style = "grey") -> list[Component]:
    """One, if the table takes newcomers."""
    if not table.has_waiting_list or table.ending:
        return []
    return [button(_("Join next"), JoinNext(table.id), style)]


def join_buttons(table: Table) -> list[Component]:
    """For someone with no place: to a seat if one is open, or else to the list."""
    if table.has_waiting_list and table.phase is Phase.LOBBY and len(table.seats) < table.size:
        return [button(_("Join"), JoinNext(table.id), "green")]
    return join_next_buttons(table, "green")


class Leave(TableButton):
    meant = Meant.PRESENT

    async def tapped(self, context: TableContext) -> None:
        # A place on the waiting list outlasts the table that the button was shown for. A seat doesn't.
        if context.table.id != self.table_id and not context.table.is_waiting(context.person.id):
            raise TableRefusal(TableReason.OLD_TABLE)
        await _leave(context, sure=False)


class LeaveForGood(TableButton):
    async def tapped(self, context: TableContext) -> None:
        try:
            await _leave(context, sure=True)
        except TableRefusal:  # The first of two taps has closed it.
            await context.show_panel()


@command("leave", _("Leave the table; in a deal, a computer plays your cards"), meant=Meant.OWN_TO_CHANGE)
async def leave(context: TableContext) -> None:
    await _leave(context, sure=False)


async def _leave(context: TableContext, *, sure: bool) -> None:
    user_id = context.person.id

    def step(table: Table) -> Table:
        must_ask = not sure and presence.leaving_is_final(table, user_id)
        return table if must_ask else presence.leave(table, user_id)

    table = await context.change(step)
    if presence.leaving_is_final(table, user_id):
        warning = context.drawing.modes[table.mode].leave_warning(table, user_id)
        question = "### " + _("Leave for good?") + f"\n{warning}"
        return await context.ask(question, _("Yes, leave"), LeaveForGood(table.id))
    context.panel.content.left = gave_up_seat = table.seat_of(user_id) is None
    if context.on_panel or gave_up_seat:
        return await context.show_panel()
    return await context.tell(context.drawing.modes[table.mode].left_text(table, user_id))


class RefuseChallenges(TableButton):
    """It works on a challenge that has just been withdrawn, too."""

    async def tapped(self, context: TableContext) -> None:
        user_id = context.person.id

        def decline(table: Table) -> Table:
            return presence.leave(table, user_id) if user_id in challenged_at(table) else table

        await context.settings.set(user_id, CHALLENGES, "off")
        with suppress(TableRefusal):
            await context.change(decline)
        await context.tell(_("Nobody can challenge you now. `/bigtwo settings` changes that."))


@command("end", _("Close the table (the host between deals, or a moderator)"), meant=Meant.CHANNELS)
async def end(context: TableContext) -> None:
    context.table.require_hosted()
    moderator = context.interaction.permissions.manage_messages
    table = await context.change(lambda table: presence.end(table, context.person, moderator=moderator))
    if table.ending is Ending.VOIDED:
        await context.tell(_("The deal is void, and the table is closed."))
    elif table.phase is Phase.PLAYING:
        await context.tell(
            _("You have a seat in this deal, so it is played out and scored. Then the table closes.")
        )
    else:
        await context.tell(_("The table is closed."))


async def change_noting_tap(context: TableContext, step: Step) -> Table:
    now = context.now()
    table = await context.change(lambda table: step(hosts.note_tap(table, context.person.id, now)))
    await leave_first_table(context, table)
    return table


async def leave_first_table(context: Context, table: Table) -> None:
    """Someone who waits at one table keeps their place until they sit down at its second."""
    first, user_id = context.tables.in_channel(table.arrangements.first_channel), context.person.id
    if first and second_table.has_moved_on(first, table, user_id):
        context.messages.panels.retire(first.id, user_id)
        with suppress(TableRefusal, StorageError):  # At worst, they are asked there too.
            await context.tables.change(first, lambda first: second_table.let_go(first, table, user_id))
