"""Setting the server's time zone, for any admin command that has a `time_zone` option."""

from abc import abstractmethod

from discord import app_commands

from bot.locales import _
from bot.render.names import safe_name
from bot.render.zones import zone_label, zones_like, zones_meant
from bot.tables.settings import TIME_ZONE
from bot.ui.context import Context
from bot.ui.handlers import Button
from bot.ui.screens.parts import Part, Screen, menu, screen
from bot.ui.zones import zone_name

TypedZone = app_commands.Range[str, 1, 100]
describe_zone = app_commands.describe(
    time_zone=_("The server's time zone. Type a city, a country or an offset such as UTC+8")
)


async def suggest_zones(context: Context, typed: str) -> dict[str, str]:
    return _labels(context, zones_like(typed))


def zone_line(context: Context) -> str:
    zone = zone_name(context.settings, context.guild_id)
    return _("Server's time zone: **{zone}**").format(zone=zone.replace("_", " "))


class ZoneMenu(Button):
    """The list to pick a zone from. Each command has a subclass, which leads back to its own page."""

    for_admins = True

    @abstractmethod
    async def page(self, context: Context) -> Screen: ...

    async def tapped(self, context: Context) -> None:
        await self.set_zone(context, context.choice)

    async def set_zone(self, context: Context, typed: str) -> None:
        """And answer with the page, or else ask which zone is meant."""
        meant, name = zones_meant(typed), safe_name(typed)
        if len(meant) == 1:
            for service in context.services.values():
                await service.before_zone_change(context.guild_id)
            await context.settings.set(context.guild_id, TIME_ZONE, meant[0])
            await context.show_page(await self.page(context))
        elif zones := meant or zones_like(typed):
            question = _("Which time zone do you mean by {name}?").format(name=name)
            await context.show_page(screen(question, self._menu(context, zones)))
        else:
            unknown = _(
                "I know no time zone called {name}. Type a large city near you, or an offset such as UTC+8."
            )
            await context.tell(unknown.format(name=name))

    def question(self, context: Context) -> list[Part]:
        """For an admin, if an earlier release saved a zone that can be read in two ways."""
        saved = context.settings.get(context.guild_id, TIME_ZONE)
        zones = zones_meant(saved)
        if len(zones) < 2 or not context.interaction.permissions.manage_guild:
            return []
        doubt = _(
            "This server's time zone was saved as {name}, which can mean more than one. "
            "Until you pick, it is {zone}."
        )
        name, zone = (each.replace("_", " ") for each in (saved, zones[0]))
        return [doubt.format(name=name, zone=zone), self._menu(context, zones)]

    def _menu(self, context: Context, zones: list[str]) -> Part:
        return menu(self, _labels(context, zones), None, placeholder=_("Pick a time zone"))


def _labels(context: Context, zones: list[str]) -> dict[str, str]:
    return {zone: zone_label(zone, context.now()) for zone in zones}
