"""A page of a server's standings."""

from discord import ButtonStyle

from bot.locales import _
from bot.render.leaderboard import Figures, duel_standing_text, standing_text
from bot.render.names import safe_name
from bot.storage.records import ALL_TIME, GameName
from bot.storage.standings import DEALS_TO_QUALIFY, Order, Page, Ranking, Standing
from bot.ui.controls import Action, Control
from bot.ui.screens.parts import GOLD, Component, Part, Screen, box, button, divider, menu, row, screen

DUELS = Ranking(GameName.DUEL, Order.WINS)
_SEASONS_OFFERED = 23


def ranking_code(ranking: Ranking) -> str:
    """As it goes in a component's id."""
    return f"{ranking.game}.{ranking.order}.{ranking.season}.{int(ranking.competitive)}"


def read_ranking(code: str) -> Ranking | None:
    try:
        game, order, season, competitive = code.split(".")
        return Ranking(GameName(game), Order(order), int(season), competitive == "1")
    except ValueError:
        return None


def order_name(order: str) -> str:
    names: dict[str, str] = {
        Order.AVERAGE: _("By penalty per deal"),
        Order.TOTAL: _("By total penalty"),
        Order.WINS: _("By wins"),
        Order.RATING: _("By rating"),
    }
    return names[order]


def season_name(season: int) -> str:
    return _("All time") if season == ALL_TIME else _("Season {number}").format(number=season)


def deals_name(competitive: bool) -> str:
    return _("Competitive deals") if competitive else _("All deals")


def leaderboard_screen(ranking: Ranking, page: Page, present_season: int) -> Screen:
    duels = ranking.game is GameName.DUEL
    rows = [row_text(ranking, standing, mine=standing == page.own) for standing in page.rows]
    parts: list[Part] = [
        "## " + _("Leaderboard") + f"\n-# {_scope(ranking)}",
        "\n".join(rows) or _empty(ranking),
    ]
    if page.own and page.own not in page.rows:
        parts += [divider(), row_text(ranking, page.own, mine=True)]

    notes = _notes(ranking, page)
    if page.pages > 1:
        notes.append(_("Page {page} of {pages}").format(page=page.number + 1, pages=page.pages))
    if notes:
        parts.append("\n".join(f"-# {note}" for note in notes))
    if not duels:
        parts += _menus(ranking, present_season)
    return screen(box(*parts, row(*_buttons(ranking, page)), colour=GOLD))


def row_text(ranking: Ranking, standing: Standing, *, mine: bool = False) -> str:
    place, _user, name, penalty, deals, wins, draws, rating, provisional = standing
    name = safe_name(name) + " 📍" * mine
    if ranking.game is GameName.DUEL:
        return duel_standing_text(place, name, wins, draws, deals - wins - draws)
    figures = Figures.of(penalty, deals, wins, rating)
    return standing_text(None if provisional else place, name, figures, ranking.order)


def _scope(ranking: Ranking) -> str:
    if ranking.game is GameName.DUEL:
        return _("Duel") + " · " + _("Most wins first.")
    return " · ".join([_("Big Two"), season_name(ranking.season), deals_name(ranking.competitive)])


def _empty(ranking: Ranking) -> str:
    if ranking.game is GameName.DUEL:
        return _("No duel has been finished here yet. `/bigtwo duel` starts one.")
    return _("No deal counts here yet. `/bigtwo start` opens a table.")


def _notes(ranking: Ranking, page: Page) -> list[str]:
    notes = []
    if ranking.game is not GameName.DUEL and page.rows:
        notes.append(_("Total is the cumulative penalty. Lower is better."))
    if ranking.competitive:
        notes.append(_("Competitive: four seats, this server's rules, no hints, no easy computers."))
    if any(standing.provisional for standing in [*page.rows, *filter(None, [page.own])]):
        few = _("Provisional until {deals} deals.")
        if ranking.order is Order.RATING:
            few = _("Provisional until {deals} deals with other people.")
        notes.append(few.format(deals=DEALS_TO_QUALIFY))
    return notes


def _menus(ranking: Ranking, present_season: int) -> list[Component]:
    # A menu is short, so it offers the seasons around the one that is showing.
    newest = min(
        present_season, max((ranking.season or present_season) + _SEASONS_OFFERED // 2, _SEASONS_OFFERED)
    )
    seasons = [ALL_TIME, present_season, *range(newest, 0, -1)[:_SEASONS_OFFERED]]
    choices = {
        "order": {ranking._replace(order=order): order_name(order) for order in Order},
        "season": {ranking._replace(season=season): season_name(season) for season in seasons},
        "deals": {ranking._replace(competitive=only): deals_name(only) for only in (False, True)},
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
        control = Control(Action.PAGE, number=number, text=ranking_code(ranking))
        return button(label, control, disabled=not 0 <= number < page.pages)

    label, code = (_("Big Two"), "") if ranking.game is GameName.DUEL else (_("Duel"), ranking_code(DUELS))
    other_game = button(label, Control(Action.PAGE, text=code), ButtonStyle.primary)
    if page.pages < 2:
        return [other_game]
    return [turn(_("Previous"), page.number - 1), turn(_("Next"), page.number + 1), other_game]
