"""What the lesson shows."""

from bot.features.lesson import words
from bot.features.lesson.actions import AdviceAsked, GoToPart, ShowAdvice
from bot.features.lesson.mode import LESSON, WHOLE_DEAL, advice, advised_move
from bot.features.lesson.positions import POSITIONS
from bot.locales import _
from bot.render.bigtwo.hand import instruction
from bot.render.bigtwo.reasons import reason_text
from bot.render.names import display_width
from bot.render.words import card_text
from bot.tables.table import Table
from bot.ui.games.bigtwo.hand import Extras, hand_parts
from bot.ui.screens import result
from bot.ui.screens.contracts import PersonalScreens
from bot.ui.screens.names import seat_names
from bot.ui.screens.panel_parts import Prompt
from bot.ui.screens.panel_state import PanelState
from bot.ui.screens.parts import Component, Part, Style, button, row, small
from engine import View

END = WHOLE_DEAL + 1
_BOLD_LINE = 26  # In columns, on a phone.


class LessonScreens(PersonalScreens):
    mode = LESSON

    def name(self, table: Table) -> str:
        return _("Lesson")

    def caption(self, table: Table) -> str:
        part = LESSON.state_of(table).part
        title = POSITIONS[part].words().title if part < WHOLE_DEAL else _("A whole deal")
        return f"{self.name(table)} · **{part + 1}/{END} {title}**"

    def without_a_table(self) -> list[Part]:
        return [_("The lesson is closed. `/bigtwo learn` starts it again.")]

    def leave_warning(self, table: Table, user_id: int) -> str:
        return _("If you leave, the lesson starts again next time.")

    def hand(self, state: PanelState, table: Table, seat: int) -> list[Part]:
        part = LESSON.state_of(table).part
        more = [_go(table, _("Previous part"), part - 1)] if part else []
        if part < WHOLE_DEAL - 1:
            more.append(_go(table, _("Skip to the deal"), WHOLE_DEAL))
        extras = Extras(button=_go(table, _("Skip"), part + 1), more=tuple(more), hint=ShowAdvice(table.id))
        # Elsewhere a refusal is small print. Here it is what there is to learn.
        wrong = f"❗ **{state.refusal}**" if state.refusal else None
        if seat in table.people_to_act:
            headline, why = _turn(state, table, part)
            if wrong and display_width(state.refusal or "") > _BOLD_LINE:
                why = ""  # The reason takes both lines.
            extras = extras._replace(above=_teaching(table, part, seat), turn=(wrong or headline, why))
        elif wrong or part < WHOLE_DEAL:  # The next words speak of a move that has yet to be made.
            extras = extras._replace(above=(wrong or _("Good. Now see what comes next."),))
        return hand_parts(state._replace(refusal=None), table, seat, extras)

    def result(self, state: PanelState, table: Table) -> list[Part]:
        assert table.deal
        part, names = LESSON.state_of(table).part, seat_names(table)
        points = [each.penalty for each in table.deal.results]
        penalties = words.penalties_text(names, table.view(View).counts, points)
        if part == WHOLE_DEAL:
            text = [result.heading(table), penalties, small(_("Penalty points: fewer is better"))]
            again = _go(table, _("Try again"), part)
            return ["\n".join(text), row(_go(table, _("Next"), END, "green"), again)]
        title, _turns, summary = POSITIONS[part].words()
        scores = [penalties] if table.size > 2 else []
        return [f"### ✅ {title}", *scores, *summary, row(_go(table, _("Next"), part + 1, "green"))]


def _go(table: Table, label: str, part: int, style: Style = "grey") -> Component:
    return button(label, GoToPart(table.id, part), style)


def _teaching(table: Table, part: int, seat: int) -> tuple[str, ...]:
    assert table.deal
    return (POSITIONS[part].words().turns[len(table.deal.own_moves(seat))],) if part < WHOLE_DEAL else ()


def _turn(state: PanelState, table: Table, part: int) -> Prompt:
    headline, why = _advice(table) if part == WHOLE_DEAL else _brief(table)
    if state.record(AdviceAsked).at == (table.id, table.turn_token) and advised_move(table) is None:
        return "💡 " + _("Hint: tap **Pass**"), _advice(table)[1]  # There are no cards to select.
    return headline, why


def _brief(table: Table) -> Prompt:
    """The usual line would offer choices that have yet to be taught."""
    can_play = table.view(View, 0).legal_plays
    return "👉 " + _("**Your turn**"), _("Stuck? **Hint** picks the cards") if can_play else _("Tap **Pass**")


def _advice(table: Table) -> Prompt:
    view = table.view(View, 0)
    move, because = advice(view)
    if view.must_include:
        why = _("You hold {card}, so you start with it").format(card=card_text(view.must_include))
    else:
        why = reason_text(because) if because else instruction(view)
    return words.advice_text(move, forced=not view.legal_plays), why
