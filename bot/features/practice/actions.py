"""`/bigtwo practice`, and its buttons."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.features.practice import mode
from bot.features.practice.mode import PRACTICE
from bot.locales import _
from bot.storage.records import Phase
from bot.tables.focus import Meant
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.last_choices import remember_mode_choice, with_mode_choices
from bot.tables.options import LEVEL
from bot.tables.refusal import TableRefusal
from bot.tables.table import Table
from bot.ui.actions import opening
from bot.ui.actions.opening import open_personal, table_in_mode
from bot.ui.actions.playing import HandButton
from bot.ui.context import Context, TableContext
from bot.ui.controls import Control
from bot.ui.handlers import Button, TableButton, command


@command("practice", _("Play the computers in private, with hints and undo"))
async def practise(context: Context) -> None:
    await Practise().tapped(context)


class Practise(Button):
    """A deal that is under way is resumed."""

    async def tapped(self, context: Context) -> None:
        lobby = practice_lobby(context)

        def step(current: Table | None) -> Table:
            return current if current and current.phase is Phase.PLAYING else mode.new_deal(current, lobby)

        await open_personal(context, PRACTICE, step)


class NewPractice(TableButton):
    meant = Meant.PRESENT
    harder: bool = False
    sure: bool = False

    async def tapped(self, context: TableContext) -> None:
        table = context.found.table
        if not (table and table.id == self.table_id and table.mode is PRACTICE):  # It may be a second tap.
            return await Practise().tapped(context)
        if table.phase is Phase.PLAYING and table.deal and table.deal.own_moves(0) and not self.sure:
            return await ask_to_discard(context, replace(self, sure=True))
        if self.harder and (level := mode.next_level(table)):
            await _remember(context, LEVEL.name, level)
        lobby = practice_lobby(context)
        with suppress(TableRefusal):  # Another tap was first, and its deal is the one to show.
            await context.change(lambda table: mode.new_deal(table, lobby))
        return await context.show_panel()


async def ask_to_discard(context: TableContext, confirm: Control) -> None:
    text = (
        "### " + _("Discard this practice?") + "\n" + _("Its deal is unfinished, and can't be brought back.")
    )
    await context.ask(text, _("Yes, discard it"), confirm)


class Undo(HandButton):
    async def act(self, context: TableContext) -> None:
        table_in_mode(context, PRACTICE)
        await context.change(partial(mode.undo, lobby=practice_lobby(context)))


class TryAgain(HandButton):
    async def act(self, context: TableContext) -> None:
        table_in_mode(context, PRACTICE)
        await context.change(partial(mode.try_again, lobby=practice_lobby(context)))


class PracticeOptions(HandButton):
    chosen: str = ""  # For a menu, the name of what it chooses.

    async def act(self, context: TableContext) -> None:
        table_in_mode(context, PRACTICE)
        if self.chosen:
            await _remember(context, self.chosen, context.choice)
        lobby = practice_lobby(context)
        await context.change(lambda table: replace(table, next_options=lobby.options, next_rules=lobby.rules))
        context.panel.content.open_options()


def practice_lobby(context: Context) -> Table:
    return with_mode_choices(context.settings, opening.new_lobby(context, BIG_TWO), PRACTICE)


async def _remember(context: Context, name: str, code: str) -> None:
    await remember_mode_choice(context.settings, context.person.id, BIG_TWO, PRACTICE, name, code)
