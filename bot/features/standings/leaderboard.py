"""`/bigtwo leaderboard`, and its pages of records and champions."""

from functools import partial

from bot.features.standings import record_store
from bot.features.standings.board_store import (
    BOARD_ORDER,
    DEALS_TO_QUALIFY,
    BoardPage,
    Order,
    Ranking,
    present_season,
    read_page,
)
from bot.features.standings.records import PODIUMS_A_PAGE, podiums_text, records_parts
from bot.features.standings.season_service import Seasons
from bot.features.standings.words import order_name, row_texts, season_name
from bot.locales import _, speaking
from bot.render.words import countdown
from bot.runtime.clock import MINUTE
from bot.runtime.cooldown import Cooldown
from bot.storage.records import ALL_TIME
from bot.tables.core import Core, Service
from bot.tables.games import MAIN_GAME, ranked_games
from bot.tables.options import Setting
from bot.tables.settings import Settings
from bot.ui.context import Context
from bot.ui.games.registry import SCREENS
from bot.ui.handlers import Button, ButtonMenu, command
from bot.ui.screens.parts import (
    Component,
    Screen,
    SettingWords,
    button,
    menu,
    page_buttons,
    row,
    screen,
    small,
)

BOARD_PERIOD = Setting("board_period", "season", ("season", "all_time"))

_SEASONS_OFFERED = 23
_SECONDS_BETWEEN_PUBLIC_BOARDS = 10 * MINUTE


def board_settings() -> dict[Setting, SettingWords]:
    deciding = _("The order that comes first, and decides each season.")
    meaning = _("For the view of the leaderboard that comes first.")
    periods = {"season": _("This season"), "all_time": _("All time")}
    return {
        BOARD_ORDER: SettingWords(_("Leaderboard order"), deciding, order_name),
        BOARD_PERIOD: SettingWords(_("Leaderboard period"), meaning, periods.__getitem__),
    }


def first_ranking(settings: Settings, guild_id: int, season: int) -> Ranking:
    order, by_season = (
        Order(settings.get(guild_id, BOARD_ORDER)),
        settings.get(guild_id, BOARD_PERIOD) == "season",
    )
    return Ranking(MAIN_GAME.name, order, season if by_season else ALL_TIME)


class PublicBoards(Service):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.cooldown = Cooldown(_SECONDS_BETWEEN_PUBLIC_BOARDS)  # By channel.


@command("leaderboard", _("Show this server's standings"))
async def show_leaderboard(context: Context) -> None:
    """In public, unless the channel has just had one."""
    if context.service(PublicBoards).cooldown.start(context.channel_id, context.now()):
        with speaking(context.server_language):
            board = await ShowBoard().screen(context)
        await context.announce(board)
    else:
        await ShowBoard().tapped(context)


class ShowBoard(Button):
    """Its first three fields are a `Ranking`. With no game, it is the server's first."""

    every_tap_counts = True
    game: str = ""
    order: Order = Order.RATING
    season: int = ALL_TIME
    page: int = 0
    menus: bool = False  # In place of the rows.

    async def tapped(self, context: Context) -> None:
        await context.show_page(await self.screen(context))

    async def screen(self, context: Context) -> Screen:
        database, guild_id = context.database, context.guild_id
        ranking = Ranking(self.game, self.order, self.season)
        season = await present_season(database, guild_id)
        if self.game not in ranked_games() or not 0 <= self.season <= season:
            ranking = first_ranking(context.settings, guild_id, season)
        if self.menus:
            return leaderboard_options_screen(ranking, self.page, season)
        page = await read_page(database, guild_id, ranking, self.page, context.person.id)
        ends_at = context.service(Seasons).end_of_present(guild_id) if ranking.season == season else None
        return leaderboard_screen(ranking, page, ends_at)


def leaderboard_screen(ranking: Ranking, page: BoardPage, ends_at: float | None = None) -> Screen:
    rows = row_texts(ranking, [*page.rows, *filter(None, [page.own])], page.own)
    heading = "### " + _("Leaderboard") + (f" · {page.number + 1}/{page.pages}" if page.pages > 1 else "")
    body = "\n".join(rows[standing] for standing in page.rows)
    empty = SCREENS[ranking.game].records.no_standings_text()
    parts = [f"{heading}\n{small(_subtitle(ranking, ends_at))}", body or empty]
    if page.own and page.own not in page.rows:
        parts.append(rows[page.own])
    if page.rows and not ranking.by_wins:
        parts.append(small(_footnote(ranking.order, page)))
    return screen(*parts, *_buttons(ranking, page))  # In a box, a phone would wrap every row.


