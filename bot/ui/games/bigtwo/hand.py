"""The panel while a deal of Big Two is under way."""

from typing import NamedTuple

from discord import ButtonStyle

from bot.locales import _
from bot.render.bigtwo.advice import split_text, suggestion_text
from bot.render.bigtwo.hand import (
    in_rows,
    instruction,
    play_label,
    selection_text,
    table_summary,
    tracker,
    waiting_text,
)
from bot.render.bigtwo.menu import menu_titles
from bot.render.bigtwo.places import own_place_text
from bot.tables.games.bigtwo import TRACKER
from bot.tables.games.bigtwo_advice import Hint, gives_hints
from bot.tables.games.contract import PASS
from bot.tables.table import Table
from bot.ui.controls import Action, Control
from bot.ui.screens.names import seat_names
from bot.ui.screens.panel_parts import (
    Prompt,
    card_button,
    interruption,
    more_parts,
    spare_button,
    status_text,
    waiting_for,
    your_turn,
)
from bot.ui.screens.panel_state import Page, PanelState
from bot.ui.screens.parts import Component, Part, button, menu, row
from engine import Card, View
from engine.cards import card_codes

NO_PLAY = "none"


class Aids(NamedTuple):
    """What a panel remembers for Big Two."""

    tracker: bool = False
    hint: Hint | None = None

    @staticmethod
    def of(game_state: object) -> "Aids":
        return game_state if isinstance(game_state, Aids) else Aids()


class Extras(NamedTuple):
    """What a kind of table adds to the hand."""

    above: tuple[str, ...] = ()  # A hand of 13 has room for one small line.
    button: Component | None = None  # In place of sorting, which goes behind More.
    more: tuple[Component, ...] = ()
    below: tuple[str, ...] = ()  # Until a hint takes their place.
    turn: Prompt | None = None  # In place of the usual one, on their turn.
    hint: Control | None = None  # In place of the expert's.


_NO_EXTRAS = Extras()


def hand_parts(state: PanelState, table: Table, seat: int, extras: Extras = _NO_EXTRAS) -> list[Part]:
    view, names = table.view(View, seat), seat_names(table)
    aids = Aids.of(state.game_state)
    unseen = tracker(view) if aids.tracker and TRACKER.of(table) else []
    prompt = interruption(state, table, seat) or _prompt(state, table, seat, extras.turn)
    status = status_text(state, [*extras.above, *unseen, *table_summary(view, names)], prompt)
    if state.page is Page.MORE:
        sort = [_sort_button(state, table)] if extras.button else []
        return [status, *more_parts(state, table, *extras.more, *sort, *_tracker_buttons(aids, table))]
    if not view.hand:
        rest = [
            spare_button(state, table) or extras.button,
            button(_("More"), Control(Action.MORE, table.id)),
        ]
        return [status, row(*filter(None, rest))]
    return [
        status,
        *_cards(state, table, view),
        _play_menu(state, table, view),
        *_actions(state, table, view, extras),
        *(_hint(aids.hint, table, view) or extras.below),
    ]


def _tracker_buttons(aids: Aids, table: Table) -> list[Component]:
    label = _("Hide tracker") if aids.tracker else _("Show tracker")
    return (
        [button(label, Control(Action.TRACKER, table.id, on=int(not aids.tracker)))]
        if TRACKER.of(table)
        else []
    )


def _hint(hint: Hint | None, table: Table, view: View) -> list[str]:
    """Below the buttons, so that none of them moves. The split holds for as long as the hand does."""
    if hint is None or hint.table_id != table.id or hint.view.hand != view.hand:
        return []
    still_to_move = view.turn == view.seat and len(view.history) == len(hint.view.history)
    split = split_text(hint.plays)
    return [f"{suggestion_text(hint.move, hint.because)}\n{split}" if still_to_move else split]


