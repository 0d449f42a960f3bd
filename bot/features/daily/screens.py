"""What the panel of a try at the daily deal shows."""

from dataclasses import dataclass

from bot.features.daily.actions import boards_button, share_button
from bot.features.daily.board_store import DayStanding
from bot.features.daily.mode import DAILY, day_of
from bot.features.daily.words import result_text
from bot.locales import _
from bot.render.words import cards_text, countdown
from bot.storage.records import Phase, net_points
from bot.tables.table import Table
from bot.ui.games.bigtwo.hand import Extras, hand_parts
from bot.ui.screens.contracts import PersonalScreens
from bot.ui.screens.names import seat_names
from bot.ui.screens.panel_state import PanelRecord, PanelState
from bot.ui.screens.parts import Part, row, small
from engine import View
from engine.cards import parse_cards


@dataclass(frozen=True)
class ShownStanding(PanelRecord):
    standing: DayStanding | None = None


class DailyScreens(PersonalScreens):
    mode = DAILY

    def name(self, table: Table) -> str:
        return _("Daily deal")

    def caption(self, table: Table) -> str:
        """A result has its own."""
        ends = _("Daily deal · ends {when}").format(when=countdown(table.deadline))
        return ends if table.phase is Phase.PLAYING else ""

    def hand(self, state: PanelState, table: Table, seat: int) -> list[Part]:
        return hand_parts(state, table, seat, Extras(more=(boards_button(day_of(table), table.id),)))

    def result(self, state: PanelState, table: Table) -> list[Part]:
        assert table.deal
        day, net = day_of(table), net_points([result.penalty for result in table.deal.results])[0]
        buttons = row(share_button(day), boards_button(day, table.id), *state.deal_buttons(table))
        return [result_text(day, net, state.record(ShownStanding).standing, _ending(table)), buttons]

    def without_a_table(self) -> list[Part]:
        return [_("This try at the daily deal is over. `/bigtwo daily` shows what is next.")]

    def leave_warning(self, table: Table, user_id: int) -> str:
        return _("If you leave, a computer finishes your only try today, and that is your result.")


def _ending(table: Table) -> list[str]:
    """The winner with the last play, and then the cards that each other seat was left with."""
    assert table.deal
    names, last = seat_names(table), table.deal.moves[-1]
    played = cards_text(parse_cards(last.move))
    lines = [_("{name} went out with {cards}").format(name=f"**{names[last.seat]}**", cards=played)]
    for seat, name in enumerate(names):
        if hand := table.view(View, seat).hand:
            lines.append(small(_("{name} kept {cards}").format(name=name, cards=cards_text(hand))))
    return lines
