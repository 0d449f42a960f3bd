"""A player's private panel: what its mode shows, inside what every panel has."""

from bot.locales import _
from bot.storage.records import Phase
from bot.tables.refusal import TableReason
from bot.tables.steps import groups
from bot.tables.table import Table
from bot.ui.actions.playing import ShowHand
from bot.ui.actions.seating import Leave
from bot.ui.pages.details import details_button
from bot.ui.pages.guides import ShowRules
from bot.ui.pages.preferences import ShowPreferences
from bot.ui.screens.contracts import ModeScreens
from bot.ui.screens.panel_state import PanelPage, PanelState
from bot.ui.screens.parts import Part, Screen, button, row, screen, small
from bot.ui.screens.refusals import table_refusal_text


def panel_screen(state: PanelState, screens: ModeScreens) -> Screen:
    table, refusal = state.table, [f"❗ {state.refusal}"] if state.refusal else []
    if table is None:
        return screen(*screens.without_a_table(), *refusal)
    if groups.is_removed(table, state.user_id):
        parts: list[Part] = [_("You were removed from this table.")]
    elif state.barred:
        parts = [table_refusal_text(TableReason.BARRED, table, "")]
    elif state.question:
        back = [button(_("Back"), ShowHand(table.id))] if state.question.has_way_back else []
        parts = [state.question.text, row(*back, *state.question.answers)]
    elif table.phase is Phase.PLAYING and (seat := table.seat_of(state.user_id)) is not None:
        parts = screens.hand(state, table, seat)
        if state.page is PanelPage.MORE:
            parts += _rest_of_more(table, screens.leave_warning(table, state.user_id))
    else:
        parts = [*screens.outside_a_deal(state, table), *refusal]
    if state.named and (caption := screens.caption(table)):
        # In the first text if it can be, since each component costs height.
        parts[:1] = (
            [f"{small(caption)}\n{parts[0]}"] if isinstance(parts[0], str) else [small(caption), parts[0]]
        )
    return screen(*parts)


def _rest_of_more(table: Table, leave_warning: str) -> list[Part]:
    pages = [button(_("Rules"), ShowRules(table.id)), button(_("Settings"), ShowPreferences(table.id))]
    if table.mode.on_record:  # Off the record, the seed stays secret.
        pages.append(details_button(table.id))
    leave = button(_("Leave the deal"), Leave(table.id), "red")
    return [row(*pages), row(leave), small(leave_warning)]
