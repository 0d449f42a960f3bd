"""Opening and showing a table of a personal mode."""

from bot.tables.mode import Mode
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.runner import OpeningStep
from bot.tables.table import Table
from bot.ui.context import Context, TableContext


async def open_personal(context: Context, mode: Mode, step: OpeningStep, *, in_place: bool = True) -> None:
    """`step` gets their table of that mode in this server, if any. It returns that, or a new one."""
    tables, user_id, guild_id = context.core.tables, context.person.id, context.guild_id
    here = context.at(
        await tables.private_table(user_id, guild_id, mode), in_place=in_place and context.on_private
    )
    here.follow(await tables.open_personal(user_id, guild_id, mode, step))
    await here.sit_down()
    here.panel.content.back_to_main()
    await here.show_panel()


def table_in_mode(context: TableContext, mode: Mode) -> Table:
    if context.table.mode is not mode:
        raise TableRefusal(TableReason.OLD_TABLE)
    return context.table
