"""A match's score sheet."""

from bot.locales import _, ngettext
from bot.render.names import SEAT_MARKS
from bot.render.words import countdown
from bot.tables.options import GOAL, ONE_DEAL
from bot.tables.steps import matches
from bot.tables.table import Table
from bot.ui.screens.names import seat_names

_DEALS_SHOWN = 10


def goal_name(goal: str) -> str:
    unit, amount = matches.parse_goal(goal)
    if goal == ONE_DEAL:
        return _("One deal")
    if unit == "deals":
        return ngettext("Match of {count} deal", "Match of {count} deals", amount)
    return _("Match to {points} points").format(points=amount)


def progress_text(table: Table) -> str:
    return _("{match}: deal {number}").format(match=goal_name(GOAL.of(table)), number=len(table.earlier) + 1)


def sheet_text(table: Table) -> str:
    names, totals, sheet = seat_names(table), matches.totals(table), matches.sheet(table)
    lines = [f"### {progress_text(table)}"]
    for seat in sorted(range(len(names)), key=totals.__getitem__):
        deals = [str(deal[seat]) for deal in sheet[-_DEALS_SHOWN:]]
        if len(sheet) > _DEALS_SHOWN:
            deals.insert(0, "…")
        lines.append(f"{SEAT_MARKS[seat]} {names[seat]} · **{totals[seat]}** ({' + '.join(deals)})")
    if matches.is_decided(table):
        winners = [names[seat] for seat in matches.winners(table)]
        verdict = _("**{names}** wins the match") if len(winners) == 1 else _("**{names}** share the match")
        lines.append("🏅 " + verdict.format(names=", ".join(winners)))
    elif matches.is_between_deals(table) and table.anyone_ready:
        slow = [
            name for name, seat in zip(names, table.seats, strict=True) if seat.attended and not seat.ready
        ]
        waiting = _("Next deal {when}, or when {names} is ready") if slow else _("Next deal {when}")
        lines.append("-# " + waiting.format(when=countdown(table.deadline), names=", ".join(slow)))
    return "\n".join(lines)
