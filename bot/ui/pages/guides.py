"""The help and the rules."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from bot.locales import _
from bot.render.guide import admin_commands_text, first_steps_text, other_commands_text, table_commands_text
from bot.storage.records import Phase
from bot.tables.focus import Meant
from bot.tables.games import GAMES, MAIN_GAME
from bot.tables.options import SIZE
from bot.tables.steps.dealing import upcoming
from bot.ui.actions.playing import way_back_buttons
from bot.ui.additions import Additions
from bot.ui.context import Context, TableContext
from bot.ui.games.registry import SCREENS
from bot.ui.handlers import Button, TableButton, command
from bot.ui.mentions import command_ids, with_tappable_commands
from bot.ui.screens.parts import Component, Part, Screen, Style, box, button, row, screen

HelpPage = Literal["first", "table", "more", "admins"]


@command("help", _("Show how to play here"))
async def show_help(context: Context) -> None:
    table = await context.own_table()
    await ShowHelp("first", table.id if table else 0).tapped(context)


@command("rules", _("Show the rules of Big Two"))
async def show_rules(context: Context) -> None:
    table = await context.own_table()
    await RulesPage(about=table.id if table else 0).tapped(context)


class ShowHelp(Button):
    page: HelpPage
    about: int  # The id of the table whose rules it leads to, or 0 for the server's.

    async def tapped(self, context: Context) -> None:
        ids, back = command_ids(context.interaction.client), await context.way_back(self.about)
        await context.show_page(help_screen(self, context.drawing.additions, ids, back))


class ShowRules(TableButton):
    """From a hand, which stays."""

    meant = Meant.PRESENT

    async def tapped(self, context: TableContext) -> None:
        table = await context.sit_down()
        await context.reply.private(await RulesPage(about=table.id).screen(context))


class RulesPage(Button):
    every_tap_counts = True
    game: str = ""  # With none, the table's.
    page: int = 0  # One that is out of range gives the nearest.
    about: int = 0  # A table's id. With none, or for another game than its own, the rules are the server's.

    async def tapped(self, context: Context) -> None:
        await context.show_page(await self.screen(context))

    async def screen(self, context: Context) -> Screen:
        focus, table_name = context.core.focus, ""
        table = (await focus.find(Meant.PRESENT, context.asker, self.about)).table if self.about else None
        game = GAMES.get(self.game) or (table.game if table else MAIN_GAME)
        rules, seats = context.settings.server_rules(context.guild_id, game), SIZE.default
        if table and table.game is game:
            to_play = upcoming(table) if table.phase is Phase.RESULT else table
            rules, seats = to_play.rules, to_play.size
            if focus.needs_naming(table, context.person.id):
                table_name = context.drawing.modes[table.mode].name(table)
        back = await context.way_back(self.about)
        asked = replace(self, game=game.name)
        return rules_screen(asked, rules, seats, context.drawing.additions, table_name, back)


def help_screen(asked: ShowHelp, additions: Sequence[Additions], ids: Mapping[str, int], back: int) -> Screen:
    labels: dict[HelpPage, str] = {"first": _("Back"), "table": _("At the table"), "more": _("More")}
    if asked.page in ("table", "more"):
        labels["admins"] = _("Admins")
    labels.pop(asked.page, None)
    others = [button(label, ShowHelp(page, asked.about)) for page, label in labels.items()]
    text = with_tappable_commands(_help_text(asked.page, additions), ids)
    added = _help_buttons(additions, "green")
    rules = button(_("Rules"), RulesPage(about=asked.about))
    return screen(box(text, row(*others), row(*added, rules, *way_back_buttons(back))))


def rules_screen(
    asked: RulesPage, rules: str, seats: int, additions: Sequence[Additions], table_name: str, back: int
) -> Screen:
    game = SCREENS[asked.game]
    pages = game.guide.rules_pages(rules, seats)
    page = max(0, min(asked.page, len(pages) - 1))
    caption = " · ".join(dict.fromkeys([table_name or game.title(), game.rules_name(rules)]))

    def turn_to(number: int, label: str, style: Style = "grey") -> Component:
        return button(label, replace(asked, page=number), style, disabled=not 0 <= number < len(pages))

    parts: list[Part] = [pages[page]]
    if len(pages) > 1:
        turns = row(turn_to(page - 1, _("Previous")), turn_to(page + 1, _("Next"), "green"))
        parts += [f"-# {caption} · {page + 1}/{len(pages)}", turns]
    else:
        parts.append(f"-# {caption}")
    added = _help_buttons(additions, "blue") if asked.game == MAIN_GAME.name else []
    if page == 0 and (others := [*added, *_other_games(game.title(), asked.about)]):
        parts.insert(2, row(*others))  # Above the rest, which then stay put as the pages turn.
    to_help = button(_("Help"), ShowHelp("first", asked.about))
    return screen(box(*parts, row(to_help, *way_back_buttons(back))))


def _help_text(page: HelpPage, additions: Sequence[Additions]) -> str:
    if page in ("first", "table"):
        return first_steps_text() if page == "first" else table_commands_text()
    added = "\n".join(filter(None, (each.help_text(for_admins=page == "admins") for each in additions)))
    return admin_commands_text(added) if page == "admins" else other_commands_text(added)


def _help_buttons(additions: Sequence[Additions], style: Style) -> list[Component]:
    return [added for each in additions for added in each.help_buttons(style)]


def _other_games(title: str, about: int) -> list[Component]:
    """Forms of one game share a title, and get one button."""
    names: dict[str, str] = {}
    for name, game in SCREENS.items():
        names.setdefault(game.title(), name)
    del names[title]
    label = _("Rules of {game}")
    return [button(label.format(game=other), RulesPage(name, about=about)) for other, name in names.items()]
