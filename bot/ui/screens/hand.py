"""The panel while a deal is under way."""

from discord import ButtonStyle

from bot.locales import _
from bot.render.hand import in_rows, instruction, play_label, table_summary, tracker
from bot.render.menu import menu_titles
from bot.render.words import card_text, countdown, duration
from bot.storage.records import Presence
from bot.tables.game import PASS
from bot.tables.table import Table
from bot.tables.timing import PAUSE
from bot.ui.controls import Action, Control
from bot.ui.emojis import emoji_name
from bot.ui.screens.panel_state import PanelState, refresh_button, refresh_lines
from bot.ui.screens.parts import Component, Part, button, menu, row, seat_names
from engine import Card, View
from engine.cards import card_codes

NO_PLAY = "none"


def hand_parts(state: PanelState, table: Table, seat: int) -> list[Part]:
    assert table.game
    view, names = table.game.view(seat), seat_names(table)
    headline, advice = _prompt(state, table, view, names)
    if state.notice and not state.expiring:
        advice = f"❗ {state.notice}"
    unseen = tracker(view) if state.tracker and table.tracker else []
    status = "\n".join([*unseen, *table_summary(view, names), headline, advice])
    if state.more:
        return [status, *_more(state, table)]
    return [
        status,
        *_cards(state, table, view),
        _play_menu(state, table, view),
        *_actions(state, table, view),
    ]


def _prompt(state: PanelState, table: Table, view: View, names: list[str]) -> tuple[str, str]:
    """Always two short lines, so that the cards below stay where they are."""
    assert view.seat is not None
    seat = table.seats[view.seat]
    if state.expiring:
        return refresh_lines()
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
        if table.has_queued_pass(view.seat):
            advice = "⏭️ " + _("You'll pass until this trick ends")
        return _("Waiting for {name}").format(name=names[view.turn]), advice
    headline = "👉 " + (_("**Your turn** ends {when}") if table.timed else _("**Your turn**"))
    if state.hurry:
        headline = "⚠️ " + _("**Hurry!** Time's up {when}")
    return headline.format(when=countdown(table.deadline)), instruction(view)


def _cards(state: PanelState, table: Table, view: View) -> list[Component]:
    def card_button(card: Card) -> Component:
        control = Control(Action.CARD, table.id, text=card.code)
        style = ButtonStyle.primary if card in state.selection else ButtonStyle.secondary
        if not state.emojis:
            return button(card_text(card), control, style)
        emoji = {"id": str(state.emojis[card.suit]), "name": emoji_name(card.suit)}
        return button(str(card.rank), control, style, emoji=emoji)

    cards = (
        sorted(view.hand, key=lambda card: view.rules.suits.index(card.suit)) if state.by_suit else view.hand
    )
    return [row(*map(card_button, some)) for some in in_rows(cards)]


def _play_menu(state: PanelState, table: Table, view: View) -> Component:
    """Always there, and never disabled: disabling an open menu can trap it on a phone."""
    titles = menu_titles(view)
    nothing = _("Nothing beats it")
    placeholder = _("Pick a play…") if titles else nothing
    # Choosing what a menu already shows sends nothing, so each tap gives it a new id.
    return menu(
        Control(Action.PICK, table.id, state.tap), titles or {NO_PLAY: nothing}, placeholder=placeholder
    )


def _actions(state: PanelState, table: Table, view: View) -> list[Component]:
    assert view.seat is not None
    turn = table.turn_token or 0
    if view.turn == view.seat:
        passing = button(_("Pass"), Control(Action.PASS, table.id, turn, PASS))
    elif table.has_queued_pass(view.seat):
        passing = button(_("Undo pass"), Control(Action.UNDO_PASS, table.id), ButtonStyle.danger)
    else:
        passing = button(_("Pass"), Control(Action.QUEUE_PASS, table.id, turn))
    # Play names its cards and its turn, so that what was shown is what gets played.
    play = Control(Action.PLAY, table.id, turn, card_codes(state.selection))

    sort = Control(Action.SORT, table.id, text="rank" if state.by_suit else "suit")
    middle = button(_("By rank") if state.by_suit else _("By suit"), sort)
    if state.expiring:
        middle = refresh_button()
    elif table.paused and table.is_host(state.user_id):
        middle = button(_("End break"), Control(Action.RESUME, table.id), ButtonStyle.primary)
    return [
        row(passing, button(play_label(state.selection, view), play, ButtonStyle.success)),
        row(
            button(_("Clear"), Control(Action.CLEAR, table.id)),
            middle,
            button(_("More"), Control(Action.MORE, table.id)),
        ),
    ]


def _more(state: PanelState, table: Table) -> list[Part]:
    extras = []
    if table.tracker:
        label = _("Hide tracker") if state.tracker else _("Show tracker")
        extras.append(button(label, Control(Action.TRACKER, table.id, int(not state.tracker))))
    if table.is_host(state.user_id) and not table.paused:
        extras.append(
            button(_("Break ({time})").format(time=duration(PAUSE)), Control(Action.PAUSE, table.id))
        )
    return [
        row(button(_("Back to my cards"), Control(Action.HAND), ButtonStyle.primary)),
        *([row(*extras)] if extras else []),
        row(
            button(_("Rules"), Control(Action.RULES, table.id)),
            button(_("Settings"), Control(Action.PREFERENCES, table.id)),
        ),
        row(button(_("Leave the deal"), Control(Action.LEAVE, table.id), ButtonStyle.danger)),
        "-# " + _("If you leave, a computer plays your cards, and the penalty is still yours."),
    ]
