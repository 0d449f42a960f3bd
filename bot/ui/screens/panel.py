"""A player's private panel: a waiting room, then their hand, then the result."""

from discord import ButtonStyle

from bot.locales import _
from bot.storage.records import Phase, Presence
from bot.tables.table import Table
from bot.ui.controls import Action, Control
from bot.ui.games import screens_of
from bot.ui.screens.lobby import lobby_seats_text
from bot.ui.screens.panel_state import PanelState, refresh_button, refresh_lines
from bot.ui.screens.parts import (
    Part,
    Screen,
    button,
    row,
    screen,
)
from bot.ui.screens.public import closing_text, result_parts


def panel_screen(state: PanelState) -> Screen:
    return screen(*_parts(state))


def _parts(state: PanelState) -> list[Part]:
    table = state.table
    seat = table.seat_of(state.user_id) if table else None
    if table and table.phase is Phase.PLAYING and seat is not None:
        return screens_of(table).hand(state, table, seat)
    if table and table.phase is Phase.LOBBY:
        parts = _in_lobby(state, table)
    elif table and table.scored:
        parts = result_parts(table)
    elif table and table.phase is Phase.CLOSED:
        parts = [closing_text(table)]
    else:
        parts = [
            _("You have no hand at this table."),
            row(button(_("Play again"), Control(Action.AGAIN), ButtonStyle.success)),
        ]
    return [*parts, f"❗ {state.notice}"] if state.notice else parts


def _in_lobby(state: PanelState, table: Table) -> list[Part]:
    buttons = [button(_("Leave"), Control(Action.LEAVE, table.id))]
    if table.presence_of(state.user_id) is not Presence.HERE:
        text = _("You haven't joined this deal.")
        buttons = [button(_("Join"), Control(Action.JOIN, table.id), ButtonStyle.primary)]
    elif state.expiring:
        text = "\n".join(refresh_lines())
        buttons.append(refresh_button(table))
    elif table.is_host(state.user_id) and not table.game.by_invitation:
        text = _("Your cards will appear here. Tap **Deal** when everyone has joined.")
        buttons.append(button(_("Deal"), Control(Action.DEAL, table.id), ButtonStyle.success))
    else:
        text = _("Your cards will appear here.")
    # Who has joined is repeated, since after Play again the lobby may be out of sight.
    return [f"{text}\n-# " + lobby_seats_text(table).replace("\n", "\n-# "), row(*buttons)]
