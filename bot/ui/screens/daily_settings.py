"""What a server's admins have chosen for the daily deal."""

from discord import ButtonStyle

from bot.locales import _
from bot.render.words import countdown
from bot.storage.daily_deals import DailySettings
from bot.ui.controls import Action, Control
from bot.ui.screens.parts import Screen, box, button, row, screen, small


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
        buttons.append(button(_("Post them here"), Control(Action.DAILY_WINNERS, on=1), ButtonStyle.primary))
    if chosen.channel_id:
        buttons.append(button(_("Stop posting"), Control(Action.DAILY_WINNERS)))
    return screen(box("\n".join(lines), row(*buttons)))
