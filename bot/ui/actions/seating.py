"""Taking a seat, choosing options, dealing, leaving and ending."""

from contextlib import suppress
from functools import partial

from bot.locales import _
from bot.storage.database import StorageError
from bot.storage.records import Ending, Phase
from bot.tables.last_choices import remember_choice
from bot.tables.steps import choosing, lobby, presence
from bot.ui.actions.context import ActionContext
from bot.ui.actions.details import show_details
from bot.ui.screens.leaving import left_text
from bot.ui.screens.panel_state import Page


async def join(context: ActionContext) -> None:
    await context.sit_down()
    await context.change(lambda table: lobby.join(table, context.person))
    await context.show_panel()


async def deal(context: ActionContext) -> None:
    await context.sit_down()
    await context.change(lambda table: lobby.deal(table, context.person.id, context.services.clock.now()))
    await context.show_panel()


async def show_options(context: ActionContext) -> None:
    """Anyone but the host can read them."""
    if choosing.may_choose(await context.sit_down(), context.person.id):
        context.panel.content.page = Page.OPTIONS
        await context.show_panel()
    else:
        await show_details(context)


async def choose(context: ActionContext) -> None:
    settings, user_id, game = context.services.settings, context.person.id, context.table().game
    name, code = context.control.text, context.choice
    if name == choosing.NEW_RULES:
        name, code = choosing.RULES, choosing.SERVERS_RULES
    else:
        context.panel.content.page = Page.OPTIONS
    if name == choosing.RULES:
        server_rules = game.server_rules(partial(settings.get, context.guild_id))
        await context.change(lambda table: choosing.choose_rules(table, user_id, code, server_rules))
    else:
        await context.change(lambda table: choosing.choose_option(table, user_id, name, code))
    with suppress(StorageError):  # The table has the choice, which is what was asked for.
        await remember_choice(settings, user_id, game, name, code)
    await context.show_panel()


async def leave(context: ActionContext) -> None:
    table = await context.change(lambda table: presence.leave(table, context.person.id))
    context.panel.content.left = gave_up_seat = table.seat_of(context.person.id) is None
    await (context.show_panel() if context.on_panel or gave_up_seat else context.tell(left_text(table)))


async def end(context: ActionContext) -> None:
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
