"""A match's goal and its score sheet."""

from bot.locales import _, ngettext
from bot.render.names import SEAT_MARKS
from bot.tables.options import GOAL, ONE_DEAL
from bot.tables.steps import matches
from bot.tables.table import Table
from bot.ui.screens.names import seat_names
from bot.ui.screens.parts import small

_DEALS_SHOWN = 5


def goal_name(goal: str) -> str:
    unit, amount = matches.parse_goal(goal)
    if goal == ONE_DEAL:
        return _("One deal")
    if unit == "deals":
        return ngettext("Match of {count} deal", "Match of {count} deals", amount)
    return _("Match to {points} points").format(points=amount)


def short_goal_name(goal: str) -> str:
    unit, amount = matches.parse_goal(goal)
    if unit == "deals":
        return ngettext("{count} deal", "{count} deals", amount)
    return _("to {points}").format(points=amount)


def progress_text(table: Table) -> str:
    unit, amount = matches.parse_goal(GOAL.of(table))
    text = _("Deal {number} of {goal}") if unit == "deals" else _("Deal {number}, to {goal}")
    return text.format(number=len(table.earlier) + 1, goal=amount)


def match_verdict(winners: list[str]) -> str:
    verdict = _("{names} wins the match") if len(winners) == 1 else _("{names} share the match")
    return "🏅 " + verdict.format(names=", ".join(winners))


def sheet_text(table: Table) -> str:
    totals, sheet, lines = matches.totals(table), matches.sheet(table), [f"**{progress_text(table)}**"]
    for seat in sorted(range(len(totals)), key=totals.__getitem__):
        deals = [str(deal[seat]) if deal else "–" for deal in sheet[-_DEALS_SHOWN:]]
        if len(sheet) > _DEALS_SHOWN:
            deals.insert(0, "…")
        name = seat_names(table)[seat]
        lines.append(small(f"{SEAT_MARKS[seat]} {name} · **{totals[seat]}** ({'+'.join(deals)})"))
    return "\n".join(lines)
