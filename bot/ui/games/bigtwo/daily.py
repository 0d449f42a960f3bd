"""What the panel of a try at the daily deal shows."""

from bot.locales import _
from bot.render.words import countdown
from bot.storage.daily_boards import Period
from bot.storage.net import net_points
from bot.tables.daily.progress import Progress
from bot.tables.kinds.daily import DAILY
from bot.tables.table import Table
from bot.ui.games.bigtwo.hand import Extras, hand_parts
from bot.ui.games.kind_contract import KindScreens
from bot.ui.screens.daily import result_parts
from bot.ui.screens.daily_boards import board_button
from bot.ui.screens.panel_state import PanelState
from bot.ui.screens.parts import Component, Part, small


class DailyScreens(KindScreens):
    def hand(self, state: PanelState, table: Table, seat: int) -> list[Part]:
        ends = small(_("Daily deal · ends {when}").format(when=countdown(table.deadline)))
        return hand_parts(state, table, seat, Extras(above=(ends,), more=(_boards(table),)))

    def result(self, state: PanelState, table: Table, seat: int) -> list[Part]:
        assert table.deal
        net = net_points([result.penalty for result in table.deal.results])[seat]
        progress = state.game_state if isinstance(state.game_state, Progress) else None
        return result_parts(DAILY.day_of(table), net, progress, table.id, _boards(table))

    def closed_text(self) -> str:
        return _("This try at the daily deal is over. `/bigtwo daily` shows what is next.")


def _boards(table: Table) -> Component:
    day = DAILY.day_of(table)
    return board_button(Period(day, day), table.id)
