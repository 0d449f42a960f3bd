"""`/bigtwo-admin daily`: when the day turns, and where its winners are posted."""

from discord import app_commands

from bot.features.daily import days
from bot.features.daily.deal_store import DailySettings, daily_settings, latest_daily, save_winners_channel
from bot.features.daily.service import Dailies
from bot.locales import _
from bot.render.names import safe_name
from bot.render.words import countdown
from bot.ui.access import access_trouble, membership_trouble
from bot.ui.context import Context
from bot.ui.handlers import Button, command
from bot.ui.screens.parts import Screen, box, button, row, screen, small


async def _suggest(_context: Context, typed: str) -> dict[str, str]:
    return {zone: zone.replace("_", " ") for zone in days.zones_like(typed)}


@command(
    "daily",
    _("Set the daily deal's time zone, and where its winners are posted"),
    for_admins=True,
    suggest={"time_zone": _suggest},
)
@app_commands.describe(time_zone=_("The day turns at midnight there. Type a large city, in English"))
async def set_up(context: Context, time_zone: app_commands.Range[str, 1, 100] | None = None) -> None:
    if time_zone is not None:
        if (zone := days.zone_named(time_zone)) is None:
            unknown = _(
                "I know no time zone called {name}. Type a large city near you, and pick from the list."
            )
            await context.tell(unknown.format(name=safe_name(time_zone)))
            return
        await context.service(Dailies).set_zone(context.guild_id, zone)
    await context.reply.private(await _screen(context))


class PostWinners(Button):
    for_admins = True
    here: bool

    async def tapped(self, context: Context) -> None:
        interaction = context.interaction
        if self.here and (trouble := access_trouble(interaction) or await membership_trouble(interaction)):
            await context.tell(trouble)
            return
        channel_id = context.channel_id if self.here else None
        await save_winners_channel(context.database, context.guild_id, channel_id)
        await context.reply.update(await _screen(context))


async def _screen(context: Context) -> Screen:
    database, now = context.database, context.now()
    chosen = await daily_settings(database, context.guild_id)
    latest = await latest_daily(database, context.guild_id)
    _day, turns_at = days.next_day(now, chosen.zone, latest.day if latest else None)
    if latest and latest.is_running(now):
        turns_at = latest.ends_at
    by_old_zone = not days.is_midnight(turns_at, chosen.zone)
    return daily_settings_screen(chosen, turns_at, context.channel_id, by_old_zone=by_old_zone)


def daily_settings_screen(
    chosen: DailySettings, turns_at: float, channel_id: int, *, by_old_zone: bool
) -> Screen:
    turns = _("The day turns at midnight there: next {when}.")
    if by_old_zone:
        turns = _("Today's deal still ends {when}. Later days turn at midnight there.")
    lines = [
        "### " + _("Daily deal"),
        _("Time zone: **{zone}**").format(zone=chosen.zone.replace("_", " ")),
        small(turns.format(when=countdown(turns_at))),
        small(_("To change it, give this command a `time_zone`.")),
        _("Yesterday's winners are posted in {channel}.").format(channel=f"<#{chosen.channel_id}>")
        if chosen.channel_id
        else _("Yesterday's winners are not posted."),
    ]
    buttons = []
    if chosen.channel_id != channel_id:
        buttons.append(button(_("Post them here"), PostWinners(here=True), "blue"))
    if chosen.channel_id:
        buttons.append(button(_("Stop posting"), PostWinners(here=False)))
    return screen(box("\n".join(lines), row(*buttons)))
