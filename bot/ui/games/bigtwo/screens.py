"""What Big Two shows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from bot.locales import _
from bot.render.bigtwo import pictures, rulebook
from bot.render.bigtwo import table as words
from bot.render.bigtwo.switches import differences_text, preset_name, switch_words
from bot.render.names import display_width
from bot.render.pictures.tokens import Sitter
from bot.render.refusals import refusal_text
from bot.render.typed import read_move
from bot.storage.archive import FinishedDeal
from bot.storage.records import Phase
from bot.tables.games import bigtwo
from bot.tables.games.bigtwo import BIG_TWO, HINTS, TRACKER, decode_rules, encode_move
from bot.tables.options import Option, Setting
from bot.tables.steps import matches
from bot.tables.table import Table
from bot.ui.games.bigtwo.hand import hand_parts
from bot.ui.games.bigtwo.records import BigTwoRecords, net_by_seat
from bot.ui.games.bigtwo.suggestions import suggestions
from bot.ui.games.contract import GameGuide, GameScreens, PictureJob
from bot.ui.screens.names import seat_names
from bot.ui.screens.panel_state import PanelState
from bot.ui.screens.parts import Notice, Part, SettingWords, small
from engine import Refusal, Rules, View


class BigTwoGuide(GameGuide):
    def rules_pages(self, rules: str, seats: int) -> list[str]:
        return rulebook.rules_pages(decode_rules(rules), seats)

    def switch_words(self) -> Mapping[str, SettingWords]:
        return {
            switch: SettingWords(
                title, meaning, {str(each): name for each, name in names.items()}.__getitem__
            )
            for switch, (title, meaning, names) in switch_words().items()
        }

    def setting_words(self, value_of: Callable[[Setting], str]) -> Mapping[Setting, SettingWords]:
        preset = BIG_TWO.positions(BIG_TWO.presets[value_of(bigtwo.PRESET)])
        about_presets = _("The preset: the set of rules that new tables start from. House rules change it.")
        found = {bigtwo.PRESET: SettingWords(_("Rules"), about_presets, preset_name)}
        for switch, wording in self.switch_words().items():
            labels = {position: wording.label(position) for position in BIG_TWO.switches[switch]}
            labels[bigtwo.AS_IN_PRESET] = _("As in the preset: {value}").format(value=labels[preset[switch]])
            found[bigtwo.RULE_SWITCHES[switch]] = wording._replace(
                label=labels.__getitem__, unset=bigtwo.AS_IN_PRESET
            )
        return found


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
            HINTS: lambda on: _("Hints: allowed, not competitive") if on else _("Hints: only if alone"),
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
        penalties, winning = [r.penalty for r in table.deal.results], words.winning_play(table.view(View))
        return partial(pictures.result_picture, sitters, hands, penalties, winning.cards)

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
        figure, total = self.figure(table, seat), matches.totals(table)[seat]
        text = f"**{figure}** · " + _("so far {points}").format(points=total)
        if table.ends_match:
            text = f"**{total}** · " + _("last deal {points}").format(points=figure)
        return text + (" 💡" if table.seats[seat].hinted else "")

    def winning_text(self, table: Table, *, pictured: bool) -> list[str]:
        return words.winning_text(table.view(View), pictured=pictured)

    def score_note(self) -> str:
        return _("Penalty points: fewer is better")

    def details_text(self, played: Table | FinishedDeal) -> str:
        deal = played.deal
        if not (deal and deal.results):
            assert isinstance(played, Table)
            preset, *differences = differences_text(decode_rules(played.rules))
            return "\n".join([f"### {preset}", *map(small, differences)])
        position, names, net = BIG_TWO.replay(deal), seat_names(played), net_by_seat(played)
        scores = []
        for seat, result in enumerate(deal.results):
            figures = (result.penalty, result.total, result.rating, result.rating_change, result.par)
            hinted = played.seats[seat].hinted
            scores.append(words.SeatScore(names[seat], position.hand(seat), *figures, hinted, net[seat]))
        return words.result_text(scores, position.view())

    def hand(self, state: PanelState, table: Table, seat: int) -> list[Part]:
        return hand_parts(state, table, seat)

    def refusal_text(self, refusal: Refusal, table: Table) -> str:
        return refusal_text(refusal, table.view(View))

    def typed_move(self, text: str, table: Table, seat: int) -> str:
        return encode_move(read_move(text, table.view(View, seat)))

    def suggestions(self, text: str, table: Table, seat: int) -> dict[str, str]:
        return suggestions(text, table.view(View, seat))
