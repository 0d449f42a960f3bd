"""Choosing when a tournament starts. The menus only make a draft, so no half-made choice can start it."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta
from functools import partial

from bot.features.tournament import starting
from bot.features.tournament.buttons import TournamentButton, require_organiser
from bot.locales import _
from bot.ui.context import Context
from bot.ui.handlers import ButtonMenu
from bot.ui.pages.confirming import Cancel
from bot.ui.pages.zone import zone_line
from bot.ui.screens.parts import Component, Screen, button, menu, row, screen, small
from bot.ui.zones import zone_of

_DAYS_OFFERED = 22
_MINUTES = (0, 15, 30, 45)
_EVENING = time(20)


class StartTime(TournamentButton):
    day: date = date.min  # Which stands for the time that it has, or else the next evening.
    hour: int = 0
    minute: int = 0
    weekly: bool = False
    chosen: bool = False

    async def tapped(self, context: Context) -> None:
        require_organiser(context)
        zone, now = zone_of(context.settings, context.guild_id), context.now()
        tournament, today = (await self.read(context)).tournament, datetime.fromtimestamp(now, zone)
        draft = self
        if self.day == date.min:
            when = datetime.combine(today.date() + timedelta(today.time() >= _EVENING), _EVENING)
            when = datetime.fromtimestamp(tournament.starts_at, zone) if tournament.starts_at else when
            draft = StartTime(tournament.id, when.date(), when.hour, when.minute, tournament.weekly)
        if not self.chosen:
            has_time = tournament.starts_at is not None
            await context.reply.update(
                start_time_screen(draft, today.date(), zone_line(context), has_time=has_time)
            )
            return
        starts_at = datetime.combine(draft.day, time(draft.hour, draft.minute), zone).timestamp()
        await self.change(
            context, partial(starting.set_time, starts_at=starts_at, now=now, weekly=self.weekly)
        )
        await context.reply.update(screen(start_text(starts_at, weekly=self.weekly)))


class NoStartTime(TournamentButton):
    async def tapped(self, context: Context) -> None:
        require_organiser(context)
        await self.change(
            context, partial(starting.set_time, starts_at=None, now=context.now(), weekly=False)
        )
        await context.reply.update(screen(_("It starts when an organiser taps **Start**.")))


def start_text(starts_at: float, *, weekly: bool) -> str:
    """Discord shows it in each reader's own time zone."""
    text = _("Weekly, from {when}") if weekly else _("Starts {when}")
    return text.format(when=f"<t:{int(starts_at)}:f>")


def start_time_screen(draft: StartTime, today: date, zone: str, *, has_time: bool) -> Screen:
    def choices(name: str, drafts: list[tuple[StartTime, str]]) -> Component:
        return menu(ButtonMenu(name), {each.custom_id: label for each, label in drafts}, draft.custom_id)

    days = [today + timedelta(ahead) for ahead in range(_DAYS_OFFERED)]
    repeats = {False: _("Once"), True: _("Every week")}
    buttons = [button(_("Set"), replace(draft, chosen=True), "green"), button(_("Cancel"), Cancel())]
    return screen(
        "### " + _("Start at a set time") + f"\n{small(zone)}",
        choices("day", [(replace(draft, day=day), f"{_weekday(day)} {day}") for day in days]),
        choices("hour", [(replace(draft, hour=hour), f"{hour:02}:{draft.minute:02}") for hour in range(24)]),
        choices("minute", [(replace(draft, minute=minute), _minute_text(minute)) for minute in _MINUTES]),
        choices("repeat", [(replace(draft, weekly=weekly), label) for weekly, label in repeats.items()]),
        row(*buttons, *([button(_("No set time"), NoStartTime(draft.tournament_id))] if has_time else [])),
    )


def _minute_text(minute: int) -> str:
    return _("{count} minutes past").format(count=minute) if minute else _("On the hour")


def _weekday(day: date) -> str:
    names = [
        _("Monday"),
        _("Tuesday"),
        _("Wednesday"),
        _("Thursday"),
        _("Friday"),
        _("Saturday"),
        _("Sunday"),
    ]
    return names[day.weekday()]
