"""What Big Two shows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from bot.locales import _
from bot.render.bigtwo import pictures
from bot.render.bigtwo import table as words
from bot.render.bigtwo.rulebook import rules_text
from bot.render.bigtwo.switches import differences_text, preset_name, switch_words
from bot.render.names import SEAT_MARKS
from bot.render.pictures.tokens import Sitter
from bot.render.refusals import refusal_text
from bot.render.typed import read_move
from bot.render.words import cards_text
from bot.storage.archive import FinishedDeal
from bot.storage.records import Phase
from bot.tables.games.bigtwo import (
    AS_IN_PRESET,
    BIG_TWO,
    HINTS,
    PRESET,
    RULE_SWITCHES,
    TRACKER,
    decode_rules,
    encode_move,
)
from bot.tables.options import Option
from bot.tables.settings import Setting
from bot.tables.table import Table
from bot.ui.controls import Action, Control
from bot.ui.games.bigtwo.hand import hand_parts
from bot.ui.games.bigtwo.suggestions import suggestions
from bot.ui.games.contract import GameScreens, PictureJob
from bot.ui.screens.panel_state import PanelState
from bot.ui.screens.parts import Component, Notice, Part, SettingWords, button, seat_names
from engine import Refusal, View


class BigTwoScreens(GameScreens):
    illustrated = True

    def title(self) -> str:
        return _("Big Two")

    def rules_page(self, rules: str, seats: int) -> str:
        return rules_text(decode_rules(rules), seats)

    def rules_name(self, rules: str) -> str:
        return preset_name(decode_rules(rules).name)

    def lobby_notes(self, table: Table) -> list[str]:
        return differences_text(decode_rules(table.rules))

    def option_labels(self) -> Mapping[Option[Any], Callable[[Any], str]]:
        return {
            TRACKER: lambda on: _("Card tracker: allowed") if on else _("Card tracker: off"),
            HINTS: lambda on: _("Hints: allowed") if on else _("Hints: only if alone"),
        }

    def setting_words(self) -> Mapping[Setting, SettingWords]:
        found = {PRESET: SettingWords(_("Rules"), _("The preset that new tables start from."), preset_name)}
        for switch, (title, positions) in switch_words().items():
            labels = {str(position): label for position, label in positions.items()}
            labels[AS_IN_PRESET] = _("As in the preset")
            meaning = _("A house rule on top of the preset. `/bigtwo rules` explains those in force.")
            found[RULE_SWITCHES[switch]] = SettingWords(title, meaning, labels.__getitem__, AS_IN_PRESET)
        return found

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

    def replay_text(self, finished: FinishedDeal, step: int) -> str:
        position, names = BIG_TWO.replay(finished.deal.until(step)), seat_names(finished)
        view = position.view()
        lines = [words.move_text(view.history[-1], names) if step else _("New deal")]
        if position.outcome:
            lines.append("🏆 " + _("{name} wins").format(name=names[view.turn]))
        elif view.to_beat:
            lines.append(_("To beat: **{cards}**").format(cards=cards_text(view.to_beat.cards)))
        else:
            lines.append(_("Nothing to beat"))
        for seat, name in enumerate(names):
            note = " 👈" if seat == view.turn else ""
            if position.outcome:
                note = " · " + _("penalty **{points}**").format(points=finished.deal.results[seat].penalty)
            lines += [f"{SEAT_MARKS[seat]} **{name}**{note}", cards_text(position.hand(seat)) or "–"]
        return "\n".join(lines)

    def no_standings_text(self) -> str:
        return _("No deal counts here yet. `/bigtwo start` opens a table.")
