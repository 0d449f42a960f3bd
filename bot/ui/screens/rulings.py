"""Striking a deal and barring a member: the questions, the answers, and their page of history."""

from collections.abc import Sequence

from bot.locales import _
from bot.render.names import safe_name
from bot.render.words import countdown
from bot.storage.archive import FinishedDeal
from bot.storage.records import Person
from bot.storage.rulings import Kind, Ruling
from bot.ui.controls import Action, Control
from bot.ui.screens.history import RULINGS, Place, deal_summary
from bot.ui.screens.parts import Component, Screen, button, confirmation, row, screen, small

RULINGS_A_PAGE = 6

_UNDONE_BY = {Kind.STRIKE: Kind.RESTORE, Kind.RESTORE: Kind.STRIKE, Kind.BAR: Kind.LIFT, Kind.LIFT: Kind.BAR}


def read_ruling(text: str) -> tuple[Kind, int] | None:
    """From a button's id: what to do, and the id of the deal's table or of the member."""
    kind, _dot, target = text.partition(".")
    return (Kind(kind), int(target)) if kind in tuple(Kind) and target.isdecimal() else None


def strike_question(finished: FinishedDeal) -> Screen:
    if finished.struck:
        kind, label, heading = Kind.RESTORE, _("Restore it"), _("Restore this deal?")
        meaning = _("It was struck. It will count again in totals and ratings.")
    else:
        kind, label, heading = Kind.STRIKE, _("Strike it"), _("Strike this deal?")
        meaning = _(
            "It will count in no total or rating, for any of its players. "
            "History keeps it, and shows that you struck it. You can undo this."
        )
    question = f"### {heading}\n{deal_summary(finished)}\n{meaning}"
    return confirmation(question, label, _control(kind, finished.table_id))


def bar_question(member: Person, *, barred: bool) -> Screen:
    if barred:
        kind, label = Kind.LIFT, _("Lift the bar")
        text = _("### Lift the bar on {name}?\nThey can play again, and are back on the leaderboards.")
    else:
        kind, label = Kind.BAR, _("Bar them")
        text = _(
            "### Bar {name}?\n"
            "They can't play in this server, and leave its leaderboards. "
            "A computer finishes any deal that they are in, and its penalty is theirs.\n"
            "Nothing is deleted, and history shows that you barred them. You can undo this."
        )
    return confirmation(text.format(name=_name(member)), label, _control(kind, member.id))


def struck_screen(kind: Kind, finished: FinishedDeal) -> Screen:
    text = _("Deal {number} is struck.") if kind is Kind.STRIKE else _("Deal {number} counts again.")
    note = small(_("Totals have changed. Ratings and streaks follow shortly."))
    return screen(f"{text.format(number=finished.number)}\n{note}", row(_undo(kind, finished.table_id)))


def barred_screen(kind: Kind, user_id: int) -> Screen:
    text = _("{name} is barred.") if kind is Kind.BAR else _("{name} can play again.")
    return screen(text.format(name=_name(Person(user_id, ""))), row(_undo(kind, user_id)))


def rulings_screen(rulings: Sequence[Ruling], page: int) -> Screen:
    """`rulings` has one more than a page, if there is another page."""

    def turn(number: int) -> Control:
        return Control(Action.HISTORY, text=RULINGS, page=number)

    lines = ["### " + _("Strikes and bars"), *map(_ruling_text, rulings[:RULINGS_A_PAGE])]
    buttons = row(
        button(_("Newer"), turn(page - 1), disabled=page == 0),
        button(_("Older"), turn(page + 1), disabled=len(rulings) <= RULINGS_A_PAGE),
        button(_("Back"), Place().control),
    )
    return screen("\n".join(lines), buttons)


def _control(kind: Kind, target: int) -> Control:
    return Control(Action.RULING, text=f"{kind}.{target}")


def _undo(kind: Kind, target: int) -> Component:
    return button(_("Undo this"), _control(_UNDONE_BY[kind], target))


def _ruling_text(ruling: Ruling) -> str:
    what = {
        Kind.STRIKE: _("**Deal {number}** was struck"),
        Kind.RESTORE: _("**Deal {number}** was restored"),
        Kind.BAR: _("**{name}** was barred"),
        Kind.LIFT: _("**{name}** was let back in"),
    }[ruling.kind].format(number=ruling.deal, name=_name(ruling.member))
    by = _("by {name}").format(name=_name(ruling.admin))
    return f"{what}\n{small(f'{countdown(ruling.made_at)} · {by}')}"


def _name(person: Person | None) -> str:
    """Discord supplies a name that the bot doesn't have."""
    if person and not person.name:
        return f"<@{person.id}>"
    return safe_name(person.name if person else "")
