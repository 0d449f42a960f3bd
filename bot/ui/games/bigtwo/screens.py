"""What Big Two shows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from bot.locales import _
from bot.render.bigtwo import pictures
from bot.render.bigtwo import table as words
from bot.render.bigtwo.switches import differences_text, preset_name
from bot.render.names import display_width
from bot.render.pictures.tokens import Sitter
from bot.render.refusals import refusal_text
from bot.render.typed import read_move
from bot.storage.archive import FinishedDeal
from bot.storage.records import Phase
from bot.tables.games.bigtwo import (
    BIG_TWO,
    HINTS,
    NEVER,
    TRACKER,
    decode_rules,
    encode_move,
)
from bot.tables.options import Option
from bot.tables.steps import matches
from bot.tables.table import Table
from bot.ui.games.bigtwo.guide import BigTwoGuide
from bot.ui.games.bigtwo.hand import hand_parts
from bot.ui.games.bigtwo.records import BigTwoRecords, net_by_seat
from bot.ui.games.bigtwo.suggestions import suggestions
from bot.ui.games.contract import GameScreens, PictureJob
from bot.ui.screens.names import seat_names
from bot.ui.screens.panel_state import PanelState
from bot.ui.screens.parts import Notice, Part, small
from engine import Refusal, Rules, View

_WIDEST_NAME_IN_FULL_SIZE = 10  # Columns.


class BigTwoScreens(GameScreens):
    guide = BigTwoGuide()
    records = BigTwoRecords()
    illustrated = True

    def title(self) -> str:
        return _("Big Two")

    def rules_name(self, rules: str) -> str:
        chosen = decode_rules(rules)
        return _("House rules") if chosen.differences(Rules.preset(chosen.name)) else preset_name(chosen.name)

    def aim(self) -> str:
        return _("Be the first to play all your cards")

    def option_labels(self) -> Mapping[Option[Any], Callable[[Any], str]]:
        return {
            TRACKER: lambda on: _("Card tracker: allowed") if on else _("Card tracker: off"),
            HINTS: {
                False: _("Hints: only if alone"),
                True: _("Hints: allowed"),
                NEVER: _("Hints: off, to compete alone"),
            }.__getitem__,
        }

    def table_text(self, table: Table) -> str:
        view, names = table.view(View), seat_names(table)
        seats = words.seats_text(view, names, table.away).splitlines()
        would_wrap = max(map(display_width, names)) > _WIDEST_NAME_IN_FULL_SIZE
        return "\n".join([*(map(small, seats) if would_wrap else seats), words.to_beat_text(view)])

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

    def figure(self, table: Table, seat: int) -> int:
        assert table.deal
        return table.deal.results[seat].penalty

    def score_text(self, table: Table, seat: int) -> str:
        so_far = _("so far {points}").format(points=matches.totals(table)[seat])
        return f"**{self.figure(table, seat)}** · {so_far}" + (" 💡" if table.seats[seat].hinted else "")

    def score_note(self) -> str:
        return _("Penalty points: fewer is better")

    def details_text(self, played: Table | FinishedDeal) -> str:
        deal = played.deal
        if not (deal and deal.results):
            assert isinstance(played, Table)
            preset, *differences = differences_text(decode_rules(played.rules))
            return "\n".join([f"### {preset}", *map(small, differences)])
        position, names, net = BIG_TWO.replay(deal), seat_names(played), net_by_seat(played)
        scores = [
            words.SeatScore(
                names[seat],
                position.hand(seat),
                result.penalty,
                result.total,
                result.rating,
                result.rating_change,
                played.seats[seat].hinted,
                net[seat],
            )
            for seat, result in enumerate(deal.results)
        ]
        return words.result_text(scores, position.view())

    def hand(self, state: PanelState, table: Table, seat: int) -> list[Part]:
        return hand_parts(state, table, seat)

    def refusal_text(self, refusal: Refusal, table: Table) -> str:
        return refusal_text(refusal, table.view(View))

    def typed_move(self, text: str, table: Table, seat: int) -> str:
        return encode_move(read_move(text, table.view(View, seat)))

    def suggestions(self, text: str, table: Table, seat: int) -> dict[str, str]:
        return suggestions(text, table.view(View, seat))
