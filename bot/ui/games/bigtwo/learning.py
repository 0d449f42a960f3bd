"""`/bigtwo learn`, and the lesson's buttons."""

from functools import partial

from bot.storage.records import Ending
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.kinds.lesson import LESSON, PART
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.steps import lesson
from bot.ui.actions import opening
from bot.ui.actions.alone import open_alone, table_tapped
from bot.ui.actions.context import ActionContext, Handler
from bot.ui.controls import Action
from bot.ui.games.bigtwo.lesson import END, SHOW, ending_screen


async def learn(context: ActionContext) -> None:
    lobby = opening.new_lobby(context, BIG_TWO)
    await open_alone(context, LESSON, lambda current: current or lesson.at_part(lobby, 0))


async def _tap(context: ActionContext) -> None:
    table, text = await table_tapped(context, LESSON), context.control.text
    if text == str(END):
        await _end(context)
        return
    if text == SHOW:
        move = lesson.advised_move(table) if table.people_to_act else None
        context.panel.content.select(move.cards if move else ())
    elif text in PART.by_code():
        lobby = opening.new_lobby(context, BIG_TWO)
        await context.change(lambda _table: lesson.at_part(lobby, int(text)))
    else:
        raise TableRefusal(TableReason.UNKNOWN_CHOICE)
    await context.show_panel()


async def _end(context: ActionContext) -> None:
    """The panel becomes an ordinary page."""
    await context.change(lambda table: table.closed(Ending.ENDED))
    context.panel.let_go()
    server_rules = BIG_TWO.server_rules(partial(context.services.settings.get, context.guild_id))
    await context.reply.update(ending_screen(server_rules))


BUTTONS: dict[Action, Handler] = {Action.LEARN: learn, Action.LESSON: _tap}
