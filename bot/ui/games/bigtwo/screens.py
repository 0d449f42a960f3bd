"""What Big Two shows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from bot.locales import _
from bot.render.bigtwo import pictures
from bot.render.bigtwo import table as words
from bot.render.bigtwo.switches import differences_text, preset_name
from bot.render.pictures.tokens import Sitter
from bot.render.refusals import refusal_text
from bot.render.typed import read_move
from bot.storage.records import Phase
from bot.tables.games.bigtwo import (
    HINTS,
    TRACKER,
    decode_rules,
    encode_move,
)
from bot.tables.options import Option
from bot.tables.table import Table
from bot.ui.controls import Action, Control
from bot.ui.games.bigtwo.guide import BigTwoGuide
from bot.ui.games.bigtwo.hand import hand_parts
from bot.ui.games.bigtwo.records import BigTwoRecords
from bot.ui.games.bigtwo.suggestions import suggestions
from bot.ui.games.contract import GameScreens, PictureJob
from bot.ui.screens.names import seat_names
from bot.ui.screens.panel_state import PanelState
from bot.ui.screens.parts import Component, Notice, Part, button
from engine import Refusal, View


class BigTwoScreens(GameScreens):
    guide = BigTwoGuide()
    records = BigTwoRecords()
    illustrated = True

    def title(self) -> str:
        return _("Big Two")

    def rules_name(self, rules: str) -> str:
        return preset_name(decode_rules(rules).name)

    def lobby_notes(self, table: Table) -> list[str]:
        return differences_text(decode_rules(table.rules))

    def option_labels(self) -> Mapping[Option[Any], Callable[[Any], str]]:
        return {
            TRACKER: lambda on: _("Card tracker: allowed") if on else _("Card tracker: off"),
            HINTS: lambda on: _("Hints: allowed") if on else _("Hints: only if alone"),
        }

    def table_text(self, table: Table) -> str:
        view, names = table.view(View), seat_names(table)
        turn = _("It's {name}'s turn").format(name=names[view.turn])
        return f"{words.to_beat_text(view, names)}\n{words.seats_text(view, names, table.away)}\n{turn}"

    def table_details(self, table: Table) -> str:
        return words.recent_moves_text(table.view(View), seat_names(table))

    def picture(self, table: Table, sitters: Sequence[Sitter]) -> PictureJob:
        if not (table.deal and table.scored):
            return partial(pictures.table_picture, table.view(View), sitters)
        hands = [table.view(View, seat).hand for seat in range(len(sitters))]
        return partial(pictures.result_picture, sitters, hands, [r.penalty for r in table.deal.results])

    def picture_preparations(self) -> Iterable[Callable[[], object]]:
        return pictures.preparations()

    def announcements(self, table: Table) -> dict[str, Notice]:
        if table.phase is not Phase.PLAYING:
            return {}
        last_cards = [seat for seat, count in enumerate(table.view(View).counts) if count == 1]
        return {f"last{seat}": Notice(words.last_card_text(seat_names(table)[seat])) for seat in last_cards}

    def result_text(self, table: Table) -> str:
        assert table.deal
        names = seat_names(table)
        scores = [
            words.Score(
                names[seat],
                table.view(View, seat).hand,
                result.penalty,
                result.total,
                result.rating,
                result.rating_change,
                table.seats[seat].hinted,
            )
            for seat, result in enumerate(table.deal.results)
        ]
        return words.result_text(scores, table.view(View).history[-1])

    def player_buttons(self, table_id: int) -> list[Component]:
        return [button(_("Review"), Control(Action.REVIEW, table_id))]

    def hand(self, state: PanelState, table: Table, seat: int) -> list[Part]:
        return hand_parts(state, table, seat)

    def refusal_text(self, refusal: Refusal, table: Table) -> str:
        return refusal_text(refusal, table.view(View).to_beat)

    def typed_move(self, text: str, table: Table, seat: int) -> str:
        return encode_move(read_move(text, table.view(View, seat)))

    def suggestions(self, text: str, table: Table, seat: int) -> dict[str, str]:
        return suggestions(text, table.view(View, seat))
