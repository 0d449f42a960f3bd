"""`/bigtwo-admin daily`: when the day turns, and where its winners are posted."""

from bot.features.daily import days
from bot.features.daily.deal_store import WINNERS_CHANNEL
from bot.features.daily.service import Dailies
from bot.locales import _
from bot.render.words import countdown
from bot.ui.access import access_trouble, membership_trouble
from bot.ui.context import Context
from bot.ui.handlers import Button, command
from bot.ui.pages.zone import TypedZone, ZoneMenu, describe_zone, suggest_zones, zone_line
from bot.ui.screens.parts import Screen, box, button, row, screen, small
from bot.ui.zones import zone_of


@command(
    "daily",
    _("Set the server's time zone, and where the daily deal's winners are posted"),
    for_admins=True,
    suggest={"time_zone": suggest_zones},
)
@describe_zone
async def set_up(context: Context, time_zone: TypedZone | None = None) -> None:
    if time_zone is None:
        await context.reply.private(await _screen(context))
    else:
        await PickDailyZone().set_zone(context, time_zone)


class PickDailyZone(ZoneMenu):
    async def page(self, context: Context) -> Screen:
        return await _screen(context)


class PostWinners(Button):
    for_admins = True
    here: bool

    async def tapped(self, context: Context) -> None:
        interaction = context.interaction
        if self.here and (trouble := access_trouble(interaction) or await membership_trouble(interaction)):
            await context.tell(trouble)
            return
        channel_id = context.channel_id if self.here else 0
        await context.settings.set(context.guild_id, WINNERS_CHANNEL, str(channel_id))
        await context.reply.update(await _screen(context))


async def _screen(context: Context) -> Screen:
    _daily, _day, turns_at = await context.service(Dailies).calendar(context.guild_id)
    channel_id = int(context.settings.get(context.guild_id, WINNERS_CHANNEL))
    turns = _("The day turns at midnight there: next {when}.")
    if not days.is_midnight(turns_at, zone_of(context.settings, context.guild_id)):
        turns = _("Today's deal still ends {when}. Later days turn at midnight there.")
    lines = [
        "### " + _("Daily deal"),
        zone_line(context),
        small(turns.format(when=countdown(turns_at))),
        small(_("To change it, give this command a `time_zone`.")),
        _("Winners of each day and month are posted in {channel}.").format(channel=f"<#{channel_id}>")
        if channel_id
        else _("Winners are not posted."),
    ]
    buttons = []
    if channel_id != context.channel_id:
        buttons.append(button(_("Post them here"), PostWinners(here=True), "blue"))
    if channel_id:
        buttons.append(button(_("Stop posting"), PostWinners(here=False)))
    return screen(box("\n".join(lines), row(*buttons)), *PickDailyZone().question(context))