def leaderboard_options_screen(ranking: Ranking, page_number: int, present_season: int) -> Screen:
    """Each menu leads straight back to the leaderboard."""
    places = _(
        "Places come from competitive (rated) deals: two or more people, no hints. A place takes {deals}."
    )
    notes = [
        _("Rating: how far you beat your cards' par, and against whom."),
        _("Net points: the winner collects what the others lose"),
        _("Total is the cumulative penalty of all your deals."),
        places.format(deals=DEALS_TO_QUALIFY),
    ]
    back = button(_("Back"), ShowBoard(*ranking, page_number))
    small_print = "\n".join(map(small, notes))
    return screen("### " + _("Leaderboard"), *_menus(ranking, present_season), small_print, row(back))


def _subtitle(ranking: Ranking, ends_at: float | None) -> str:
    parts = [
        SCREENS[ranking.game].title(),
        _("Most wins first.") if ranking.by_wins else season_name(ranking.season),
    ]
    if ends_at and not ranking.by_wins:
        parts.append(_("ends {when}").format(when=countdown(ends_at)))
    return " · ".join(parts)


def _footnote(order: Order, page: BoardPage) -> str:
    if page.unsettled and order is Order.RATING:
        return _("Ratings are being worked out")
    if not all(standing.place for standing in [*page.rows, *filter(None, [page.own])]):
        return _("A place takes {deals} competitive deals").format(deals=DEALS_TO_QUALIFY)
    return {
        Order.RATING: _("Rating: higher is better"),
        Order.PENALTY: _("Penalty points: fewer is better"),
        Order.NET: _("Net points: more is better"),
    }[order]


def _menus(ranking: Ranking, present_season: int) -> list[Component]:
    # A menu is short, so it offers the seasons around the one that is showing.
    middle = ranking.season or present_season
    newest = min(present_season, max(middle + _SEASONS_OFFERED // 2, _SEASONS_OFFERED))
    seasons = [ALL_TIME, present_season, *range(newest, 0, -1)[:_SEASONS_OFFERED]]
    choices = {
        "order": {ranking._replace(order=order): order_name(order) for order in Order},
        "season": {ranking._replace(season=season): season_name(season) for season in seasons},
    }
    choices["season"][ranking._replace(season=present_season)] += " · " + _("this season")
    chosen = ShowBoard(*ranking).custom_id
    return [
        menu(ButtonMenu(name), {ShowBoard(*each).custom_id: label for each, label in labels.items()}, chosen)
        for name, labels in choices.items()
    ]


def _buttons(ranking: Ranking, page: BoardPage) -> list[Component]:
    games = [
        button(SCREENS[game].title(), ShowBoard() if game == MAIN_GAME.name else ShowBoard(game), "blue")
        for game in ranked_games()
        if game != ranking.game
    ]
    arrows = page_buttons(page.number, page.pages, partial(ShowBoard, *ranking))
    if ranking.by_wins:
        return [row(*arrows, *games)]
    view = button(_("View"), ShowBoard(*ranking, page.number, menus=True))
    records = button(_("Records"), ShowRecords())
    return [row(*arrows, view), row(records, *games)] if arrows else [row(view, records, *games)]


class ShowRecords(Button):
    async def tapped(self, context: Context) -> None:
        found = await context.database.snapshot(partial(record_store.records, guild_id=context.guild_id))
        past = await context.database.snapshot(partial(record_store.podiums, guild_id=context.guild_id))
        buttons = [button(_("Back"), ShowBoard()), *([button(_("Podiums"), ShowPodiums())] if past else [])]
        parts = records_parts(found, past, self)
        for each in context.drawing.additions:
            for line, to_more in await each.records(context.core, context.guild_id):
                parts, buttons = [*parts, line], [*buttons, to_more]
        await context.show_page(screen(*parts, row(*buttons)))


class ShowPodiums(Button):
    every_tap_counts = True
    page: int = 0

    async def tapped(self, context: Context) -> None:
        found = await context.database.snapshot(partial(record_store.podiums, guild_id=context.guild_id))
        pages = -(-len(found) // PODIUMS_A_PAGE)
        page = max(0, min(self.page, pages - 1))
        buttons = row(*page_buttons(page, pages, ShowPodiums), button(_("Back"), ShowRecords()))
        await context.show_page(
            screen(podiums_text(found[page * PODIUMS_A_PAGE :][:PODIUMS_A_PAGE]), buttons)
        )
