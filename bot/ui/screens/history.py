"""A server's recent deals, and the replay of one."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from bot.locales import _
from bot.render.names import computer_name, distinct_names
from bot.render.plain import plain_text
from bot.render.words import countdown
from bot.storage.archive import FinishedDeal
from bot.tables.games import ranked_games
from bot.ui.controls import Action, Control
from bot.ui.games import screens_of
from bot.ui.screens.illustrated import Illustrated
from bot.ui.screens.parts import (
    Component,
    Part,
    Screen,
    button,
    menu,
    row,
    screen,
)

DEALS_A_PAGE = 6
MINE, RULINGS = "mine", "rulings"


class Place(NamedTuple):
    """A page of the history. A replay's buttons carry it, so that Back returns there."""

    mine: bool = False
    page: int = 0

    @property
    def control(self) -> Control:
        return Control(Action.HISTORY, text=MINE if self.mine else "", page=self.page)

    @property
    def code(self) -> str:
        return f"{MINE if self.mine else ''}.{self.page}."

    @classmethod
    def read(cls, text: str) -> "Place":
        """From a text that starts with its code. Any other means the first page."""
        whose, page, *_rest = f"{text}.".split(".")
        return cls(whose == MINE, int(page)) if page.isdecimal() else cls()


def history_screen(deals: Sequence[FinishedDeal], place: Place, *, has_rulings: bool = False) -> Screen:
    """`deals` has one more than a page, if there is another page."""
    shown, (mine, page) = deals[:DEALS_A_PAGE], place
    parts: list[Part] = ["### " + (_("Your recent deals") if mine else _("Recent deals"))]
    if shown:
        named = list(zip(shown, _seat_names(shown), strict=True))
        picker = menu(
            Control(Action.REPLAY, text=place.code),
            {str(each.table_id): plain_text(_title(each, names)) for each, names in named},
            placeholder=_("Pick a deal to replay"),
        )
        for option, (each, names) in zip(picker["components"][0]["options"], named, strict=True):
            option["description"] = _people(each, names)
        parts += ["\n".join(_summary(each, names) for each, names in named), picker]
    elif mine:
        parts.append(_("You haven't finished a deal here yet."))
    else:
        parts.append(_("No deal has been finished here yet. `/bigtwo start` opens a table."))
    controls = row(
        button(_("Newer"), Place(mine, page - 1).control, disabled=page == 0),
        button(_("Older"), Place(mine, page + 1).control, disabled=len(deals) == len(shown)),
        button(_("All") if mine else _("Mine"), Place(not mine).control),
    )
    parts.append(controls)
    if has_rulings:
        parts.append(row(button(_("Strikes and bars"), Control(Action.HISTORY, text=RULINGS))))
    return screen(*parts)


def deal_summary(finished: FinishedDeal) -> str:
    [names] = _seat_names([finished])
    people = ", ".join(name for name, seat in zip(names, finished.seats, strict=True) if seat.person)
    return f"{_summary(finished, names)}\n-# {people}"


def replay_screen(finished: FinishedDeal, step: int, reader_id: int, came_from: Place) -> Illustrated:
    screens = screens_of(finished)
    last = screens.records.replay_steps(finished.deal)
    step = max(0, min(step, last))
    progress = _("Step {step} of {steps}").format(step=step, steps=last)

    def go(label: str, to: int) -> Component:
        control = Control(Action.REPLAY, finished.table_id, came_from.code + label, step=to)
        return button(label, control, disabled=to == step)

    steps = [go("«", 0), go("‹", max(step - 1, 0)), go("›", min(step + 1, last)), go("»", last)]
    extras = [
        button(_("Download"), Control(Action.DOWNLOAD, finished.table_id)),
        button(_("Details"), Control(Action.DETAILS, finished.table_id)),
    ]
    if finished.seat_of(reader_id) is not None:
        extras += screens.player_buttons(finished.table_id)
    # The buttons come last: a phone holds on to the bottom of the chat, so there they can't move.
    return Illustrated(
        [f"**{_deal_name(finished)}** · {progress}\n-# {_game_name(finished)}"],
        screens.records.replay_scene(finished, step),
        [row(*steps, button(_("Back"), came_from.control)), row(*extras)],
    )


def _seat_names(deals: Sequence[FinishedDeal]) -> list[list[str]]:
    """Each deal's. A person has one name across the page, which nobody else there has."""
    names: dict[int | str, str] = {}  # By a person's id, or a computer's name.
    sitters = []
    for finished in deals:
        computers = map(computer_name, count())
        sitters.append([seat.person.id if seat.person else next(computers) for seat in finished.seats])
        names |= {seat.person.id: seat.person.name for seat in finished.seats if seat.person}
    names = {key: key for keys in sitters for key in keys if isinstance(key, str)} | names
    shown = dict(zip(names, distinct_names(list(names.values())), strict=True))
    return [[shown[key] for key in keys] for keys in sitters]


def _deal_name(finished: FinishedDeal) -> str:
    return _("Deal {number}").format(number=finished.number)


def _game_name(finished: FinishedDeal) -> str:
    name = screens_of(finished).rules_name(finished.deal.rules)
    if finished.struck:
        return f"{name} · " + _("struck")
    if finished.deal.other_scoring:
        return f"{name} · " + _("other scoring")
    return name if finished.game_name in ranked_games() else f"{name} · " + _("unranked")


def _title(finished: FinishedDeal, names: Sequence[str]) -> str:
    seats = zip(names, finished.deal.results, strict=True)
    verdict = next((_("{name} wins").format(name=name) for name, result in seats if result.won), _("A draw"))
    return f"**{_deal_name(finished)}** · {verdict}"


def _summary(finished: FinishedDeal, names: Sequence[str]) -> str:
    return f"{_title(finished, names)}\n-# {countdown(finished.finished_at)} · {_game_name(finished)}"


def _people(finished: FinishedDeal, names: Sequence[str]) -> str:
    people = plain_text(", ".join(n for n, seat in zip(names, finished.seats, strict=True) if seat.person))
    return people.encode("utf-16-le")[:200].decode("utf-16-le", "ignore")  # Discord's limit: 100 units.
