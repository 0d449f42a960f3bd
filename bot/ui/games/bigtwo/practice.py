"""What a practice table shows."""

from discord import ButtonStyle

from bot.locales import _, ngettext
from bot.render.bigtwo.switches import preset_name
from bot.render.names import SEAT_MARKS
from bot.render.words import cards_text, level_name
from bot.storage.records import Phase
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.options import LEVEL, SIZE
from bot.tables.steps import practice
from bot.tables.steps.choosing import RULES, SERVERS_RULES
from bot.tables.steps.dealing import upcoming
from bot.tables.table import Table
from bot.ui.controls import Action, Control
from bot.ui.games import screens_of
from bot.ui.games.bigtwo.hand import Extras, hand_parts
from bot.ui.games.kind_contract import KindScreens
from bot.ui.screens import result
from bot.ui.screens.names import seat_names
from bot.ui.screens.panel_state import Page, PanelState
from bot.ui.screens.parts import Component, Part, button, menu, row, small
from engine import View

# The texts of its buttons. A menu's is the name of what it chooses.
NEW_DEAL, HARDER, TRY_AGAIN, UNDO, OPTIONS = "new", "harder", "again", "undo", "options"
_GREEN = ButtonStyle.success


class PracticeScreens(KindScreens):
    def hand(self, state: PanelState, table: Table, seat: int) -> list[Part]:
        if state.page is Page.OPTIONS:
            return [*_options(state, table), *([f"❗ {state.notice}"] if state.notice else [])]
        more = (
            _button(table, _("Try again"), TRY_AGAIN),
            _button(table, _("New deal"), NEW_DEAL),
            _button(table, _("Options"), OPTIONS),
        )
        extras = Extras(above=(small(_caption(table)),), button=_button(table, _("Undo"), UNDO), more=more)
        return hand_parts(state, table, seat, extras)

    def result(self, state: PanelState, table: Table, seat: int) -> list[Part]:
        if state.page is Page.OPTIONS:
            return _options(state, table)
        screens, wins = screens_of(table), practice.run_of_wins(table)
        lines = [result.heading(table), *_score_lines(table), small(screens.score_note())]
        first, rest = [_button(table, _("New deal"), NEW_DEAL, _GREEN)], screens.player_buttons(table.id)
        if table.phase is Phase.CLOSED:
            return ["\n".join(lines), row(*first, *rest)]
        if level := practice.next_level(table):
            lines.append(_("**{wins} wins in a row!** Move up?").format(wins=wins))
            harder = _button(table, _("Play {level}").format(level=level_name(level)), HARDER, _GREEN)
            first = [harder, _button(table, _("New deal"), NEW_DEAL)]
        again = _button(table, _("Try again"), TRY_AGAIN)
        first, rest = (
            (first, [again, *rest]) if wins else ([*first, again], [_button(table, _("Undo"), UNDO), *rest])
        )
        return ["\n".join(lines), row(*first), row(*rest, _button(table, _("Options"), OPTIONS))]

    def closed_text(self) -> str:
        return _("This practice is over. `/bigtwo practice` deals again.")


def _button(table: Table, label: str, text: str, style: ButtonStyle = ButtonStyle.secondary) -> Component:
    return button(label, Control(Action.PRACTICE, table.id, text), style)


def _caption(table: Table) -> str:
    return " · ".join([_("Practice"), level_name(LEVEL.of(table)), screens_of(table).rules_name(table.rules)])


def _score_lines(table: Table) -> list[str]:
    """Best first, each with any cards that were left."""
    assert table.deal
    names, penalties, lines = seat_names(table), [each.penalty for each in table.deal.results], []
    for seat in sorted(range(table.size), key=penalties.__getitem__):
        penalty = _("penalty **{points}**").format(points=penalties[seat])
        lines.append(f"{SEAT_MARKS[seat]} {names[seat]} · {penalty}")
        if hand := table.view(View, seat).hand:
            lines.append(small(cards_text(hand)))
    return lines


def _options(state: PanelState, table: Table) -> list[Part]:
    chosen = upcoming(table)
    rules = {SERVERS_RULES: state.server_rules, **BIG_TWO.presets}
    own = _("Rules: this server's ({preset})").format(preset=screens_of(table).rules_name(state.server_rules))
    presets = {name: _("Rules: {preset}").format(preset=preset_name(name)) for name in BIG_TWO.presets}
    return [
        "### " + _("Options for the next deal"),
        menu(
            Control(Action.PRACTICE, table.id, LEVEL.name),
            {
                level: _("Computers: {level}").format(level=level_name(level))
                for level in LEVEL.offered(chosen)
            },
            LEVEL.of(chosen),
        ),
        menu(
            Control(Action.PRACTICE, table.id, RULES),
            {SERVERS_RULES: own, **presets},
            next((code for code, each in rules.items() if BIG_TWO.same_rules(each, chosen.rules)), None),
            placeholder=_("Rules: {preset}").format(preset=screens_of(table).rules_name(chosen.rules)),
        ),
        menu(
            Control(Action.PRACTICE, table.id, SIZE.name),
            {str(size): ngettext("{count} seat", "{count} seats", size) for size in SIZE.choices},
            str(chosen.size),
        ),
        row(
            _button(table, _("New deal"), NEW_DEAL, _GREEN), button(_("Back"), Control(Action.HAND, table.id))
        ),
    ]
