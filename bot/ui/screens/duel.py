"""What a duel puts on the table and in the hand."""

from discord import ButtonStyle

from bot.locales import _
from bot.render import duel as words
from bot.render.plain import plain_text
from bot.render.words import card_text
from bot.tables.games.duel import DuelGame
from bot.tables.table import Table
from bot.ui.controls import Action, Control
from bot.ui.screens.panel_parts import (
    card_button,
    interruption,
    more_parts,
    spare_button,
    status_text,
    your_turn,
)
from bot.ui.screens.panel_state import PanelState
from bot.ui.screens.parts import Part, button, row, seat_names
from engine.duel import Duel, DuelView


def state_text(table: Table) -> str:
    view, names = table.view(DuelView), seat_names(table)
    lines = [
        words.heading_text(view, names),
        *words.last_trick_lines(view, names),
        *words.seat_lines(view, names, table.away),
    ]
    return "\n".join(lines if table.scored else [*lines, f"-# {words.cards_left_text(view)}"])


def open_text(table: Table) -> str | None:
    """The record so far, for a duel that is played in the open."""
    if not (duel := _laid_open(table)):
        return None
    names = seat_names(table)
    latest = words.trick_lines(duel, len(duel.tricks), names) if duel.tricks else []
    lines = [_("Open duel, unranked"), *words.deck_lines(duel), *latest]
    return "\n".join([words.hands_text(names, duel.hands, duel.scores), *(f"-# {line}" for line in lines)])


def record_file(table: Table) -> bytes | None:
    duel = _laid_open(table) if table.scored else None
    # With a byte order mark, or Notepad and phones may guess another encoding.
    return plain_text(words.record_text(duel, seat_names(table))).encode("utf-8-sig") if duel else None


def hand_parts(state: PanelState, table: Table, seat: int) -> list[Part]:
    view, names = table.view(DuelView, seat), seat_names(table)
    if view.choice:
        prompt = (
            _("Waiting for {name}").format(name=names[1 - seat]),
            _("You chose {card}").format(card=card_text(view.choice)),
        )
    else:
        prompt = your_turn(state, table), _("Tap a card to play it")
    small = [*words.seat_lines(view, names, table.away), words.cards_left_text(view)]
    summary = [*(f"-# {line}" for line in small), *words.last_trick_lines(view, names)]
    status = status_text(state, summary, interruption(state, table, seat) or prompt)
    if state.more:
        return [status, *more_parts(state, table)]
    cards = (
        card_button(
            state, card, Control(Action.PLAY, table.id, len(view.shown), card.code), card == view.choice
        )
        for card in view.hand
    )
    more = button(_("More"), Control(Action.MORE, table.id), ButtonStyle.secondary)
    return [status, row(*cards), row(more, *filter(None, [spare_button(state, table)]))]


def _laid_open(table: Table) -> Duel | None:
    return table.game.laid_open if isinstance(table.game, DuelGame) else None