def _prompt(state: PanelState, table: Table, seat: int, own_turn: Prompt | None) -> Prompt:
    view = table.view(View, seat)
    if not view.hand:
        return own_place_text(view, seat), _("The others play on for their places")
    if state.passing:
        return "⏭️ " + _("Passing for you"), _("You asked to") if view.legal_plays else _("Nothing beats it")
    if view.turn == seat:
        headline, advice = own_turn or (your_turn(state, table), instruction(view))
        if state.offers_auto_pass:
            advice = _("You can't beat it. Auto-pass from now on?")
    else:
        headline, advice = waiting_for(table, view.turn), waiting_text(view)
        if table.has_queued_pass(seat):
            return headline, "⏭️ " + _("You'll pass until this round ends")
        if table.seats[seat].timeouts:
            advice = _("Your time ran out last turn")
    return headline, selection_text(state.selection) if state.selection and not _must_pass(view) else advice


def _must_pass(view: View) -> bool:
    return view.turn == view.seat and not view.legal_plays


def _cards(state: PanelState, table: Table, view: View) -> list[Component]:
    cards = (
        sorted(view.hand, key=lambda card: view.rules.suit_order.index(card.suit))
        if state.by_suit
        else view.hand
    )

    def toggle(card: Card) -> Component:
        return card_button(state, card, Control(Action.CARD, table.id, card.code), card in state.selection)

    return [row(*map(toggle, some)) for some in in_rows(tuple(cards))]


def _play_menu(state: PanelState, table: Table, view: View) -> Component:
    """Always there, and never disabled: disabling an open menu can trap it on a phone."""
    titles = menu_titles(view)
    nothing = _("Nothing beats it")
    placeholder = _("Pick a play (2 is highest)") if titles else nothing
    # Choosing what a menu already shows sends nothing, so each tap gives it a new id.
    return menu(
        Control(Action.PICK, table.id, tap=state.tap), titles or {NO_PLAY: nothing}, placeholder=placeholder
    )


def _actions(state: PanelState, table: Table, view: View, extras: Extras) -> list[Component]:
    assert view.seat is not None
    turn, green, grey = table.turn_token or 0, ButtonStyle.success, ButtonStyle.secondary
    # Play names its cards and its turn, so that what was shown is what gets played.
    play = Control(Action.PLAY, table.id, card_codes(state.selection), turn=turn)
    # It comes first, because the labels after it change when others play.
    moves = [button(play_label(state.selection), play, green if view.legal_plays else grey)]
    if view.turn == view.seat:
        passing = Control(Action.PASS, table.id, PASS, turn=turn)
        moves.append(button(_("Pass"), passing, green if _must_pass(view) else grey))
    elif table.kind and not table.kind.passes_for_you:
        moves.append(button(_("Pass"), Control(Action.PASS, table.id, PASS, turn=turn), disabled=True))
    elif table.has_queued_pass(view.seat):
        moves.append(button(_("Undo pass"), Control(Action.UNDO_PASS, table.id), ButtonStyle.danger))
    else:
        moves.append(button(_("Queue pass"), Control(Action.QUEUE_PASS, table.id, turn=turn)))
    if state.offers_auto_pass:
        moves.append(
            button(_("Auto-pass"), Control(Action.AUTO_PASS, table.id, turn=turn), ButtonStyle.primary)
        )

    middle = spare_button(state, table) or extras.button or _sort_button(state, table)
    ask = extras.hint or (Control(Action.HINT, table.id) if gives_hints(table) else None)
    hint = [button(_("Hint"), ask)] if ask else []
    return [
        row(*moves),
        row(
            button(_("Clear"), Control(Action.CLEAR, table.id)),
            middle,
            *hint,
            button(_("More"), Control(Action.MORE, table.id)),
        ),
    ]


def _sort_button(state: PanelState, table: Table) -> Component:
    sort = Control(Action.SORT, table.id, text="rank" if state.by_suit else "suit")
    return button(_("By rank") if state.by_suit else _("By suit"), sort)
