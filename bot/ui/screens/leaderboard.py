"""A page of a server's standings."""

from collections.abc import Sequence

from bot.locales import _
from bot.render.leaderboard import standing_text
from bot.render.names import safe_name
from bot.storage.records import Standing
from bot.storage.scores import DEALS_TO_QUALIFY
from bot.ui.controls import Action, Control
from bot.ui.screens.parts import GOLD, Part, Screen, box, button, row, screen

ROWS_A_PAGE = 10


def leaderboard_screen(standings: Sequence[Standing], page: int, pages: int) -> Screen:
    """`page` counts from 0."""
    heading = "## " + _("Leaderboard")
    if not standings:
        empty = _("No deal has been finished here yet. `/bigtwo start` opens a table.")
        return screen(box(f"{heading}\n{empty}", colour=GOLD))
    rows = [
        standing_text(
            None if row.provisional else place, safe_name(row.name), row.penalty, row.deals, row.wins
        )
        for place, row in enumerate(standings, start=page * ROWS_A_PAGE + 1)
    ]
    method = _("Lowest penalty per deal first. Provisional until {deals} deals.").format(
        deals=DEALS_TO_QUALIFY
    )
    parts: list[Part] = [f"{heading}\n-# {method}", "\n".join(rows)]
    if pages > 1:
        parts += [
            "-# " + _("Page {page} of {pages}").format(page=page + 1, pages=pages),
            row(
                button(_("Previous"), Control(Action.PAGE, number=page - 1), disabled=page == 0),
                button(_("Next"), Control(Action.PAGE, number=page + 1), disabled=page + 1 == pages),
            ),
        ]
    return screen(box(*parts, colour=GOLD))
