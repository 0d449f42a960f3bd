"""`/bigtwo leaderboard`."""

from functools import partial

from bot.features.standings.board_store import (
    DEALS_TO_QUALIFY,
    BoardPage,
    Order,
    Ranking,
    Scope,
    Standing,
    present_season,
    read_page,
)
from bot.features.standings.words import (
    Figures,
    deals_name,
    order_name,
    season_name,
    standing_text,
    unranked_text,
    wins_standing_text,
)
from bot.locales import _, speaking
from bot.render.names import distinct_names
from bot.runtime.clock import MINUTE
from bot.runtime.cooldown import Cooldown
from bot.storage.records import ALL_TIME
from bot.tables.core import Core, Service
from bot.tables.games import GAMES, MAIN_GAME, ranked_games
from bot.tables.games.contract import RankedBy
from bot.tables.options import Setting
from bot.tables.settings import Settings
from bot.ui.context import Context
from bot.ui.games.registry import SCREENS
from bot.ui.handlers import Button, ButtonMenu, command
from bot.ui.screens.parts import Component, Screen, SettingWords, button, menu, page_buttons, row, screen

BOARD_ORDER = Setting("board_order", Order.AVERAGE, tuple(Order))
BOARD_PERIOD = Setting("board_period", "season", ("season", "all_time"))
# No view that can come first has deals under other scoring than the server's.
FIRST_SCOPES = {"together": Scope.TOGETHER, "all": Scope.OWN_SCORING, "competitive": Scope.COMPETITIVE}
BOARD_DEALS = Setting("board_deals", "together", tuple(FIRST_SCOPES))


def board_settings() -> dict[Setting, SettingWords]:
    meaning = _("For the view of the leaderboard that comes first.")
    periods = {"season": _("This season"), "all_time": _("All time")}
    return {
        BOARD_ORDER: SettingWords(_("Leaderboard order"), meaning, order_name),
        BOARD_PERIOD: SettingWords(_("Leaderboard period"), meaning, periods.__getitem__),
        BOARD_DEALS: SettingWords(
            _("Leaderboard deals"), meaning, lambda deals: deals_name(FIRST_SCOPES[deals])
        ),
    }


def first_ranking(settings: Settings, guild_id: int, season: int) -> Ranking:
    order, scope = (
        Order(settings.get(guild_id, BOARD_ORDER)),
        FIRST_SCOPES[settings.get(guild_id, BOARD_DEALS)],
    )
    by_season = settings.get(guild_id, BOARD_PERIOD) == "season"
    return Ranking(MAIN_GAME.name, order, season if by_season else ALL_TIME, scope)


_SEASONS_OFFERED = 23


_SECONDS_BETWEEN_PUBLIC_BOARDS = 10 * MINUTE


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
    """Its first four fields are a `Ranking`. With no game, it is the server's first."""

    every_tap_counts = True
    game: str = ""
    order: Order = Order.AVERAGE
    season: int = ALL_TIME
    scope: Scope = Scope.ALL
    page: int = 0
    menus: bool = False  # In place of the rows.

    async def tapped(self, context: Context) -> None:
        await context.show_page(await self.screen(context))

    async def screen(self, context: Context) -> Screen:
        database, guild_id = context.database, context.guild_id
        ranking = Ranking(self.game, self.order, self.season, self.scope)
        season = await present_season(database, guild_id)
        if self.game not in ranked_games() or not 0 <= self.season <= season:
            ranking = first_ranking(context.settings, guild_id, season)
        if self.menus:
            return leaderboard_options_screen(ranking, self.page, season)
        page = await read_page(database, guild_id, ranking, self.page, context.person.id)
        return leaderboard_screen(ranking, page)


def leaderboard_screen(ranking: Ranking, page: BoardPage) -> Screen:
    rows = row_texts(ranking, page)
    heading = "### " + _("Leaderboard") + (f" · {page.number + 1}/{page.pages}" if page.pages > 1 else "")
    body = "\n".join(rows[standing] for standing in page.rows)
    parts = [f"{heading}\n-# {_subtitle(ranking)}", body or SCREENS[ranking.game].records.no_standings_text()]
    if page.own and page.own not in page.rows:
        parts.append(rows[page.own])
    if page.rows and not _by_wins(ranking):
        parts.append("-# " + _legend(ranking.order))
    return screen(*parts, row(*_buttons(ranking, page)))  # In a box, a phone would wrap every row.


