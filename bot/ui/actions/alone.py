"""Finding, opening and showing the tables that a person plays alone."""

from collections.abc import Callable
from contextlib import suppress

from bot.storage.database import StorageError
from bot.tables import limits
from bot.tables.kinds.contract import Kind
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.runner import unchanged
from bot.tables.table import Table
from bot.ui.actions.context import ActionContext, Handler
from bot.ui.screens.panel_state import Page


async def open_alone(context: ActionContext, kind: Kind, step: Callable[[Table | None], Table]) -> None:
    """`step` gets their table of that kind in this server, if any. It returns that, or a new one."""
    tables, user_id = context.services.tables, context.person.id
    await context.services.idle.take_up(user_id)

    def find() -> Table | None:
        wanted = (kind, context.guild_id, user_id)
        return next(
            (table for table in tables if (table.kind, table.guild_id, table.host_id) == wanted), None
        )

    def within_limits(current: Table | None) -> Table:
        if current is None:
            limits.require_room_alone(user_id, tables)
        return step(current)

    if current := find():
        context.follow(current)  # Which keeps it in memory, and holds back pushes until the answer.
    table = context.follow(await tables.open(find, within_limits))
    if tables.is_stopped(table):
        with suppress(StorageError):
            await tables.change(table, unchanged)
    context.panel.content.notice, context.panel.content.page = None, Page.MAIN
    await context.show_panel()


async def table_tapped(context: ActionContext, kind: Kind) -> Table:
    """The one that the button names, which must be theirs, open, and of that kind."""
    table = await context.take_seat()
    if table.kind is not kind:
        raise TableRefusal(TableReason.OLD_TABLE)
    return table


def or_alone(handler: Handler) -> Handler:
    """For a command about a seat. From someone who has none here, it means what they last played alone."""

    async def handle(context: ActionContext) -> None:
        meant = context.table_meant()
        if meant is None or meant.seat_of(context.person.id) is None:
            await context.services.idle.take_up(context.person.id)
            if table := context.services.tables.last_alone(context.person.id, context.guild_id):
                context.control = context.control._replace(table_id=table.id)
        await handler(context)

    return handle
