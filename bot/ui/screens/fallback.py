"""The least that lets a deal go on, for when a bug of ours keeps a screen from being drawn."""

from bot.locales import _
from bot.render.words import hand_text
from bot.storage.records import Phase
from bot.tables.table import Table
from bot.ui.actions.dealing import StartDeal
from bot.ui.actions.opening import PlayAgain
from bot.ui.actions.playing import my_hand_button
from bot.ui.actions.seating import Join
from bot.ui.screens.names import seat_names
from bot.ui.screens.panel_state import PanelState
from bot.ui.screens.parts import GREY, Component, Screen, box, button, row, screen


def bare_table_screen(table: Table) -> Screen:
    return screen(box(_seats_text(table), row(*_buttons(table), my_hand_button(table.id)), colour=GREY))


def bare_panel_screen(state: PanelState) -> Screen:
    table = state.table
    lines = [_("Something went wrong on my side. Try again")]
    if table is None:
        return screen(*lines)
    lines.append(_seats_text(table))
    if table.position and table.phase is Phase.PLAYING and (seat := table.seat_of(state.user_id)) is not None:
        lines += [hand_text(table.position.hand(seat)), _("`/bigtwo play` takes a typed move.")]
    return screen("\n".join(lines), row(*_buttons(table), my_hand_button(table.id)))


def _seats_text(table: Table) -> str:
    lines, results = [], table.deal.results if table.deal else ()
    for seat, name in enumerate(seat_names(table)):
        if results:
            penalty = _("penalty **{points}**").format(points=results[seat].penalty)
            lines.append(
                "🏆 " + _("{name} wins").format(name=name) if results[seat].won else f"{name} · {penalty}"
            )
        else:
            lines.append(f"{name} 👈" if seat in table.seats_to_act else name)
    return "\n".join(lines) or _("This table has closed.")


def _buttons(table: Table) -> list[Component]:
    if table.phase is Phase.LOBBY:
        return [button(_("Join"), Join(table.id)), button(_("Deal"), StartDeal(table.id))]
    return [button(_("Play again"), PlayAgain(table.id))] if table.phase is Phase.RESULT else []