def leaderboard_options_screen(ranking: Ranking, page_number: int, present_season: int) -> Screen:
    """Each menu leads straight back to the leaderboard."""
    few = _("Provisional until {deals} deals.")
    if ranking.order is Order.RATING:
        few = _("Provisional until {deals} deals with other people.")
    notes = [
        _("Total is the cumulative penalty. Lower is better."),
        _("Net points: the winner collects what the others lose"),
        _("Competitive: four seats, this server's rules, hints off, no easy computers."),
        _("Deals under other scoring than the server's count only in **All deals**."),
        *([] if ranking.order in (Order.WINS, Order.NET) else [few.format(deals=DEALS_TO_QUALIFY)]),
    ]
    back = button(_("Back"), ShowBoard(*ranking, page_number))
    small_print = "\n".join(f"-# {note}" for note in notes)
    return screen("### " + _("Leaderboard"), *_menus(ranking, present_season), small_print, row(back))


def row_texts(ranking: Ranking, page: BoardPage) -> dict[Standing, str]:
    """For the page's rows and the reader's own, under names that differ."""
    standings = list(dict.fromkeys([*page.rows, *filter(None, [page.own])]))
    names = distinct_names([standing.name for standing in standings])
    named = zip(standings, names, strict=True)
    return {row: _row_text(ranking, row, f"{name} 📍" if row == page.own else name) for row, name in named}


def _row_text(ranking: Ranking, standing: Standing, name: str) -> str:
    place, _user, _name, penalty, deals, wins, draws, rating, net, provisional, unranked, other = standing
    if _by_wins(ranking):
        return wins_standing_text(place, name, wins, draws, deals - wins - draws)
    figures = Figures.of(penalty, deals, wins, rating, net)
    if unranked:
        return unranked_text(name, figures, other_scoring=other)
    return standing_text(None if provisional else place, name, figures, ranking.order)


def _subtitle(ranking: Ranking) -> str:
    if _by_wins(ranking):
        return SCREENS[ranking.game].title() + " · " + _("Most wins first.")
    return " · ".join([SCREENS[ranking.game].title(), season_name(ranking.season), deals_name(ranking.scope)])


def _legend(order: Order) -> str:
    if order is Order.NET:
        return _("Net points: more is better")
    return _("Penalty points: fewer is better")


def _by_wins(ranking: Ranking) -> bool:
    return GAMES[ranking.game].ranked_by is RankedBy.WINS


def _menus(ranking: Ranking, present_season: int) -> list[Component]:
    # A menu is short, so it offers the seasons around the one that is showing.
    middle = ranking.season or present_season
    newest = min(present_season, max(middle + _SEASONS_OFFERED // 2, _SEASONS_OFFERED))
    seasons = [ALL_TIME, present_season, *range(newest, 0, -1)[:_SEASONS_OFFERED]]
    choices = {
        "order": {ranking._replace(order=order): order_name(order) for order in Order},
        "season": {ranking._replace(season=season): season_name(season) for season in seasons},
        "deals": {ranking._replace(scope=scope): deals_name(scope) for scope in Scope},
    }
    choices["season"][ranking._replace(season=present_season)] += " · " + _("this season")
    chosen = ShowBoard(*ranking).custom_id
    return [
        menu(ButtonMenu(name), {ShowBoard(*each).custom_id: label for each, label in labels.items()}, chosen)
        for name, labels in choices.items()
    ]


def _buttons(ranking: Ranking, page: BoardPage) -> list[Component]:
    def show(game: str) -> Component:
        order = Order.WINS if _by_wins(Ranking(game)) else Order.AVERAGE
        first = ShowBoard() if game == MAIN_GAME.name else ShowBoard(game, order)
        return button(SCREENS[game].title(), first, "blue")

    buttons = page_buttons(page.number, page.pages, partial(ShowBoard, *ranking))
    if not _by_wins(ranking):
        buttons.append(button(_("View"), ShowBoard(*ranking, page.number, menus=True)))
    return [*buttons, *(show(game) for game in ranked_games() if game != ranking.game)]
