"""`/bigtwo-admin season`: ending one by hand, or having them end themselves."""

from functools import partial

from bot.features.standings import season_store
from bot.features.standings.board_store import present_season
from bot.features.standings.season_screens import podium_text, winners_screen
from bot.features.standings.season_service import Seasons
from bot.features.standings.season_store import Hindrance, Winners
from bot.locales import _, speaking
from bot.render.words import countdown
from bot.tables.refusal import TableReason, TableRefusal
from bot.ui.access import access_trouble, membership_trouble
from bot.ui.context import Context
from bot.ui.handlers import Button, command
from bot.ui.pages.confirming import confirmation
from bot.ui.pages.zone import TypedZone, ZoneMenu, describe_zone, suggest_zones, zone_line
from bot.ui.screens.parts import Component, Screen, menu, screen, small
from bot.ui.transport.faults import CallFailed


@command(
    "season",
    _("End the season, or have seasons end monthly or quarterly"),
    for_admins=True,
    suggest={"time_zone": suggest_zones},
)
@describe_zone
async def show_season(context: Context, time_zone: TypedZone | None = None) -> None:
    if time_zone is not None:
        await PickSeasonZone().set_zone(context, time_zone)
        return
    season = await present_season(context.database, context.guild_id)
    winners = await context.database.snapshot(
        partial(season_store.winners_if_ended, guild_id=context.guild_id)
    )
    plan = context.service(Seasons).plan_of(context.guild_id)
    await context.reply.private(season_screen(season, winners, plan.months if plan else 0))


class EndSeason(Button):
    for_admins = True
    season: int

    async def tapped(self, context: Context) -> None:
        winners = await season_store.end_season(
            context.database, context.guild_id, self.season, context.now()
        )
        try:
            await context.reply.update(screen(_outcome_text(self.season, winners)))
        finally:
            if isinstance(winners, Winners):
                await _announce(context, winners)


class PlanSeasons(Button):
    for_admins = True

    async def tapped(self, context: Context) -> None:
        if context.choice not in _lengths():
            raise TableRefusal(TableReason.UNKNOWN_CHOICE)
        months, interaction = int(context.choice), context.interaction
        if months and (trouble := access_trouble(interaction) or await membership_trouble(interaction)):
            await context.tell(trouble)
            return
        await context.service(Seasons).plan(context.guild_id, months, context.channel_id)
        await context.reply.update(_plan_screen(context))


class PickSeasonZone(ZoneMenu):
    async def page(self, context: Context) -> Screen:
        return _plan_screen(context)


async def _announce(context: Context, winners: Winners) -> None:
    with speaking(context.server_language):
        news = winners_screen(winners)
    try:
        await context.reply.follow_in_public(news)
    except CallFailed:
        await context.post(news)


def season_screen(season: int, winners: Winners | Hindrance, months: int) -> Screen:
    if isinstance(winners, Hindrance):
        return screen(_outcome_text(season, winners), _length_menu(months))
    lines = [
        "### " + _("End season {number} now?").format(number=season),
        podium_text(winners),
        small(_("The result is announced here, and everyone starts afresh. A season can't be reopened.")),
    ]
    return confirmation("\n".join(lines), _("End the season"), EndSeason(season), _length_menu(months))


def _plan_screen(context: Context) -> Screen:
    seasons, guild_id = context.service(Seasons), context.guild_id
    plan, ends_at = seasons.plan_of(guild_id), seasons.end_of_present(guild_id)
    ending = _("This season goes on until an admin ends it.")
    if plan and ends_at:
        ending = _("This season ends {when}, and its winners are posted in {channel}.")
        ending = ending.format(when=countdown(ends_at), channel=f"<#{plan.channel_id}>")
    lines = [ending, zone_line(context), small(_("To change it, give this command a `time_zone`."))]
    return screen(
        "\n".join(lines), _length_menu(plan.months if plan else 0), *PickSeasonZone().question(context)
    )


def _outcome_text(season: int, outcome: Winners | Hindrance) -> str:
    text = _("Season {number} has ended.")
    if outcome is Hindrance.NO_DEALS:
        text = _("Season {number} has no deals yet, so it goes on.")
    elif outcome is Hindrance.UNSETTLED:
        text = _("Season {number} can't end until its ratings are worked out. Try again in a few minutes.")
    return text.format(number=season)


def _length_menu(months: int) -> Component:
    return menu(PlanSeasons(), _lengths(), str(months))


def _lengths() -> dict[str, str]:
    """By their months."""
    return {"0": _("Seasons end: by hand"), "1": _("Seasons end: monthly"), "3": _("Seasons end: quarterly")}
