"""What is behind the Details button: the small print of a deal, and the means to check it."""

from bot.locales import _
from bot.storage.archive import FinishedDeal
from bot.storage.records import DealRecord, Phase
from bot.tables.games import GAMES
from bot.tables.games.contract import RankedBy
from bot.tables.steps import matches
from bot.tables.steps.choosing import chooser
from bot.tables.table import Table
from bot.ui.controls import Action, Control
from bot.ui.games import screens_of
from bot.ui.screens.match import sheet_text
from bot.ui.screens.names import seat_names
from bot.ui.screens.options import chosen_options
from bot.ui.screens.parts import Component, Screen, button, row, screen, small
from bot.ui.screens.waiting import whole_list_text
from engine.shuffle import seed_hash

FIRST_PAGE, SECOND_PAGE = "first", "second"  # In the id of a button that turns the page.


def details_screen(
    played: Table | FinishedDeal, reader_id: int, back: list[Component], page: str = FIRST_PAGE
) -> Screen:
    """Penalties fill a phone, so with those the rest is on a second page."""
    screens, deal = screens_of(played), played.deal
    table_id = played.id if isinstance(played, Table) else played.table_id
    by_penalty = GAMES[played.game_name].ranked_by is RankedBy.PENALTY
    buttons = list(back)
    if deal and deal.results and played.seat_of(reader_id) is not None:
        buttons += screens.player_buttons(table_id)
    if not (deal and deal.results and by_penalty):
        competitive = [small(_competitive_text(deal))] if deal and by_penalty else []
        lines = [screens.details_text(played), *competitive, *_small_print(played)]
    elif page == SECOND_PAGE:
        lines = [small(_competitive_text(deal)), *_small_print(played)]
        buttons = [button(_("Back"), Control(Action.DETAILS, table_id, FIRST_PAGE)), *back]
    else:
        lines = [screens.details_text(played)]
        buttons.append(button(_("More"), Control(Action.DETAILS, table_id, SECOND_PAGE)))
    text = "\n".join(filter(None, lines))
    return screen(text, row(*buttons)) if buttons else screen(text)


def _small_print(played: Table | FinishedDeal) -> list[str]:
    lines = []
    if isinstance(played, Table) and played.phase is Phase.LOBBY:
        person = chooser(played)
        host = seat_names(played)[played.require_seat(person.id)] if person else ""
        lines += [
            *map(small, chosen_options(played)),
            small(_("The host, {name}, can change these.").format(name=host)),
        ]
    if isinstance(played, Table) and played.scored and matches.is_match(played):
        lines.append(sheet_text(played))
    if isinstance(played, Table) and len(played.group.waiting) > 1:
        lines.append(small(whole_list_text(played)))
    return [*lines, *_checking_lines(played)]


def _competitive_text(deal: DealRecord) -> str:
    if deal.other_scoring:
        return _("This deal's scoring isn't the server's, so it is unranked.")
    return _("This deal is competitive.") if deal.competitive else _("This deal isn't competitive.")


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
