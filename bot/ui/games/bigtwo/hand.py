"""The panel while a deal of Big Two is under way."""

from typing import NamedTuple

from bot.locales import _
from bot.render.bigtwo import hand as words
from bot.render.bigtwo.advice import split_lines, suggestion_text
from bot.render.bigtwo.catching_up import catch_up_lines
from bot.render.bigtwo.menu import menu_titles
from bot.render.bigtwo.places import own_place_text
from bot.render.bigtwo.reasons import reason_text
from bot.render.words import cards_text
from bot.storage.records import PASS
from bot.tables.games.bigtwo import TRACKER
from bot.tables.games.bigtwo_hints import Hint, gives_hints
from bot.tables.table import Table
from bot.ui.actions import playing
from bot.ui.controls import Control
from bot.ui.games.bigtwo.buttons import NO_PLAY, AskHint, LastHint, PickPlay, ShowTracker, Tracker
from bot.ui.screens import panel_parts
from bot.ui.screens.names import seat_names
from bot.ui.screens.panel_parts import Prompt, more_button, spare_button, toggle_button
from bot.ui.screens.panel_state import PanelPage, PanelState
from bot.ui.screens.parts import Component, Part, Style, button, menu, row
from engine import Card, View
from engine.cards import card_codes, parse_cards


class Extras(NamedTuple):
    """What a mode adds to the hand."""

    above: tuple[str, ...] = ()
    button: Component | None = None  # In place of sorting, which goes behind More.
    more: tuple[Component, ...] = ()
    turn: Prompt | None = None  # In place of the usual one, on their turn.
    hint: Control | None = None  # In place of the expert's.
    brief: bool = False  # The opponents take one line, to make room for what is above.


_NO_EXTRAS = Extras()


def hand_parts(state: PanelState, table: Table, seat: int, extras: Extras = _NO_EXTRAS) -> list[Part]:
    view, names = table.view(View, seat), seat_names(table)
    tracks = state.record(Tracker).shown
    unseen = words.tracker(view) if tracks and TRACKER.of(table) else []
    prompt = panel_parts.interruption(state, table, seat) or _prompt(state, table, seat, extras.turn)
    summary = [*(unseen or _catching_up(state, table, view)), *words.table_summary(view, names)]
    if extras.brief:
        summary = [words.counts_line(view), summary[-1]]
    if hint := _present_hint(state, table, view):
        summary = _with_hint(hint, summary)
        if hint.because and set(state.selection) == set(hint.move.cards if hint.move else ()):
            prompt = prompt[0], reason_text(hint.because)
    status = panel_parts.status_text(state, [*extras.above, *summary], prompt)
    if state.page is PanelPage.MORE:
        sort = [_sort_button(state, table)] if extras.button else []
        own = [*extras.more, *sort, *_tracker_buttons(tracks, table)]
        return [status, *panel_parts.more_parts(state, table, *own)]
    if not view.hand:
        rest = [spare_button(state, table) or extras.button, more_button(table)]
        return [status, row(*filter(None, rest))]
    cards, actions = _cards(state, table, view), _actions(state, table, view, extras)
    return [status, *cards, _play_menu(state, table, view), *actions]


def _catching_up(state: PanelState, table: Table, view: View) -> list[str]:
    """At a slow table, since they last moved with the table before them. A hint takes its place."""
    if not (table.is_slow and table.deal) or view.seat is None or _present_hint(state, table, view):
        return []
    since = max(table.deal.own_moves(view.seat), default=-1) + 1
    return catch_up_lines(view, since, whole=state.page is PanelPage.MORE)


def _tracker_buttons(shown: bool, table: Table) -> list[Component]:
    label = _("Hide tracker") if shown else _("Show tracker")
    return [button(label, ShowTracker(table.id, not shown))] if TRACKER.of(table) else []


def _present_hint(state: PanelState, table: Table, view: View) -> Hint | None:
    """One lasts until anybody moves, and shows only with the cards."""
    hint = state.record(LastHint).hint
    if hint is None or hint.table_id != table.id or state.page is PanelPage.MORE:
        return None
    return hint if len(hint.view.history) == len(view.history) else None


def _with_hint(hint: Hint, summary: list[str]) -> list[str]:
    """Above the cards, since a phone holds the bottom of the chat still, and so no button moves."""
    view = hint.view
    suggestion = [suggestion_text(hint.move)] if view.turn == view.seat else []
    return [words.counts_line(view), *split_lines(hint.plays), *suggestion, summary[-1]]


