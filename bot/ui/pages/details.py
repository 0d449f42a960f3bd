"""What is behind the Details button: the small print of a deal, and the means to check it."""

from collections.abc import Sequence

from bot.locales import _
from bot.storage.archive import FinishedDeal, finished_deal
from bot.storage.records import DealRecord, Phase
from bot.tables.focus import Meant
from bot.tables.games import GAMES
from bot.tables.games.contract import RankedBy
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.steps import matches
from bot.tables.table import Table
from bot.ui.actions.playing import way_back_buttons
from bot.ui.additions import Additions, deal_buttons
from bot.ui.context import Context
from bot.ui.games.registry import screens_of
from bot.ui.handlers import PanelButton
from bot.ui.screens.match import sheet_text
from bot.ui.screens.names import seat_names
from bot.ui.screens.option_names import chosen_options
from bot.ui.screens.parts import Component, Screen, button, row, screen, small
from bot.ui.screens.waiting import whole_list_text
from engine.shuffle import seed_hash


class ShowDetails(PanelButton):
    """In a message of its own, so that a hash stays where it can be compared later."""

    page: int = 0  # 1 or 2 turns the page of that message.

    async def tapped(self, context: Context) -> None:
        table = (await context.core.focus.find(Meant.NAMED, context.asker, self.table_id)).table
        is_open = table and table.id == self.table_id and table.mode.on_record
        played = table if table and is_open else await deal_on_record(context, self.table_id)
        back = way_back_buttons(await context.way_back(self.table_id))
        answer = context.reply.update if self.page else context.reply.private
        await answer(details_screen(played, context.person.id, back, context.drawing.additions, self.page))


def details_button(table_id: int) -> Component:
    return button(_("Details"), ShowDetails(table_id))


async def deal_on_record(context: Context, table_id: int) -> FinishedDeal:
    if finished := await finished_deal(context.database, context.guild_id, table_id):
        return finished
    raise TableRefusal(TableReason.NO_SUCH_DEAL)


def details_screen(
    played: Table | FinishedDeal,
    reader_id: int,
    back: list[Component],
    additions: Sequence[Additions],
    page: int = 1,
) -> Screen:
    """Penalties fill a phone, so with those the rest is on a second page."""
    screens, deal = screens_of(played), played.deal
    table_id = played.id if isinstance(played, Table) else played.table_id
    by_penalty = GAMES[played.game_name].ranked_by is RankedBy.PENALTY
    buttons = list(back)
    if deal and deal.results and played.seat_of(reader_id) is not None:
        buttons += deal_buttons(additions, played.game_name, table_id)
    if not (deal and deal.results and by_penalty):
        competitive = [small(_competitive_text(deal))] if deal and by_penalty else []
        lines = [screens.details_text(played), *competitive, *_small_print(played)]
    elif page == 2:
        lines = [small(_competitive_text(deal)), *_small_print(played)]
        buttons = [button(_("Back"), ShowDetails(table_id, 1)), *back]
    else:
        lines = [screens.details_text(played)]
        buttons.append(button(_("More"), ShowDetails(table_id, 2)))
    text = "\n".join(filter(None, lines))
    return screen(text, row(*buttons)) if buttons else screen(text)


def _small_print(played: Table | FinishedDeal) -> list[str]:
    lines: list[str] = []
    if isinstance(played, Table) and played.phase is Phase.LOBBY:
        person = played.host
        host = seat_names(played)[played.require_seat(person.id)] if person else ""
        lines += map(
            small, [*chosen_options(played), _("The host, {name}, can change these.").format(name=host)]
        )
    if isinstance(played, Table) and played.scored and matches.is_match(played):
        lines.append(sheet_text(played))
    if isinstance(played, Table) and len(played.group.waiting) > 1:
        lines.append(small(whole_list_text(played)))
    return [*lines, *_checking_lines(played)]


def _competitive_text(deal: DealRecord) -> str:
    return _("This deal is competitive.") if deal.competitive else _("This deal isn't competitive.")


def _checking_lines(played: Table | FinishedDeal) -> list[str]:
    if played.deal and played.deal.results:
        lines = [_("Seed: {seed}").format(seed=played.deal.seed.hex())]
        if isinstance(played, Table):  # The next deal may have no lobby, so its hash is shown here.
            lines.append(_("Next deal's hash: {hash}").format(hash=seed_hash(played.next_seed)))
    else:
        assert isinstance(played, Table)
        hashed = _("Seed's hash: {hash}").format(hash=seed_hash(played.seed))
        lines = [hashed, _("After the deal, check it against the seed.")]
    return ["**" + _("Check the shuffle") + "**", *map(small, lines)]
