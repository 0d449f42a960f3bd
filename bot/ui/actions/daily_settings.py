"""`/bigtwo-admin daily`: when the day turns, and where its winners are posted."""

from functools import partial

import discord
from discord import app_commands

from bot.locales import _
from bot.render.names import safe_name
from bot.storage.daily_deals import daily_settings, latest_daily, save_winners_channel
from bot.tables.daily import days
from bot.ui.access import access_trouble, membership_trouble
from bot.ui.actions.context import ActionContext, Handler, RunCommand
from bot.ui.controls import Action
from bot.ui.screens.daily_settings import daily_settings_screen
from bot.ui.screens.parts import Screen

_MOST_SUGGESTIONS = 25


def add_command(group: app_commands.Group, run: RunCommand) -> None:
    @group.command(description=_("Set the daily deal's time zone, and where its winners are posted"))
    @app_commands.describe(time_zone=_("The day turns at midnight there. Type a large city, in English"))
    async def daily(
        interaction: discord.Interaction, time_zone: app_commands.Range[str, 1, 100] | None = None
    ) -> None:
        await run(interaction, partial(_show, typed=time_zone))

    @daily.autocomplete("time_zone")
    async def suggest(_interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        found = days.zones_like(typed)[:_MOST_SUGGESTIONS]
        return [app_commands.Choice(name=zone.replace("_", " "), value=zone) for zone in found]


async def _show(context: ActionContext, *, typed: str | None) -> None:
    context.require_admin()
    if typed is not None:
        if (zone := days.zone_named(typed)) is None:
            unknown = _(
                "I know no time zone called {name}. Type a large city near you, and pick from the list."
            )
            await context.tell(unknown.format(name=safe_name(typed)))
            return
        await context.services.dailies.set_zone(context.guild_id, zone)
    await context.reply.private(await _screen(context))


async def _choose_channel(context: ActionContext) -> None:
    context.require_admin()
    interaction, here = context.interaction, context.control.on
    if here and (trouble := access_trouble(interaction) or await membership_trouble(interaction)):
        await context.tell(trouble)
        return
    channel_id = context.channel_id if here else None
    await save_winners_channel(context.services.database, context.guild_id, channel_id)
    await context.reply.update(await _screen(context))


async def _screen(context: ActionContext) -> Screen:
    database, now = context.services.database, context.services.clock.now()
    chosen = await daily_settings(database, context.guild_id)
    latest = await latest_daily(database, context.guild_id)
    _day, turns_at = days.next_day(now, chosen.zone, latest.day if latest else None)
    if latest and latest.is_running(now):
        turns_at = latest.ends_at
    by_old_zone = not days.is_midnight(turns_at, chosen.zone)
    return daily_settings_screen(chosen, turns_at, context.channel_id, by_old_zone=by_old_zone)


BUTTONS: dict[Action, Handler] = {Action.DAILY_WINNERS: _choose_channel}
