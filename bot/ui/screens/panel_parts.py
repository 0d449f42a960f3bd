"""What the hands of all games have in common."""

from functools import lru_cache

from bot.locales import _
from bot.render.names import display_width
from bot.render.words import card_text, countdown, duration
from bot.storage.records import Presence
from bot.tables.steps.timing import PAUSE
from bot.tables.table import Table
from bot.ui.actions.playing import EndBreak, ShowHand, ShowMore, TakeBreak, ToggleCard
from bot.ui.controls import Control
from bot.ui.emojis import emoji_name
from bot.ui.screens.names import seat_names
from bot.ui.screens.panel_state import PanelState
from bot.ui.screens.parts import Component, Part, Style, button, row, small
from engine import Card

_WIDEST_BEFORE_A_CLOCK = 9  # Columns. A longer name leaves no room for words.

Prompt = tuple[str, str]  # Always two short lines, so that the cards below stay where they are.


def status_text(state: PanelState, summary: list[str], prompt: Prompt) -> str:
    headline, advice = prompt
    if state.refusal and not state.expiring:
        advice = f"❗ {state.refusal}"
    return "\n".join([*summary, headline, *([small(advice)] if advice else [])])


def interruption(state: PanelState, table: Table, seat: int) -> Prompt | None:
    """What matters more than whose turn it is."""
    if state.expiring:
        return refresh_lines()
    if table.ending:
        return _("**The table is closing**"), _("Computers play the deal out")
    if table.seats[seat].presence is Presence.AWAY and not table.is_out(state.user_id):
        return _("**A computer is playing for you**"), _("Tap any button to come back")
    if table.paused_until is not None:
        goes_on = _("Play goes on {when}").format(when=countdown(table.paused_until))
        return "☕ " + _("**On a break**"), goes_on
    return None


def your_turn(state: PanelState, table: Table) -> str:
    headline = "👉 " + (_("**Your turn** ends {when}") if table.timed else _("**Your turn**"))
    if state.hurry:
        headline = "⚠️ " + _("**Hurry!** Time's up {when}")
    return headline.format(when=countdown(table.deadline))


def waiting_for(table: Table, seat: int) -> str:
    name = seat_names(table)[seat]
    if not (table.timed and seat in table.people_to_act):
        return _("Waiting for {name}").format(name=name)
    headline = (
        _("{name} to play {when}") if display_width(name) <= _WIDEST_BEFORE_A_CLOCK else "⏳ {name} · {when}"
    )
    return headline.format(name=name, when=countdown(table.deadline))


def card_button(card: Card, control: Control, selected: bool, emojis: tuple[int, ...]) -> Component:
    style: Style = "blue" if selected else "grey"
    if not emojis:
        return button(card_text(card), control, style)
    emoji = {"id": str(emojis[card.suit]), "name": emoji_name(card.suit)}
    return button(str(card.rank), control, style, emoji=emoji)


@lru_cache(maxsize=4096)  # They are most of the buttons that the bot ever draws, and each comes many times.
def toggle_button(table_id: int, card: Card, selected: bool, emojis: tuple[int, ...]) -> Component:
    return card_button(card, ToggleCard(table_id, card.code), selected, emojis)


def spare_button(state: PanelState, table: Table) -> Component | None:
    """The one that is needed only now and then."""
    if state.expiring:
        return refresh_button(table)
    if table.paused and table.is_host(state.user_id):
        return button(_("End break"), EndBreak(table.id), "blue")
    return None


def refresh_lines() -> tuple[str, str]:
    return "🔄 " + _("**This has stopped updating**"), _("Tap to refresh")


def refresh_button(table: Table) -> Component:
    return button(_("Refresh"), ShowHand(table.id), "blue")


def more_button(table: Table) -> Component:
    return button(_("More"), ShowMore(table.id))


def more_parts(state: PanelState, table: Table, *own: Component) -> list[Part]:
    """The top of the More page, with a game's or a mode's own buttons. The panel adds the rest."""
    extras = list(own)
    if table.mode.has_clock and table.is_host(state.user_id) and not table.paused:
        extras.append(button(_("Break ({time})").format(time=duration(PAUSE)), TakeBreak(table.id)))
    back = button(_("Back to my cards"), ShowHand(table.id), "blue")
    return [row(back), *(row(*extras[start : start + 2]) for start in range(0, len(extras), 2))]
