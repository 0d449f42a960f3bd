"""A page of a server's standings."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.locales import _
from bot.render.leaderboard import duel_standing_text, standing_text
from bot.render.names import safe_name
from bot.storage.records import DuelStanding, GameName, Standing
from bot.storage.scores import DEALS_TO_QUALIFY
from bot.ui.controls import Action, Control
from bot.ui.screens.parts import GOLD, Part, Screen, box, button, row, screen

ROWS_A_PAGE = 10


def leaderboard_screen(standings: Sequence[Standing], page: int, pages: int) -> Screen:
    """`page` counts from 0."""
    method = _("Lowest penalty per deal first. Provisional until {deals} deals.").format(
        deals=DEALS_TO_QUALIFY
    )
    rows = [
        standing_text(
            None if row.provisional else place, safe_name(row.name), row.penalty, row.deals, row.wins
        )
        for place, row in enumerate(standings, start=page * ROWS_A_PAGE + 1)
    ] or [_("No deal has been finished here yet. `/bigtwo start` opens a table.")]
    return _paged(GameName.BIG_TWO, _("Big Two"), method, rows, page, pages)


def duel_leaderboard_screen(standings: Sequence[DuelStanding], page: int, pages: int) -> Screen:
    rows = [
        duel_standing_text(place, safe_name(row.name), row.wins, row.draws, row.losses)
        for place, row in enumerate(standings, start=page * ROWS_A_PAGE + 1)
    ] or [_("No duel has been finished here yet. `/bigtwo duel` starts one.")]
    return _paged(GameName.DUEL, _("Duel"), _("Most wins first."), rows, page, pages)


def _paged(game: GameName, title: str, method: str, rows: list[str], page: int, pages: int) -> Screen:
    parts: list[Part] = ["## " + _("Leaderboard") + f"\n-# {title} · {method}", "\n".join(rows)]
    other, label = (GameName.BIG_TWO, _("Big Two")) if game is GameName.DUEL else (GameName.DUEL, _("Duel"))
    buttons = [button(label, Control(Action.PAGE, text=other), ButtonStyle.primary)]
    if pages > 1:
        parts.append("-# " + _("Page {page} of {pages}").format(page=page + 1, pages=pages))
        buttons[:0] = [
            button(_("Previous"), Control(Action.PAGE, number=page - 1, text=game), disabled=page == 0),
            button(_("Next"), Control(Action.PAGE, number=page + 1, text=game), disabled=page + 1 == pages),
        ]
    return screen(box(*parts, row(*buttons), colour=GOLD))
