"""The host's options and house rules."""

from contextlib import suppress

from bot.locales import _
from bot.storage.database import StorageError
from bot.tables.last_choices import remember_choice, remember_switch
from bot.tables.options import TURN
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.runner import unchanged
from bot.tables.steps import choosing
from bot.ui.actions.seating import change_noting_tap
from bot.ui.context import TableContext
from bot.ui.handlers import TableButton
from bot.ui.pages.details import ShowDetails
from bot.ui.screens.parts import Component, button


class ShowOptions(TableButton):
    """Anyone but the host can read them."""

    switch: str = ""  # The house rule to open them at.

    async def tapped(self, context: TableContext) -> None:
        table, switch = await context.sit_down(), self.switch
        if switch and switch not in table.game.switches:
            raise TableRefusal(TableReason.UNKNOWN_CHOICE)
        with suppress(StorageError):  # Reading needs no database.
            table = await change_noting_tap(context, unchanged)
        if choosing.may_choose(table, context.person.id):
            context.panel.content.open_options(switch or None)
            await context.show_panel()
        else:
            await ShowDetails(table.id).tapped(context)


def options_button(table_id: int) -> Component:
    return button(_("Options"), ShowOptions(table_id))


class PickSwitch(TableButton):
    """The menu of house rules."""

    async def tapped(self, context: TableContext) -> None:
        await ShowOptions(self.table_id, context.choice).tapped(context)


class ChooseOption(TableButton):
    name: str

    async def tapped(self, context: TableContext) -> None:
        context.panel.content.open_options()
        await _choose(context, self.name, context.choice)


class TakeNewRules(TableButton):
    async def tapped(self, context: TableContext) -> None:
        await _choose(context, choosing.RULES, choosing.SERVERS_RULES)


class TakeNewTurn(TableButton):
    async def tapped(self, context: TableContext) -> None:
        await _choose(context, TURN.name, choosing.SERVERS_RULES)


class ChooseSwitch(TableButton):
    switch: str

    async def tapped(self, context: TableContext) -> None:
        user_id, position, own = context.person.id, context.choice, _server_rules(context)
        table = await change_noting_tap(
            context, lambda table: choosing.choose_switch(table, user_id, self.switch, position, own)
        )
        context.panel.content.open_options(self.switch)
        with suppress(StorageError):
            await remember_switch(context.settings, user_id, table, self.switch, position)
        await context.show_panel()


async def _choose(context: TableContext, name: str, code: str) -> None:
    user_id, own = context.person.id, _server_rules(context)
    if name == choosing.RULES:
        await change_noting_tap(context, lambda table: choosing.choose_rules(table, user_id, code, own))
    elif (name, code) == (TURN.name, choosing.SERVERS_RULES):
        seconds = context.settings.server_turn(context.guild_id)
        await change_noting_tap(context, lambda table: choosing.choose_servers_turn(table, user_id, seconds))
    else:
        await change_noting_tap(context, lambda table: choosing.choose_option(table, user_id, name, code))
    with suppress(StorageError):  # The table has the choice, which is what was asked for.
        await remember_choice(context.core, user_id, context.table.game, name, code)
    await context.show_panel()


def _server_rules(context: TableContext) -> str:
    return context.settings.server_rules(context.guild_id, context.table.game)
