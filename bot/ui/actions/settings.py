"""`/bigtwo-admin settings` and `/bigtwo settings`."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from bot.locales import _, speaking
from bot.tables.challenges import challenged_at
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.settings import CHALLENGES, TURN_CAP, Setting
from bot.tables.steps import choosing, presence
from bot.tables.table import Table
from bot.ui.actions.context import ActionContext
from bot.ui.actions.guides import reader_of
from bot.ui.screens.parts import Screen
from bot.ui.screens.settings import (
    OVERVIEW,
    PREFERENCES,
    preferences_screen,
    server_settings,
    server_settings_screen,
)


async def show_server_settings(context: ActionContext) -> None:
    context.require_admin()
    await context.reply.private(_server_screen(context))


async def pick_setting(context: ActionContext) -> None:
    context.require_admin()
    picked = None if context.control.text == OVERVIEW else _named(context.choice, server_settings())
    await context.reply.update(_server_screen(context, picked))


async def pick_value(context: ActionContext) -> None:
    context.require_admin()
    setting = _named(context.control.text, server_settings())
    await context.services.settings.set(context.guild_id, setting, context.choice)
    for table in context.services.tables:
        if table.guild_id == context.guild_id:
            if setting is TURN_CAP and table.channel_id:
                with suppress(TableRefusal):  # It has closed meanwhile.
                    await context.services.tables.change(
                        table, partial(choosing.capped, seconds=int(context.choice))
                    )
            context.services.table_messages.refresh(table)
    await context.reply.update(_server_screen(context, setting))


async def show_preferences(context: ActionContext) -> None:
    if context.on_panel:
        await context.sit_down()
    await context.reply.private(_preferences_screen(context))


async def pick_preference(context: ActionContext) -> None:
    await context.services.settings.set(
        context.person.id, _named(context.control.text, PREFERENCES), context.choice
    )
    if table := context.table_meant():  # It may be their turn just now.
        context.services.auto_pass.watch(table)
        context.services.table_messages.refresh(table)
    with speaking(context.language):  # It may just have changed.
        await context.reply.update(_preferences_screen(context))


async def refuse_challenges(context: ActionContext) -> None:
    """It works on a challenge that has just been withdrawn, too."""
    user_id = context.person.id

    def decline(table: Table) -> Table:
        return presence.leave(table, user_id) if user_id in challenged_at(table) else table

    await context.services.settings.set(user_id, CHALLENGES, "off")
    with suppress(TableRefusal):
        await context.change(decline)
    await context.tell(_("Nobody can challenge you now. `/bigtwo settings` changes that."))


def _server_screen(context: ActionContext, picked: Setting | None = None) -> Screen:
    settings = context.services.settings
    return server_settings_screen(
        {each: settings.get(context.guild_id, each) for each in server_settings()}, picked
    )


def _preferences_screen(context: ActionContext) -> Screen:
    return preferences_screen(
        {each: context.services.settings.get(context.person.id, each) for each in PREFERENCES},
        reader_of(context),
    )


def _named(name: str, among: Sequence[Setting]) -> Setting:
    for setting in among:
        if setting.name == name:
            return setting
    raise TableRefusal(TableReason.UNKNOWN_CHOICE)
