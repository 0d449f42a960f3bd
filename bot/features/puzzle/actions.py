"""`/bigtwo puzzle`, and its buttons."""

import asyncio
from dataclasses import dataclass

from bot.features.puzzle.finding import first_missed_win
from bot.features.puzzle.mode import PUZZLE, PuzzleState, new_puzzle, puzzle_rules, with_help_noted
from bot.features.puzzle.service import PuzzleStock
from bot.features.puzzle.store import latest_deals, puzzle_record
from bot.locales import _
from bot.storage.records import Phase
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.table import Table
from bot.ui.actions import opening
from bot.ui.actions.opening import open_personal, table_in_mode
from bot.ui.actions.playing import HandButton
from bot.ui.context import Context, TableContext
from bot.ui.handlers import Button, command
from bot.ui.screens.panel_state import PanelRecord
from engine import Reason, Refusal, View
from engine.bigtwo.sure_wins import SureWins


@command("puzzle", _("Find the way to go out, whatever the others hold"))
async def puzzle(context: Context) -> None:
    await OpenPuzzle().tapped(context)


class OpenPuzzle(Button):
    """One that is under way is resumed, unless it is the one to skip."""

    skips: int = 0  # A table's id.

    async def tapped(self, context: Context) -> None:
        def is_kept(table: Table | None) -> bool:
            return table is not None and table.phase is Phase.PLAYING and table.id != self.skips

        current = await context.tables.private_table(context.person.id, context.guild_id, PUZZLE)
        new = None if is_kept(current) else await _next_puzzle(context)

        def step(table: Table | None) -> Table:
            if (wanted := table if is_kept(table) else new or table) is None:
                raise TableRefusal(TableReason.OLD_TABLE)
            return wanted

        await open_personal(context, PUZZLE, step)


@dataclass(frozen=True)
class PassAdvised(PanelRecord):
    at: tuple[int, int | None] | None = None  # The table's id, and its turn token.


class ShowSureMove(HandButton):
    async def act(self, context: TableContext) -> None:
        table = table_in_mode(context, PUZZLE)
        if not table.people_to_act:
            raise Refusal(Reason.NOT_YOUR_TURN if table.phase is Phase.PLAYING else Reason.DEAL_OVER)
        move = (await asyncio.to_thread(SureWins(table.view(View, 0)).shortest_way))[0]
        await context.change(with_help_noted)
        context.panel.content.select(move.cards if move else ())
        context.panel.content.keep(PassAdvised(None if move else (table.id, table.turn_token)))


async def _next_puzzle(context: Context) -> Table:
    """A win that they have missed comes first."""
    database, guild_id, user_id = context.database, context.guild_id, context.person.id
    record = await puzzle_record(database, guild_id, user_id)
    deals = await latest_deals(database, guild_id, user_id)
    if missed := await asyncio.to_thread(first_missed_win, deals, user_id, record.looked_until):
        setup, looked_until = missed
    else:
        rules = puzzle_rules(context.settings.server_rules(guild_id, BIG_TWO))
        setup = await context.service(PuzzleStock).take(rules, record.next_length)
        looked_until = max([record.looked_until, *(each.finished_at for each in deals)])
    state = PuzzleState(setup.plays, is_own=missed is not None, looked_until=looked_until)
    return new_puzzle(opening.new_lobby(context, BIG_TWO), setup.deal, state)
