"""What Duel shows."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from bot.locales import _
from bot.render.duel import pictures, words
from bot.render.pictures.tokens import Sitter
from bot.render.plain import plain_text
from bot.render.typed import read_card
from bot.render.words import card_text
from bot.storage.records import Phase
from bot.tables.games.duel import DuelPosition
from bot.tables.table import Table
from bot.ui.controls import Action, Control
from bot.ui.games.contract import GameScreens, PictureJob
from bot.ui.games.duel.guide import DuelGuide
from bot.ui.games.duel.records import DuelRecords
from bot.ui.screens.names import seat_names
from bot.ui.screens.panel_parts import (
    card_button,
    interruption,
    more_parts,
    spare_button,
    status_text,
    your_turn,
)
from bot.ui.screens.panel_state import PanelState
from bot.ui.screens.parts import Notice, Part, button, row
from engine.duel import Duel, DuelView


class DuelScreens(GameScreens):
    guide = DuelGuide()
    records = DuelRecords()
    illustrated = True

    def title(self) -> str:
        return _("Duel")

    def declined_text(self, name: str) -> str:
        return _("{name} called the duel off.").format(name=name)

    def table_text(self, table: Table) -> str:
        return f"{self.result_text(table)}\n-# {words.cards_left_text(table.view(DuelView))}"

    def table_details(self, table: Table) -> str | None:
        """The record so far, for a duel that is played in the open."""
        if not (duel := _laid_open(table)):
            return None
        names = seat_names(table)
        latest = words.trick_lines(duel, len(duel.tricks), names) if duel.tricks else []
        lines = [_("Open duel, unranked"), *words.deck_lines(duel), *latest]
        return "\n".join(
            [words.hands_text(names, duel.hands, duel.scores), *(f"-# {line}" for line in lines)]
        )

    def picture(self, table: Table, sitters: Sequence[Sitter]) -> PictureJob:
        return partial(pictures.duel_picture, table.view(DuelView), sitters)

    def picture_preparations(self) -> Iterable[Callable[[], object]]:
        return [pictures.card_halo]

    def files(self, table: Table) -> dict[str, bytes]:
        if not (table.scored and (duel := _laid_open(table))):
            return {}
        # With a byte order mark, or Notepad and phones may guess another encoding.
        return {"duel.txt": plain_text(words.record_text(duel, seat_names(table))).encode("utf-8-sig")}

    def announcements(self, table: Table) -> dict[str, Notice]:
        if table.phase is not Phase.LOBBY:
            return {}
        [challenged] = [seat.user_id for seat in table.seats if not seat.attended]
        text = _("{mention}, you are challenged to a duel.").format(mention=f"<@{challenged}>")
        return {"duel": Notice(text, challenged)}

    def result_text(self, table: Table) -> str:
        view, names = table.view(DuelView), seat_names(table)
        lines = [*words.last_trick_lines(view, names), *words.seat_lines(view, names, table.away)]
        return "\n".join([words.heading_text(view, names), *lines])

    def hand(self, state: PanelState, table: Table, seat: int) -> list[Part]:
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
        play = Control(Action.PLAY, table.id, turn=len(view.shown))
        cards = (card_button(state, c, play._replace(text=c.code), c == view.choice) for c in view.hand)
        more = button(_("More"), Control(Action.MORE, table.id))
        return [status, row(*cards), row(more, *filter(None, [spare_button(state, table)]))]

    def typed_move(self, text: str, table: Table, seat: int) -> str:
        return read_card(text, table.view(DuelView, seat).hand).code

    def after_typed_move(self, before: Table, after: Table, seat: int) -> list[str]:
        hand = super().after_typed_move(before, after, seat)
        if after.turn_token == before.turn_token:
            return hand
        return [*words.last_trick_lines(after.view(DuelView), seat_names(after)), *hand]

    def suggestions(self, text: str, table: Table, seat: int) -> dict[str, str]:
        hand = table.view(DuelView, seat).hand
        return {card.code: card_text(card) for card in hand if card.code.startswith(text.strip().lower())}


def _laid_open(table: Table) -> Duel | None:
    return table.position.laid_open if isinstance(table.position, DuelPosition) else None
