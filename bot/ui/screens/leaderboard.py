"""A page of a server's standings."""

from discord import ButtonStyle

from bot.locales import _
from bot.render.leaderboard import Figures, standing_text, unranked_text, wins_standing_text
from bot.render.names import distinct_names
from bot.storage.records import ALL_TIME
from bot.storage.standings import DEALS_TO_QUALIFY, Order, Page, Ranking, Scope, Standing
from bot.tables.games import GAMES, MAIN_GAME, ranked_games
from bot.tables.games.contract import RankedBy
from bot.ui.controls import Action, Control
from bot.ui.games import SCREENS
from bot.ui.screens.parts import Component, Part, Screen, button, menu, row, screen

OPTIONS_OF = "options."  # Before a ranking's code, in the id of the button that opens its menus.
_SEASONS_OFFERED = 23


def ranking_code(ranking: Ranking) -> str:
    """As it goes in a component's id."""
    return f"{ranking.game}.{ranking.order}.{ranking.season}.{ranking.scope}"


def read_ranking(code: str) -> Ranking | None:
    try:
        game, order, season, scope = code.split(".")
        return Ranking(game, Order(order), int(season), Scope(int(scope))) if game in ranked_games() else None
    except ValueError:
        return None


def order_name(order: str) -> str:
    names: dict[str, str] = {
        Order.AVERAGE: _("By penalty per deal"),
        Order.TOTAL: _("By total penalty"),
        Order.WINS: _("By wins"),
        Order.RATING: _("By rating"),
        Order.NET: _("By net points"),
    }
    return names[order]


def season_name(season: int) -> str:
    return _("All time") if season == ALL_TIME else _("Season {number}").format(number=season)


def deals_name(scope: Scope) -> str:
    return {
        Scope.TOGETHER: _("Two or more people"),
        Scope.OWN_SCORING: _("All deals, usual scoring"),
        Scope.ALL: _("All deals"),
        Scope.COMPETITIVE: _("Competitive deals"),
    }[scope]


def leaderboard_screen(ranking: Ranking, page: Page) -> Screen:
    rows = row_texts(ranking, page)
    heading = "### " + _("Leaderboard") + (f" · {page.number + 1}/{page.pages}" if page.pages > 1 else "")
    parts: list[Part] = [
        f"{heading}\n-# {_subtitle(ranking)}",
        "\n".join(rows[standing] for standing in page.rows)
        or SCREENS[ranking.game].records.no_standings_text(),
    ]
    if page.own and page.own not in page.rows:
        parts.append(rows[page.own])
    if page.rows and not _by_wins(ranking):
        parts.append("-# " + _legend(ranking.order))
    return screen(*parts, row(*_buttons(ranking, page)))  # In a a phone would wrap every row.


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
    back = button(_("Back"), Control(Action.PAGE, page=page_number, text=ranking_code(ranking)))
    return screen(
        "### " + _("Leaderboard"),
        *_menus(ranking, present_season),
        "\n".join(f"-# {note}" for note in notes),
        row(back),
    )


def row_texts(ranking: Ranking, page: Page) -> dict[Standing, str]:
    """For the page's rows and the reader's own, under names that differ."""
    standings = list(dict.fromkeys([*page.rows, *filter(None, [page.own])]))
    names = distinct_names([standing.name for standing in standings])
    return {
        standing: _row_text(ranking, standing, f"{name} 📍" if standing == page.own else name)
        for standing, name in zip(standings, names, strict=True)
    }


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
    newest = min(
        present_season, max((ranking.season or present_season) + _SEASONS_OFFERED // 2, _SEASONS_OFFERED)
    )
    seasons = [ALL_TIME, present_season, *range(newest, 0, -1)[:_SEASONS_OFFERED]]
    choices = {
        "order": {ranking._replace(order=order): order_name(order) for order in Order},
        "season": {ranking._replace(season=season): season_name(season) for season in seasons},
        "deals": {ranking._replace(scope=scope): deals_name(scope) for scope in Scope},
    }
    choices["season"][ranking._replace(season=present_season)] += " · " + _("this season")
    return [
        menu(
            Control(Action.PAGE, text=name),
            {ranking_code(choice): label for choice, label in labels.items()},
            ranking_code(ranking),
        )
        for name, labels in choices.items()
    ]


def _buttons(ranking: Ranking, page: Page) -> list[Component]:
    def turn(label: str, number: int) -> Component:
        control = Control(Action.PAGE, page=number, text=ranking_code(ranking))
        return button(label, control, disabled=not 0 <= number < page.pages)

    def show(game: str) -> Component:
        first = Ranking(game, Order.WINS if _by_wins(Ranking(game)) else Order.AVERAGE)
        code = "" if game == MAIN_GAME.name else ranking_code(first)  # The server's own first view.
        return button(SCREENS[game].title(), Control(Action.PAGE, text=code), ButtonStyle.primary)

    buttons = [turn("‹", page.number - 1), turn("›", page.number + 1)] if page.pages > 1 else []
    if not _by_wins(ranking):
        options = Control(Action.PAGE, page=page.number, text=OPTIONS_OF + ranking_code(ranking))
        buttons.append(button(_("View"), options))
    return [*buttons, *(show(game) for game in ranked_games() if game != ranking.game)]
