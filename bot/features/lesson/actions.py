"""`/bigtwo learn`, and the lesson's buttons."""

from contextlib import suppress
from dataclasses import dataclass

from bot.features.lesson.mode import LESSON, WHOLE_DEAL, advised_move, at_part
from bot.features.lesson.words import ending_text
from bot.features.practice.actions import Practise
from bot.features.puzzle.actions import OpenPuzzle
from bot.locales import _
from bot.storage.records import Ending, Phase
from bot.tables.games.bigtwo import BIG_TWO, decode_rules
from bot.tables.refusal import TableRefusal
from bot.ui.actions import opening
from bot.ui.actions.opening import open_personal, table_in_mode
from bot.ui.actions.playing import HandButton
from bot.ui.context import Context, TableContext
from bot.ui.handlers import Button, TableButton, command
from bot.ui.pages.guides import RulesPage
from bot.ui.screens.panel_state import PanelRecord
from bot.ui.screens.parts import Screen, button, row, screen, small
from engine import Reason, Refusal


@command("learn", _("Learn Big Two in five minutes, by playing"))
async def learn(context: Context) -> None:
    await Learn().tapped(context)


class Learn(Button):
    async def tapped(self, context: Context) -> None:
        lobby = opening.new_lobby(context, BIG_TWO)
        await open_personal(context, LESSON, lambda current: current or at_part(lobby, 0))


@dataclass(frozen=True)
class AdviceAsked(PanelRecord):
    at: tuple[int, int | None] | None = None  # The table's id, and its turn token.


class ShowAdvice(HandButton):
    async def act(self, context: TableContext) -> None:
        table = table_in_mode(context, LESSON)
        if not table.people_to_act:
            raise Refusal(Reason.NOT_YOUR_TURN if table.phase is Phase.PLAYING else Reason.DEAL_OVER)
        move = advised_move(table)
        context.panel.content.select(move.cards if move else ())
        context.panel.content.keep(AdviceAsked((table.id, table.turn_token)))


class GoToPart(TableButton):
    """Past the whole deal, the panel becomes an ordinary page."""

    part: int

    async def tapped(self, context: TableContext) -> None:
        if 0 <= self.part <= WHOLE_DEAL:
            table_in_mode(context, LESSON)
            lobby = opening.new_lobby(context, BIG_TWO)
            await context.change(lambda _table: at_part(lobby, self.part))
            await context.show_panel()
            return
        with suppress(TableRefusal):  # The first of two taps has closed it.
            table_in_mode(context, LESSON)
            await context.change(lambda table: table.closed(Ending.ENDED))
        context.panel.let_go()
        await context.reply.update(ending_screen(context.settings.server_rules(context.guild_id, BIG_TWO)))


def ending_screen(server_rules: str) -> Screen:
    practise = button(_("Practise"), Practise(), "green")
    puzzle = button(_("Puzzle"), OpenPuzzle())
    rules = button(_("Rules"), RulesPage())
    return screen(
        small(_("Lesson")) + "\n" + ending_text(decode_rules(server_rules)), row(practise, puzzle, rules)
    )