def _prompt(state: PanelState, table: Table, seat: int, own_turn: Prompt | None) -> Prompt:
    view = table.view(View, seat)
    if not view.hand:
        return own_place_text(view, seat), _("The others play on for their places")
    if state.auto_move == PASS:
        return "⏭️ " + _("Passing for you"), _("You asked to") if view.legal_plays else _("Nothing beats it")
    if state.auto_move:
        return "⏭️ " + _("Playing for you"), _("You asked to")
    if view.turn == seat:
        headline, advice = own_turn or (panel_parts.your_turn(state, table), words.instruction(view))
        if state.offers_auto_pass:
            advice = _("You can't beat it. Auto-pass from now on?")
        elif _shows_play(state, table.seats[seat].queued_move):
            return headline, _("Your queued play no longer fits")
    else:
        headline, advice = panel_parts.waiting_for(table, view.turn), words.waiting_text(view)
        if (queued := table.queued_move(seat)) == PASS:
            return headline, "⏭️ " + _("You'll pass until this round ends")
        if queued and _shows_play(state, queued):
            return headline, "⏭️ " + _("Queued: {cards}").format(cards=cards_text(parse_cards(queued)))
        if table.seats[seat].timeouts:
            advice = _("Your time ran out last turn")
    return headline, words.selection_text(state.selection) if state.selection and not _must_pass(
        view
    ) else advice


def _shows_play(state: PanelState, queued: str | None) -> bool:
    """A queued play is spoken of until they select other cards."""
    if queued is None or queued == PASS:
        return False
    return set(state.selection) in (set(), set(parse_cards(queued)))


def _must_pass(view: View) -> bool:
    return view.turn == view.seat and not view.legal_plays


def _cards(state: PanelState, table: Table, view: View) -> list[Component]:
    suits = view.rules.suit_order
    cards = sorted(view.hand, key=lambda card: suits.index(card.suit)) if state.by_suit else view.hand

    def toggle(card: Card) -> Component:
        return toggle_button(table.id, card, card in state.selection, state.emojis)

    return [row(*map(toggle, some)) for some in words.in_rows(tuple(cards))]


def _play_menu(state: PanelState, table: Table, view: View) -> Component:
    """Always there, and never disabled: disabling an open menu can trap it on a phone."""
    titles = menu_titles(view)
    nothing = _("Nothing beats it")
    placeholder = _("Pick a play (2 is highest)") if titles else nothing
    return menu(PickPlay(table.id, state.tap), titles or {NO_PLAY: nothing}, placeholder=placeholder)


def _move_buttons(state: PanelState, table: Table, view: View) -> list[Component]:
    """Play comes first, because the labels after it change when others play."""
    assert view.seat is not None
    turn, cards = table.turn_token or 0, card_codes(state.selection)
    style: Style = "green" if view.legal_plays else "grey"
    play = button(words.play_label(state.selection), playing.PlayMove(table.id, turn, cards), style)
    if view.turn == view.seat:
        passing = button(_("Pass"), playing.PassTurn(table.id, turn), "green" if _must_pass(view) else "grey")
        offer = [button(_("Auto-pass"), playing.AcceptAutoPass(table.id, turn), "blue")]
        return [play, passing, *(offer if state.offers_auto_pass else [])]
    if view.is_locked_out or not table.mode.moves_for_you:
        return [play, button(_("Pass"), playing.PassTurn(table.id, turn), disabled=True)]
    if state.selection:
        play = button(words.queue_label(state.selection), playing.QueueMove(table.id, turn, cards))
    if queued := table.queued_move(view.seat):
        label = _("Undo pass") if queued == PASS else _("Take back")
        return [play, button(label, playing.TakeBack(table.id), "red")]
    return [play, button(_("Queue pass"), playing.QueuePass(table.id, turn))]


def _actions(state: PanelState, table: Table, view: View, extras: Extras) -> list[Component]:
    middle = spare_button(state, table) or extras.button or _sort_button(state, table)
    ask = extras.hint or (AskHint(table.id) if gives_hints(table) else None)
    hint = [button(_("Hint"), ask)] if ask else []
    clear = button(_("Clear"), playing.ClearCards(table.id))
    return [row(*_move_buttons(state, table, view)), row(clear, middle, *hint, more_button(table))]


def _sort_button(state: PanelState, table: Table) -> Component:
    sort = playing.SortCards(table.id, "rank" if state.by_suit else "suit")
    return button(_("By rank") if state.by_suit else _("By suit"), sort)
