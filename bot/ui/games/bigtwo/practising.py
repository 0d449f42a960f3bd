"""`/bigtwo practice`, and its buttons."""

from dataclasses import replace

from bot.storage.archive import FinishedDeal
from bot.storage.records import Phase
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.kinds.practice import PRACTICE
from bot.tables.last_choices import remember_practice_choice, with_practice_choices
from bot.tables.options import LEVEL
from bot.tables.steps import practice
from bot.tables.table import Table
from bot.ui.actions import opening
from bot.ui.actions.alone import open_alone, table_tapped
from bot.ui.actions.context import ActionContext, Handler
from bot.ui.controls import Action
from bot.ui.games.bigtwo.practice import HARDER, NEW_DEAL, OPTIONS, TRY_AGAIN, UNDO
from bot.ui.screens.panel_state import Page


async def practise(context: ActionContext) -> None:
    """A deal that is under way is resumed, unless it is the one whose New deal was tapped."""
    lobby = _lobby(context)

    def step(current: Table | None) -> Table:
        resumed = current and current.phase is Phase.PLAYING and current.id != context.control.table_id
        return current if current and resumed else practice.new_deal(current, lobby)

    await open_alone(context, PRACTICE, step)


async def replay_from(context: ActionContext, finished: FinishedDeal, moves: int) -> None:
    lobby = _lobby(context)
    await open_alone(context, PRACTICE, lambda current: practice.replay_from(current, lobby, finished, moves))


async def _tap(context: ActionContext) -> None:
    text, settings = context.control.text, context.services.settings
    if text in ("", NEW_DEAL):
        return await practise(context)
    table = await table_tapped(context, PRACTICE)
    if text == HARDER:
        level = practice.next_level(table) or LEVEL.of(table)
        await remember_practice_choice(settings, context.person.id, BIG_TWO, LEVEL.name, level)
        return await practise(context)
    if text in (UNDO, TRY_AGAIN):
        step, lobby = practice.undo if text == UNDO else practice.try_again, _lobby(context)
        await context.change(lambda table: step(table, lobby))
    else:
        if text != OPTIONS:
            await remember_practice_choice(settings, context.person.id, BIG_TWO, text, context.choice)
        await _open_options(context)
    return await context.show_panel()


async def _open_options(context: ActionContext) -> None:
    lobby = _lobby(context)
    await context.change(lambda table: replace(table, next_options=lobby.options, next_rules=lobby.rules))
    context.panel.content.page = Page.OPTIONS


def _lobby(context: ActionContext) -> Table:
    return with_practice_choices(context.services.settings, opening.new_lobby(context, BIG_TWO))


BUTTONS: dict[Action, Handler] = {Action.PRACTICE: _tap}
