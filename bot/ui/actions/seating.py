"""Taking a seat, choosing options, dealing, leaving and ending."""

from contextlib import suppress

from bot.locales import _
from bot.storage.database import StorageError
from bot.storage.records import Ending, Phase
from bot.tables.last_choices import remember_choice, remember_switch
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.runner import Step, unchanged
from bot.tables.steps import choosing, hosts, lobby, presence
from bot.tables.table import Table
from bot.ui.actions.context import ActionContext
from bot.ui.actions.details import show_details
from bot.ui.controls import NEXT_DEAL
from bot.ui.screens.leaving import left_text


async def join(context: ActionContext) -> None:
    if context.control.text == NEXT_DEAL:
        context.mean_channels_table()
    await context.sit_down()
    await _change_noting_tap(context, lambda table: lobby.join(table, context.person))
    await context.show_panel()


async def deal(context: ActionContext) -> None:
    await context.sit_down()
    await _change_noting_tap(
        context, lambda table: lobby.deal(table, context.person.id, context.services.clock.now())
    )
    await context.show_panel()


async def show_options(context: ActionContext) -> None:
    await _open_options(context, None)


async def show_switches(context: ActionContext) -> None:
    """The button opens them at the first, and the menu picks another."""
    switches = context.table().game.switches
    switch = context.control.text or context.choice
    if switch not in switches:
        raise TableRefusal(TableReason.UNKNOWN_CHOICE)
    await _open_options(context, switch)


async def _open_options(context: ActionContext, switch: str | None) -> None:
    """Anyone but the host can read them."""
    table = await context.sit_down()
    with suppress(StorageError):  # Reading needs no database.
        table = await _change_noting_tap(context, unchanged)
    if choosing.may_choose(table, context.person.id):
        context.panel.content.open_options(switch)
        await context.show_panel()
    else:
        await show_details(context)


async def choose(context: ActionContext) -> None:
    settings, user_id, game = context.services.settings, context.person.id, context.table().game
    name, code = context.control.text, context.choice
    if name == choosing.NEW_RULES:
        name, code = choosing.RULES, choosing.SERVERS_RULES
    else:
        context.panel.content.open_options()
    if name == choosing.RULES:
        server_rules = settings.server_rules(context.table())
        await _change_noting_tap(
            context, lambda table: choosing.choose_rules(table, user_id, code, server_rules)
        )
    else:
        await _change_noting_tap(context, lambda table: choosing.choose_option(table, user_id, name, code))
    with suppress(StorageError):  # The table has the choice, which is what was asked for.
        await remember_choice(settings, user_id, game, name, code)
    await context.show_panel()


async def choose_switch(context: ActionContext) -> None:
    settings, user_id = context.services.settings, context.person.id
    switch, position = context.control.text, context.choice
    table = await _change_noting_tap(
        context,
        lambda table: choosing.choose_switch(table, user_id, switch, position, settings.server_rules(table)),
    )
    context.panel.content.open_options(switch)
    with suppress(StorageError):
        await remember_switch(settings, user_id, table, switch, position)
    await context.show_panel()


async def leave(context: ActionContext) -> None:
    public = context.services.tables.in_channel(context.channel_id)
    waits = public is not None and public.is_waiting(context.person.id)
    if waits and (context.control.text == NEXT_DEAL or context.interaction.message is None):
        context.mean_channels_table()
    table = await context.change(lambda table: presence.leave(table, context.person.id))
    context.panel.content.left = gave_up_seat = table.seat_of(context.person.id) is None
    await (
        context.show_panel()
        if context.on_panel or gave_up_seat
        else context.tell(left_text(table, context.person.id))
    )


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


async def _change_noting_tap(context: ActionContext, step: Step) -> Table:
    now = context.services.clock.now()
    return await context.change(lambda table: step(hosts.note_tap(table, context.person.id, now)))
