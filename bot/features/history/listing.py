"""`/bigtwo history`: a server's recent deals, the replay of one, and its strikes and bars."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.features.history import words
from bot.features.history.downloads import Download
from bot.locales import _
from bot.render.plain import plain_text
from bot.storage.archive import FinishedDeal, recent_deals
from bot.storage.rulings import recent_rulings
from bot.ui.actions.slow_answers import illustrate
from bot.ui.additions import Additions, deal_buttons
from bot.ui.context import Context
from bot.ui.controls import Control, read_control
from bot.ui.games.registry import screens_of
from bot.ui.handlers import Button, ButtonMenu, command
from bot.ui.pages.details import deal_on_record, details_button
from bot.ui.screens.illustrated import Illustrated, step_parts
from bot.ui.screens.parts import Component, Part, Screen, button, menu, row, screen

DEALS_A_PAGE = RULINGS_A_PAGE = 6


@command("history", _("Replay this server's recent deals"))
async def show_history(context: Context) -> None:
    await ShowHistory().tapped(context)


class ShowHistory(Button):
    every_tap_counts = True
    mine: bool = False
    page: int = 0

    async def tapped(self, context: Context) -> None:
        database, guild_id = context.database, context.guild_id
        user_id = context.person.id if self.mine else None
        deals = await recent_deals(database, guild_id, user_id, self.page * DEALS_A_PAGE, DEALS_A_PAGE + 1)
        has_rulings = bool(await recent_rulings(database, guild_id, 0, 1))
        await context.show_page(history_screen(deals, self, has_rulings=has_rulings))


class ShowRulings(Button):
    every_tap_counts = True
    page: int = 0

    async def tapped(self, context: Context) -> None:
        skip = self.page * RULINGS_A_PAGE
        rulings = await recent_rulings(context.database, context.guild_id, skip, RULINGS_A_PAGE + 1)
        lines = ["### " + _("Strikes and bars"), *map(words.ruling_text, rulings[:RULINGS_A_PAGE])]
        turns = _newer_and_older(self.page, len(rulings) > RULINGS_A_PAGE, ShowRulings)
        buttons = row(*turns, button(_("Back"), ShowHistory()))
        await context.reply.update(screen("\n".join(lines), buttons))


class Replay(Button):
    every_tap_counts = True
    table_id: int
    mine: bool = False  # This and `page` are those of the history that Back returns to.
    page: int = 0
    step: int = 0
    arrow: str = ""
    came_from: str = ""  # The id of a button with no fields, if Back is to tap that instead.

    async def tapped(self, context: Context) -> None:
        finished = await deal_on_record(context, self.table_id)
        await illustrate(context, replay_screen(finished, self, context.person.id, context.drawing.additions))


def history_screen(deals: Sequence[FinishedDeal], asked: ShowHistory, *, has_rulings: bool = False) -> Screen:
    """`deals` has one more than a page, if there is another page."""
    shown, mine, page = deals[:DEALS_A_PAGE], asked.mine, asked.page
    parts: list[Part] = ["### " + (_("Your recent deals") if mine else _("Recent deals"))]
    if shown:
        named = list(zip(shown, words.page_names(shown), strict=True))
        replays = (Replay(each.table_id, mine, page).custom_id for each in shown)
        titles = dict(zip(replays, (plain_text(words.deal_title(*each)) for each in named), strict=True))
        picker = menu(ButtonMenu("deals"), titles, placeholder=_("Pick a deal to replay"))
        for option, (each, names) in zip(picker["components"][0]["options"], named, strict=True):
            option["description"] = words.people_text(each, names)
        parts += ["\n".join(words.summary_text(each, names) for each, names in named), picker]
    elif mine:
        parts.append(_("You haven't finished a deal here yet."))
    else:
        parts.append(_("No deal has been finished here yet. `/bigtwo start` opens a table."))
    turns = _newer_and_older(page, len(deals) > len(shown), partial(ShowHistory, mine))
    controls = row(*turns, button(_("All") if mine else _("Mine"), ShowHistory(not mine)))
    parts.append(controls)
    if has_rulings:
        parts.append(row(button(_("Strikes and bars"), ShowRulings())))
    return screen(*parts)


def replay_screen(
    finished: FinishedDeal, asked: Replay, reader_id: int, additions: Sequence[Additions]
) -> Illustrated:
    records, table_id = screens_of(finished).records, finished.table_id
    last = records.replay_steps(finished.deal)
    step = max(0, min(asked.step, last))
    progress, arrows = step_parts(
        step, last, partial(Replay, table_id, asked.mine, asked.page, came_from=asked.came_from)
    )
    extras = [button(_("Download"), Download(table_id)), details_button(table_id)]
    if finished.seat_of(reader_id) is not None:
        extras += deal_buttons(additions, finished.game_name, table_id)
    # The buttons come last: a phone holds on to the bottom of the chat, so there they can't move.
    heading = f"**{words.deal_name(finished)}** · {progress}\n-# {words.game_name(finished)}"
    back = button(_("Back"), read_control(asked.came_from) or ShowHistory(asked.mine, asked.page))
    return Illustrated([heading], records.replay_scene(finished, step), [row(*arrows, back), row(*extras)])


def _newer_and_older(page: int, has_older: bool, to_page: Callable[[int], Control]) -> list[Component]:
    newer = button(_("Newer"), to_page(page - 1), disabled=page == 0)
    return [newer, button(_("Older"), to_page(page + 1), disabled=not has_older)]
