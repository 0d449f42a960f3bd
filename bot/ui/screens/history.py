"""A server's recent deals, and the replay of one."""

from collections.abc import Sequence

from bot.locales import _
from bot.render.plain import plain_text
from bot.render.words import countdown
from bot.storage.archive import FinishedDeal
from bot.ui.controls import Action, Control
from bot.ui.games import screens_of
from bot.ui.screens.names import seat_names
from bot.ui.screens.parts import (
    Component,
    Part,
    Screen,
    box,
    button,
    menu,
    row,
    screen,
)

DEALS_A_PAGE = 8
MINE = "mine"


def history_screen(deals: Sequence[FinishedDeal], page: int, *, mine: bool) -> Screen:
    """`deals` has one more than a page, if there is another page."""
    shown, whose = deals[:DEALS_A_PAGE], MINE if mine else ""
    parts: list[Part] = ["## " + (_("Your recent deals") if mine else _("Recent deals"))]
    if shown:
        titles = {str(each.table_id): plain_text(_title(each)) for each in shown}
        parts += [
            "\n".join(map(_summary, shown)),
            menu(Control(Action.REPLAY), titles, placeholder=_("Pick a deal to replay")),
        ]
    elif mine:
        parts.append(_("You haven't finished a deal here yet."))
    else:
        parts.append(_("No deal has been finished here yet. `/bigtwo start` opens a table."))
    controls = row(
        button(_("Newer"), Control(Action.HISTORY, text=whose, page=page - 1), disabled=page == 0),
        button(
            _("Older"), Control(Action.HISTORY, text=whose, page=page + 1), disabled=len(deals) == len(shown)
        ),
        button(_("All") if mine else _("Mine"), Control(Action.HISTORY, text="" if mine else MINE)),
    )
    return screen(box(*parts, controls))


def replay_screen(finished: FinishedDeal, step: int, reader_id: int) -> Screen:
    screens = screens_of(finished)
    last = screens.records.replay_steps(finished.deal)
    step = max(0, min(step, last))
    progress = _("Step {step} of {steps}").format(step=step, steps=last)

    def go(label: str, to: int) -> Component:
        return button(label, Control(Action.REPLAY, finished.table_id, label, step=to), disabled=to == step)

    extras = [button(_("Download"), Control(Action.DOWNLOAD, finished.table_id))]
    if finished.seat_of(reader_id) is not None:
        extras += screens.player_buttons(finished.table_id)
    # The buttons come first, so that they stay under the finger while the hands shrink.
    return screen(
        box(
            "### " + _deal_name(finished) + f"\n-# {_game_name(finished)} · {progress}",
            row(go("«", 0), go("‹", max(step - 1, 0)), go("›", min(step + 1, last)), go("»", last)),
            screens.records.replay_text(finished, step),
            row(*extras, button(_("Back"), Control(Action.HISTORY))),
        )
    )


def _deal_name(finished: FinishedDeal) -> str:
    return _("Deal {number}").format(number=finished.number)


def _game_name(finished: FinishedDeal) -> str:
    return screens_of(finished).rules_name(finished.deal.rules)


def _title(finished: FinishedDeal) -> str:
    seats = zip(seat_names(finished), finished.deal.results, strict=True)
    verdict = next((_("{name} wins").format(name=name) for name, result in seats if result.won), _("A draw"))
    return f"**{_deal_name(finished)}** · {verdict}"


def _summary(finished: FinishedDeal) -> str:
    people = [name for name, seat in zip(seat_names(finished), finished.seats, strict=True) if seat.person]
    details = [countdown(finished.finished_at), _game_name(finished), ", ".join(people)]
    return f"{_title(finished)}\n-# {' · '.join(details)}"
