"""What a practice table shows."""

from bot.features.practice.actions import NewPractice, PracticeOptions, TryAgain, Undo
from bot.features.practice.mode import PRACTICE, next_level, run_of_wins
from bot.locales import _, ngettext
from bot.render.bigtwo.switches import preset_name
from bot.render.names import SEAT_MARKS
from bot.render.words import cards_text, level_name
from bot.storage.records import Phase
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.options import LEVEL, SIZE
from bot.tables.steps.choosing import RULES, SERVERS_RULES
from bot.tables.steps.dealing import upcoming
from bot.tables.table import Table
from bot.ui.actions.playing import ShowHand
from bot.ui.games.bigtwo.hand import Extras, hand_parts
from bot.ui.games.registry import screens_of
from bot.ui.screens import result
from bot.ui.screens.contracts import PersonalScreens
from bot.ui.screens.names import seat_names
from bot.ui.screens.panel_state import PanelPage, PanelState
from bot.ui.screens.parts import Part, button, menu, restyled, row, small
from engine import View


class PracticeScreens(PersonalScreens):
    mode = PRACTICE

    def name(self, table: Table) -> str:
        return _("Practice")

    def caption(self, table: Table) -> str:
        rules = screens_of(table).rules_name(table.rules)
        return " · ".join([self.name(table), level_name(LEVEL.of(table)), rules])

    def without_a_table(self) -> list[Part]:
        return [_("This practice is over. `/bigtwo practice` deals again.")]

    def leave_warning(self, table: Table, user_id: int) -> str:
        return _("If you leave, this practice ends, and so does any run of wins.")

    def hand(self, state: PanelState, table: Table, seat: int) -> list[Part]:
        if state.page is PanelPage.OPTIONS:
            return [*_options(state, table), *([f"❗ {state.refusal}"] if state.refusal else [])]
        deals = button(_("Try again"), TryAgain(table.id)), button(_("New deal"), NewPractice(table.id))
        more = (*deals, button(_("Options"), PracticeOptions(table.id)))
        extras = Extras(button=button(_("Undo"), Undo(table.id)), more=more)
        return hand_parts(state, table, seat, extras)

    def result(self, state: PanelState, table: Table) -> list[Part]:
        if state.page is PanelPage.OPTIONS:
            return _options(state, table)
        screens, wins = screens_of(table), run_of_wins(table)
        lines = [result.heading(table), *_score_lines(table), small(screens.score_note())]
        first, rest = [button(_("New deal"), NewPractice(table.id), "green")], state.deal_buttons(table)
        if table.phase is Phase.CLOSED:
            return ["\n".join(lines), row(*first, *rest)]
        new, again = first[0], button(_("Try again"), TryAgain(table.id))
        options = button(_("Options"), PracticeOptions(table.id))
        if level := next_level(table):
            lines.append(_("**{wins} wins in a row!** Move up?").format(wins=wins))
            label = _("Play {level}").format(level=level_name(level))
            first = [button(label, NewPractice(table.id, harder=True), "green"), restyled(new, "grey")]
        if wins:
            return ["\n".join(lines), row(*first), row(again, *rest, options)]
        if rest and table.deal and table.deal.own_moves(0):  # After a loss, the next step is to see why.
            first, rest = [restyled(rest[0], "green"), restyled(new, "grey")], rest[1:]
        return ["\n".join(lines), row(*first), row(again, button(_("Undo"), Undo(table.id)), *rest, options)]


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
            PracticeOptions(table.id, LEVEL.name),
            {level: _("Computers: {level}").format(level=level_name(level)) for level in LEVEL.choices},
            LEVEL.of(chosen),
        ),
        menu(
            PracticeOptions(table.id, RULES),
            {SERVERS_RULES: own, **presets},
            next((code for code, each in rules.items() if BIG_TWO.same_rules(each, chosen.rules)), None),
            placeholder=_("Rules: {preset}").format(preset=screens_of(table).rules_name(chosen.rules)),
        ),
        menu(
            PracticeOptions(table.id, SIZE.name),
            {str(size): ngettext("{count} seat", "{count} seats", size) for size in SIZE.choices},
            str(chosen.size),
        ),
        row(button(_("New deal"), NewPractice(table.id), "green"), button(_("Back"), ShowHand(table.id))),
    ]
