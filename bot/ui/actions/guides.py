"""The help and the rules."""

from functools import partial

from bot.tables.games import GAMES, MAIN_GAME
from bot.tables.options import SIZE
from bot.ui.actions.context import ActionContext, Handler
from bot.ui.controls import Action
from bot.ui.mentions import command_ids
from bot.ui.screens.guides import FIRST_STEPS, HELP_PAGES, Reader, help_screen, rules_screen
from bot.ui.screens.parts import Screen


async def show_help(context: ActionContext) -> None:
    await context.reply.private(_help(context, FIRST_STEPS))


async def turn_help(context: ActionContext) -> None:
    """A button that names no page is a lobby's How to play, and a newcomer needs the aim first."""
    if context.control.text in HELP_PAGES:
        await context.reply.update(_help(context, context.control.text))
    else:
        await show_rules(context)


async def show_rules(context: ActionContext) -> None:
    if context.on_panel:
        await context.sit_down()
    await context.reply.private(_rules(context))


async def turn_rules(context: ActionContext) -> None:
    await context.reply.update(_rules(context))


def reader_of(context: ActionContext) -> Reader:
    """They may be reading about one table, and sitting at another."""
    meant = context.table_meant()
    own = context.services.tables.meant_by(context.person.id, context.guild_id, context.channel_id)
    seated_at = (t.id for t in (meant, own) if t and t.seat_of(context.person.id) is not None)
    return Reader(meant.id if meant else 0, next(seated_at, 0))


def _help(context: ActionContext, page: str) -> Screen:
    return help_screen(page, reader_of(context), command_ids(context.interaction.client))


def _rules(context: ActionContext) -> Screen:
    """Of the game that the button names, or else the table's. A game that isn't on has the server's rules."""
    table = context.table_meant()
    game = GAMES.get(context.control.text) or (table.game if table else MAIN_GAME)
    if table and table.game is game:
        rules, seats = table.rules, table.size
    else:
        rules = game.server_rules(partial(context.services.settings.get, context.guild_id))
        seats = SIZE.default
    return rules_screen(game.name, rules, seats, context.control.page, reader_of(context))


BUTTONS: dict[Action, Handler] = {
    Action.RULES: show_rules,
    Action.RULES_PAGE: turn_rules,
    Action.HELP: turn_help,
}
