"""What the lesson shows."""

from discord import ButtonStyle

from bot.locales import _
from bot.render.bigtwo import lesson as words
from bot.render.bigtwo.advice import reason_text
from bot.render.bigtwo.hand import instruction
from bot.render.words import card_text
from bot.tables.games.bigtwo import BIG_TWO, decode_rules
from bot.tables.kinds.lesson import PART, WHOLE_DEAL
from bot.tables.steps import lesson
from bot.tables.table import Table
from bot.ui.controls import Action, Control
from bot.ui.games.bigtwo.hand import Extras, hand_parts
from bot.ui.games.kind_contract import KindScreens
from bot.ui.screens import result
from bot.ui.screens.names import seat_names
from bot.ui.screens.panel_parts import Prompt
from bot.ui.screens.panel_state import PanelState
from bot.ui.screens.parts import Component, Part, Screen, button, row, screen, small
from engine import View

SHOW = "show"  # A button's text. Otherwise that is the number of the part to go to.
END = WHOLE_DEAL + 1


class LessonScreens(KindScreens):
    def hand(self, state: PanelState, table: Table, seat: int) -> list[Part]:
        part = PART.of(table)
        more = [_go(table, _("Previous part"), part - 1)] if part else []
        if part < WHOLE_DEAL - 1:
            more.append(_go(table, _("Skip to the deal"), WHOLE_DEAL))
        extras = Extras(
            button=_go(table, _("Skip"), part + 1),
            more=tuple(more),
            hint=Control(Action.LESSON, table.id, SHOW),
        )
        if part == WHOLE_DEAL:
            return hand_parts(state, table, seat, extras._replace(turn=_advice(table)))
        title, turns, _summary = words.part_words(part)
        text = f"### {_progress(part)} {title}\n{turns[lesson.turns_taken(table)]}"
        return hand_parts(state, table, seat, extras._replace(above=(text,), turn=_brief(table)))

    def result(self, state: PanelState, table: Table, seat: int) -> list[Part]:
        assert table.deal
        part, names = PART.of(table), seat_names(table)
        penalties = words.penalties_text(
            names, table.view(View).counts, [each.penalty for each in table.deal.results]
        )
        if part == WHOLE_DEAL:
            text = [result.heading(table), penalties, small(_("Penalty points: fewer is better"))]
            again = _go(table, _("Try again"), part)
            return ["\n".join(text), row(_go(table, _("Next"), END, ButtonStyle.success), again)]
        title, _turns, summary = words.part_words(part)
        scores = [penalties] if table.size > 2 else []
        return [
            f"### ✅ {_progress(part)} {title}",
            *scores,
            *summary,
            row(_go(table, _("Next"), part + 1, ButtonStyle.success)),
        ]

    def closed_text(self) -> str:
        return _("The lesson is closed. `/bigtwo learn` starts it again.")


def ending_screen(server_rules: str) -> Screen:
    practise = button(_("Practise"), Control(Action.PRACTICE), ButtonStyle.success)
    rules = button(_("Rules"), Control(Action.RULES_PAGE, text=BIG_TWO.name))
    return screen(words.ending_text(decode_rules(server_rules)), row(practise, rules))


def _progress(part: int) -> str:
    return f"{part + 1}/{END}"


def _go(table: Table, label: str, part: int, style: ButtonStyle = ButtonStyle.secondary) -> Component:
    return button(label, Control(Action.LESSON, table.id, str(part)), style)


def _brief(table: Table) -> Prompt:
    """The usual line would offer choices that have yet to be taught."""
    can_play = table.view(View, 0).legal_plays
    return "👉 " + _("**Your turn**"), _("Stuck? **Hint** picks the cards") if can_play else _("Tap **Pass**")


def _advice(table: Table) -> Prompt | None:
    view = table.view(View, 0)
    if view.turn != view.seat:
        return None
    move, because = lesson.advice(view)
    if view.must_include:
        why = _("You hold {card}, so you start with it").format(card=card_text(view.must_include))
    else:
        why = reason_text(because) if because else instruction(view)
    return words.advice_text(move, forced=not view.legal_plays), why
