"""The question that each person is asked at their first slow table."""

from bot.locales import _
from bot.tables.table import Table
from bot.ui.actions.playing import AnswerAboutPasses
from bot.ui.screens.parts import Part, button, row, small


def question_parts(table: Table) -> list[Part]:
    question = _("**At slow tables, may I pass for you when you can't beat the play?**")
    meaning = _("You won't be called in only to pass. Others may guess why you passed so fast.")
    yes = button(_("Yes, pass for me"), AnswerAboutPasses(table.id, agrees=True), "blue")
    no = button(_("No, call me"), AnswerAboutPasses(table.id, agrees=False))
    return [f"{question}\n{small(meaning)}", row(yes, no)]
