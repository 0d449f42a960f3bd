"""A player's private panel: a waiting room, then their hand, then the result."""

from typing import NamedTuple

from discord import ButtonStyle

from bot.locales import _
from bot.render.hand import in_rows, instruction, play_label, table_summary
from bot.render.words import card_text, countdown, duration
from bot.storage.records import Phase, Presence
from bot.tables.bigtwo import PASS
from bot.tables.table import Table
from bot.tables.timing import PAUSE
from bot.ui.controls import Action, Control
from bot.ui.screens.parts import (
    Component,
    Part,
    Screen,
    button,
    play_again_button,
    row,
    screen,
    seat_names,
)
from bot.ui.screens.public import closing_text, lobby_seats_text, result_parts
from engine import Card, View
from engine.cards import card_codes


class PanelState(NamedTuple):
    user_id: int
    table: Table | None
    selection: tuple[Card, ...] = ()
    notice: str | None = None
    more: bool = False  # The rarer buttons are showing in place of the cards.
    hurry: bool = False
    expiring: bool = False


def panel_screen(state: PanelState) -> Screen:
    table = state.table
    seat = table.seat_of(state.user_id) if table else None
    if table and table.phase is Phase.PLAYING and seat is not None:
        return screen(*_in_play(state, table, seat))
    if table and table.phase is Phase.LOBBY:
        parts = _in_lobby(state, table)
    elif table and table.scored:
        parts = result_parts(table)
    elif table and table.phase is Phase.CLOSED:
        parts = [closing_text(table)]
    else:
        parts = [_("You have no hand at this table."), row(play_again_button())]
    return screen(*parts, *([f"❗ {state.notice}"] if state.notice else []))


def _in_lobby(state: PanelState, table: Table) -> list[Part]:
    buttons = [button(_("Leave"), Control(Action.LEAVE, table.id))]
    if table.presence_of(state.user_id) is not Presence.HERE:
        text = _("You haven't joined this deal.")
        buttons = [button(_("Join"), Control(Action.JOIN, table.id), ButtonStyle.primary)]
    elif state.expiring:
        text = "\n".join(_refresh_lines())
        buttons.append(_refresh_button())
    elif table.is_host(state.user_id):
        text = _("Your cards will appear here. Tap **Deal** when everyone has joined.")
        buttons.append(button(_("Deal"), Control(Action.DEAL, table.id), ButtonStyle.success))
    else:
        text = _("Your cards will appear here.")
    # Who has joined is repeated, since after Play again the lobby may be out of sight.
    return [f"{text}\n-# " + lobby_seats_text(table).replace("\n", "\n-# "), row(*buttons)]


def _in_play(state: PanelState, table: Table, seat: int) -> list[Part]:
    assert table.game
    view, names = table.game.view(seat), seat_names(table)
    headline, advice = _prompt(state, table, view, names)
    if state.notice and not state.expiring:
        advice = f"❗ {state.notice}"
    status = "\n".join([*table_summary(view, names), headline, advice])
    return [status, *(_more(state, table) if state.more else _cards(state, table, view))]


def _prompt(state: PanelState, table: Table, view: View, names: list[str]) -> tuple[str, str]:
    """Always two short lines, so that the cards below stay where they are."""
    assert view.seat is not None
    seat = table.seats[view.seat]
    if state.expiring:
        return _refresh_lines()
    if table.ending:
        return _("**The table is closing**"), _("Computers play the deal out")
    if seat.presence is Presence.AWAY:
        return _("**A computer is playing for you**"), _("Tap any button to come back")
    if table.paused_until is not None:
        return "☕ " + _("**On a break**"), _("Play goes on {when}").format(
            when=countdown(table.paused_until)
        )
    if view.turn != view.seat:
        advice = _("Your time ran out last turn") if seat.timeouts else _("You can pick cards meanwhile")
        return _("Waiting for {name}").format(name=names[view.turn]), advice
    headline = _("**Your turn** ends {when}") if table.timed else _("**Your turn**")
    if state.hurry:
        headline = _("**Hurry!** Time's up {when}")
    mark = "⚠️" if state.hurry else "👉"
    return f"{mark} {headline.format(when=countdown(table.deadline))}", instruction(view)


def _cards(state: PanelState, table: Table, view: View) -> list[Part]:
    def card_button(card: Card) -> Component:
        style = ButtonStyle.primary if card in state.selection else ButtonStyle.secondary
        return button(card_text(card), Control(Action.CARD, table.id, text=card.code), style)

    turn = table.turn_token or 0
    # Play names its cards and its turn, so that what was shown is what gets played.
    play = Control(Action.PLAY, table.id, turn, card_codes(state.selection))
    last_row = [button(_("More"), Control(Action.MORE, table.id))]
    if state.expiring:
        last_row.append(_refresh_button())
    elif table.paused and table.is_host(state.user_id):
        last_row.append(button(_("End the break"), Control(Action.RESUME, table.id), ButtonStyle.primary))
    return [
        *(row(*map(card_button, cards)) for cards in in_rows(view.hand)),
        row(
            button(_("Pass"), Control(Action.PASS, table.id, turn, PASS)),
            button(play_label(state.selection, view), play, ButtonStyle.success),
        ),
        row(button(_("Clear"), Control(Action.CLEAR, table.id)), *last_row),
    ]


def _more(state: PanelState, table: Table) -> list[Part]:
    buttons = [button(_("Rules"), Control(Action.RULES, table.id))]
    if table.is_host(state.user_id) and not table.paused:
        label = _("Break for {time}").format(time=duration(PAUSE))
        buttons.append(button(label, Control(Action.PAUSE, table.id)))
    return [
        row(button(_("Back to my cards"), Control(Action.HAND), ButtonStyle.primary)),
        row(*buttons),
        row(button(_("Leave the deal"), Control(Action.LEAVE, table.id), ButtonStyle.danger)),
        "-# " + _("If you leave, a computer plays your cards, and the penalty is still yours."),
    ]


def _refresh_lines() -> tuple[str, str]:
    return "🔄 " + _("**This has stopped updating**"), _("Tap to refresh")


def _refresh_button() -> Component:
    return button(_("Refresh"), Control(Action.HAND), ButtonStyle.primary)
