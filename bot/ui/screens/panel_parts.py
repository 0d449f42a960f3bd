"""What the hands of all games have in common."""

from functools import lru_cache

from discord import ButtonStyle

from bot.locales import _
from bot.render.names import display_width
from bot.render.words import card_text, countdown, duration
from bot.storage.records import Presence
from bot.tables.steps.timing import PAUSE
from bot.tables.table import Table
from bot.ui.controls import Action, Control
from bot.ui.emojis import emoji_name
from bot.ui.screens.leaving import warning_text
from bot.ui.screens.names import seat_names
from bot.ui.screens.panel_state import PanelState, refresh_button, refresh_lines
from bot.ui.screens.parts import Component, Part, button, details_button, row, small
from engine import Card

_WIDEST_BEFORE_A_CLOCK = 9  # Columns. A longer name leaves no room for words.

Prompt = tuple[str, str]  # Always two short lines, so that the cards below stay where they are.


def status_text(state: PanelState, summary: list[str], prompt: Prompt) -> str:
    headline, advice = prompt
    if state.notice and not state.expiring:
        advice = f"❗ {state.notice}"
    return "\n".join([*summary, headline, small(advice)])


def interruption(state: PanelState, table: Table, seat: int) -> Prompt | None:
    """What matters more than whose turn it is."""
    if state.expiring:
        return refresh_lines()
    if table.ending:
        return _("**The table is closing**"), _("Computers play the deal out")
    if table.seats[seat].presence is Presence.AWAY and not table.is_out(state.user_id):
        return _("**A computer is playing for you**"), _("Tap any button to come back")
    if table.paused_until is not None:
        return "☕ " + _("**On a break**"), _("Play goes on {when}").format(
            when=countdown(table.paused_until)
        )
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


def card_button(state: PanelState, card: Card, control: Control, selected: bool) -> Component:
    return _card_face(card, selected, state.emojis) | {"custom_id": control.custom_id}


@lru_cache(maxsize=256)  # Cards are most of the buttons that the bot ever draws.
def _card_face(card: Card, selected: bool, emojis: tuple[int, ...]) -> Component:
    style = ButtonStyle.primary if selected else ButtonStyle.secondary
    if not emojis:
        return button(card_text(card), Control(), style)
    emoji = {"id": str(emojis[card.suit]), "name": emoji_name(card.suit)}
    return button(str(card.rank), Control(), style, emoji=emoji)


def spare_button(state: PanelState, table: Table) -> Component | None:
    """The one that is needed only now and then."""
    if state.expiring:
        return refresh_button(table)
    if table.paused and table.is_host(state.user_id):
        return button(_("End break"), Control(Action.RESUME, table.id), ButtonStyle.primary)
    return None


def more_parts(state: PanelState, table: Table, *games_own: Component) -> list[Part]:
    extras = list(games_own)
    if table.kind:
        return _more_alone(state, table, extras)
    if table.is_host(state.user_id) and not table.paused:
        extras.append(
            button(_("Break ({time})").format(time=duration(PAUSE)), Control(Action.PAUSE, table.id))
        )
    return [
        row(button(_("Back to my cards"), Control(Action.HAND, table.id), ButtonStyle.primary)),
        *([row(*extras)] if extras else []),
        row(
            button(_("Rules"), Control(Action.RULES, table.id)),
            button(_("Settings"), Control(Action.PREFERENCES, table.id)),
            details_button(table.id),
        ),
        row(button(_("Leave the deal"), Control(Action.LEAVE, table.id), ButtonStyle.danger)),
        small(warning_text(table, state.user_id)),
    ]


def _more_alone(state: PanelState, table: Table, extras: list[Component]) -> list[Part]:
    """No break, since there is no clock; and no details, which would give the seed away."""
    assert table.kind
    leave = button(_("Leave the deal"), Control(Action.LEAVE, table.id), ButtonStyle.danger)
    return [
        row(button(_("Back to my cards"), Control(Action.HAND, table.id), ButtonStyle.primary)),
        *(row(*extras[start : start + 2]) for start in range(0, len(extras), 2)),
        row(
            button(_("Rules"), Control(Action.RULES, table.id)),
            button(_("Settings"), Control(Action.PREFERENCES, table.id)),
        ),
        row(leave),
        small(
            warning_text(table, state.user_id)
            if table.kind.played_out
            else _("If you leave, this deal is dropped.")
        ),
    ]
