"""A page of a server's standings."""

from discord import ButtonStyle

from bot.locales import _
from bot.render.leaderboard import Figures, duel_standing_text, standing_text
from bot.render.names import safe_name
from bot.storage.records import ALL_TIME, GameName
from bot.storage.standings import DEALS_TO_QUALIFY, Board, Order, Page, Standing
from bot.ui.controls import Action, Control
from bot.ui.screens.parts import GOLD, Component, Part, Screen, box, button, divider, menu, row, screen

DUELS = Board(GameName.DUEL, Order.WINS)
_SEASONS_OFFERED = 23


def board_code(board: Board) -> str:
    """As it goes in a component's id."""
    return f"{board.game}.{board.order}.{board.season}.{int(board.competitive)}"


def read_board(code: str) -> Board | None:
    try:
        game, order, season, competitive = code.split(".")
        return Board(GameName(game), Order(order), int(season), competitive == "1")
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


def leaderboard_screen(board: Board, page: Page, present_season: int) -> Screen:
    duels = board.game is GameName.DUEL
    rows = [row_text(board, standing, mine=standing == page.own) for standing in page.rows]
    parts: list[Part] = ["## " + _("Leaderboard") + f"\n-# {_scope(board)}", "\n".join(rows) or _empty(board)]
    if page.own and page.own not in page.rows:
        parts += [divider(), row_text(board, page.own, mine=True)]

    notes = _notes(board, page)
    if page.pages > 1:
        notes.append(_("Page {page} of {pages}").format(page=page.number + 1, pages=page.pages))
    if notes:
        parts.append("\n".join(f"-# {note}" for note in notes))
    if not duels:
        parts += _menus(board, present_season)
    return screen(box(*parts, row(*_buttons(board, page)), colour=GOLD))


def row_text(board: Board, standing: Standing, *, mine: bool = False) -> str:
    place, _user, name, penalty, deals, wins, draws, rating, provisional = standing
    name = safe_name(name) + " 📍" * mine
    if board.game is GameName.DUEL:
        return duel_standing_text(place, name, wins, draws, deals - wins - draws)
    figures = Figures.of(penalty, deals, wins, rating)
    return standing_text(None if provisional else place, name, figures, board.order)


def _scope(board: Board) -> str:
    if board.game is GameName.DUEL:
        return _("Duel") + " · " + _("Most wins first.")
    return " · ".join([_("Big Two"), season_name(board.season), deals_name(board.competitive)])


def _empty(board: Board) -> str:
    if board.game is GameName.DUEL:
        return _("No duel has been finished here yet. `/bigtwo duel` starts one.")
    return _("No deal counts here yet. `/bigtwo start` opens a table.")


def _notes(board: Board, page: Page) -> list[str]:
    notes = []
    if board.game is not GameName.DUEL and page.rows:
        notes.append(_("Total is the cumulative penalty. Lower is better."))
    if board.competitive:
        notes.append(_("Competitive: four seats, this server's rules, no hints, no easy computers."))
    if any(standing.provisional for standing in [*page.rows, *filter(None, [page.own])]):
        few = _("Provisional until {deals} deals.")
        if board.order is Order.RATING:
            few = _("Provisional until {deals} deals with other people.")
        notes.append(few.format(deals=DEALS_TO_QUALIFY))
    return notes


def _menus(board: Board, present_season: int) -> list[Component]:
    # A menu is short, so it offers the seasons around the one that is showing.
    newest = min(
        present_season, max((board.season or present_season) + _SEASONS_OFFERED // 2, _SEASONS_OFFERED)
    )
    seasons = [ALL_TIME, present_season, *range(newest, 0, -1)[:_SEASONS_OFFERED]]
    choices = {
        "order": {board._replace(order=order): order_name(order) for order in Order},
        "season": {board._replace(season=season): season_name(season) for season in seasons},
        "deals": {board._replace(competitive=only): deals_name(only) for only in (False, True)},
    }
    choices["season"][board._replace(season=present_season)] += " · " + _("this season")
    return [
        menu(
            Control(Action.PAGE, text=name),
            {board_code(choice): label for choice, label in labels.items()},
            board_code(board),
        )
        for name, labels in choices.items()
    ]


def _buttons(board: Board, page: Page) -> list[Component]:
    def turn(label: str, number: int) -> Component:
        control = Control(Action.PAGE, number=number, text=board_code(board))
        return button(label, control, disabled=not 0 <= number < page.pages)

    label, code = (_("Big Two"), "") if board.game is GameName.DUEL else (_("Duel"), board_code(DUELS))
    other_game = button(label, Control(Action.PAGE, text=code), ButtonStyle.primary)
    if page.pages < 2:
        return [other_game]
    return [turn(_("Previous"), page.number - 1), turn(_("Next"), page.number + 1), other_game]
