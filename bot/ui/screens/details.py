"""What is behind the Details button: the small print of a deal, and the means to check it."""

from bot.locales import _
from bot.render.leaderboard import signed
from bot.render.names import SEAT_MARKS
from bot.storage.archive import FinishedDeal
from bot.storage.net import net_points
from bot.storage.records import Phase
from bot.tables.games import GAMES
from bot.tables.games.contract import RankedBy
from bot.tables.steps import matches
from bot.tables.steps.choosing import chooser
from bot.tables.table import Table
from bot.ui.games import screens_of
from bot.ui.screens.match import sheet_text
from bot.ui.screens.names import seat_names
from bot.ui.screens.options import chosen_options
from bot.ui.screens.parts import Component, Part, Screen, row, screen, small
from engine.shuffle import seed_hash


def details_screen(played: Table | FinishedDeal, reader_id: int, back: list[Component]) -> Screen:
    screens, deal = screens_of(played), played.deal
    lines = [screens.details_text(played)]
    if isinstance(played, Table) and played.phase is Phase.LOBBY:
        person = chooser(played)
        host = seat_names(played)[played.require_seat(person.id)] if person else ""
        lines += [
            *map(small, chosen_options(played)),
            _("The host, {name}, can change these.").format(name=host),
        ]
    if deal and GAMES[played.game_name].ranked_by is RankedBy.PENALTY:
        lines += _net_lines(played) if deal.results else [small(_competitive_text(deal.competitive))]
    if isinstance(played, Table) and played.scored and matches.is_match(played):
        lines.append(sheet_text(played))
    parts: list[Part] = ["\n".join(filter(None, [*lines, *_checking_lines(played)]))]
    buttons = back
    if deal and deal.results and played.seat_of(reader_id) is not None:
        buttons = [
            *back,
            *screens.player_buttons(played.id if isinstance(played, Table) else played.table_id),
        ]
    return screen(*parts, row(*buttons)) if buttons else screen(*parts)


def _competitive_text(competitive: bool) -> str:
    return _("This deal is competitive.") if competitive else _("This deal isn't competitive.")


def _net_lines(played: Table | FinishedDeal) -> list[str]:
    """This deal's, and the sum of those at these seats if there have been more."""
    assert played.deal
    earlier = played.earlier if isinstance(played, Table) else ()
    deals = [net_points(each) for each in (*earlier, [result.penalty for result in played.deal.results])]
    lines = ["**" + _("Net points") + "**"]
    for mark, name, net in zip(SEAT_MARKS, seat_names(played), zip(*deals, strict=True), strict=False):
        so_far = " · " + _("so far {points}").format(points=signed(sum(net))) if earlier else ""
        lines.append(small(f"{mark} {name} **{signed(net[-1])}**{so_far}"))
    return lines


def _checking_lines(played: Table | FinishedDeal) -> list[str]:
    if played.deal and played.deal.results:
        lines = [_("Seed: {seed}").format(seed=played.deal.seed.hex())]
        if isinstance(played, Table):  # The next deal may have no lobby, so its hash is shown here.
            lines.append(_("Next deal's hash: {hash}").format(hash=seed_hash(played.next_seed)))
    else:
        assert isinstance(played, Table)
        lines = [
            _("Seed's hash: {hash}").format(hash=seed_hash(played.seed)),
            _("After the deal, check it against the seed."),
        ]
    return ["**" + _("Check the shuffle") + "**", *map(small, lines)]
