"""The help and the rules."""

from functools import partial

from bot.render.guide import help_text
from bot.tables.games import MAIN_GAME
from bot.tables.options import SIZE
from bot.ui.actions.context import ActionContext, Handler
from bot.ui.controls import Action
from bot.ui.games import SCREENS, screens_of
from bot.ui.screens.parts import box, screen


async def show_help(context: ActionContext) -> None:
    await context.reply.private(screen(box(help_text())))


async def show_rules(context: ActionContext) -> None:
    table = await context.sit_down() if context.on_panel else context.table_meant()
    if table is None:
        rules = MAIN_GAME.server_rules(partial(context.services.settings.get, context.guild_id))
        text = SCREENS[MAIN_GAME.name].guide.rules_page(rules, SIZE.default)
    else:
        text = screens_of(table).guide.rules_page(table.rules, table.size)
    await context.reply.private(screen(box(text)))


BUTTONS: dict[Action, Handler] = {Action.RULES: show_rules, Action.HELP: show_help}
