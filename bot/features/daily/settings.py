"""`/bigtwo-admin daily`: when the day turns, and where its winners are posted."""

from discord import app_commands

from bot.features.daily import days
from bot.features.daily.deal_store import DailySettings, daily_settings, save_winners_channel
from bot.features.daily.service import Dailies
from bot.locales import _
from bot.render.names import safe_name
from bot.render.words import countdown
from bot.render.zones import zone_label, zones_like, zones_meant
from bot.ui.access import access_trouble, membership_trouble
from bot.ui.context import Context
from bot.ui.handlers import Button, command
from bot.ui.screens.parts import Part, Screen, box, button, menu, row, screen, small


async def _suggest(context: Context, typed: str) -> dict[str, str]:
    return _labels(context, zones_like(typed))


@command(
    "daily",
    _("Set the daily deal's time zone, and where its winners are posted"),
    for_admins=True,
    suggest={"time_zone": _suggest},
)
@app_commands.describe(
    time_zone=_("The day turns at midnight there. Type a city, a country or an offset such as UTC+8")
)
async def set_up(context: Context, time_zone: app_commands.Range[str, 1, 100] | None = None) -> None:
    if time_zone is None:
        await context.reply.private(await _screen(context))
    else:
        await _set_zone(context, time_zone)


class PickZone(Button):
    for_admins = True

    async def tapped(self, context: Context) -> None:
        await _set_zone(context, context.choice or "")


async def zone_question(context: Context) -> list[Part]:
    """For an admin, if an earlier release saved a zone that can be read in two ways."""
    chosen = await daily_settings(context.database, context.guild_id)
    zones = zones_meant(chosen.saved_zone)
    if len(zones) < 2 or not context.interaction.permissions.manage_guild:
        return []
    doubt = _(
        "This server's time zone was saved as {name}, which can mean more than one. "
        "Until you pick, it is {zone}."
    )
    name, zone = (each.replace("_", " ") for each in (chosen.saved_zone, chosen.zone))
    return [doubt.format(name=name, zone=zone), _zone_menu(context, zones)]


async def _set_zone(context: Context, typed: str) -> None:
    meant, name = zones_meant(typed), safe_name(typed)
    if len(meant) == 1:
        await context.service(Dailies).set_zone(context.guild_id, meant[0])
        await context.show_page(await _screen(context))
    elif zones := meant or zones_like(typed):
        question = _("Which time zone do you mean by {name}?").format(name=name)
        await context.show_page(screen(question, _zone_menu(context, zones)))
    else:
        unknown = _(
            "I know no time zone called {name}. Type a large city near you, or an offset such as UTC+8."
        )
        await context.tell(unknown.format(name=name))


def _zone_menu(context: Context, zones: list[str]) -> Part:
    return menu(PickZone(), _labels(context, zones), None, placeholder=_("Pick a time zone"))


def _labels(context: Context, zones: list[str]) -> dict[str, str]:
    return {zone: zone_label(zone, context.now()) for zone in zones}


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
    chosen = await daily_settings(context.database, context.guild_id)
    _daily, _day, turns_at = await context.service(Dailies).calendar(context.guild_id)
    by_old_zone = not days.is_midnight(turns_at, chosen.zone)
    return daily_settings_screen(
        chosen, turns_at, context.channel_id, *await zone_question(context), by_old_zone=by_old_zone
    )


def daily_settings_screen(
    chosen: DailySettings, turns_at: float, channel_id: int, *question: Part, by_old_zone: bool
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
    return screen(box("\n".join(lines), row(*buttons)), *question)
