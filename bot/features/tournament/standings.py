"""A tournament's standings in words, and the private pages of standings and past winners."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from bot.features.tournament import store
from bot.features.tournament.buttons import TournamentButton
from bot.features.tournament.scores import ScoreLine
from bot.features.tournament.store import Scoreboard, Title
from bot.features.tournament.tournament import Ranked, Status, TournamentStage
from bot.features.tournament.words import score_text, tournament_name
from bot.locales import _, ngettext
from bot.render.figures import signed
from bot.render.names import distinct_names
from bot.render.plain import plain_text
from bot.tables.core import Core
from bot.ui.actions.playing import way_back_buttons
from bot.ui.context import Context
from bot.ui.handlers import Button, ButtonMenu
from bot.ui.screens.parts import Component, Part, Screen, button, menu, page_buttons, row, screen, small

ROWS_A_PAGE = 10
_WINNERS_A_PAGE = 6
_WINNERS_NAMED = 2
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_WITHDRAWN = "💤"


class TournamentStandings(TournamentButton):
    every_tap_counts = True
    page: int = -1  # From 0. The first tap opens the reader's own, in a message apart.

    async def tapped(self, context: Context) -> None:
        board, back = await self.read(context), way_back_buttons(await context.way_back())
        answer = context.reply.private if self.page < 0 else context.reply.update
        await answer(standings_screen(board, listed(context.core, board), context.person.id, self.page, back))


class TournamentWinners(Button):
    every_tap_counts = True
    page: int = -1  # From 0. The first tap opens a message apart.

    async def tapped(self, context: Context) -> None:
        answer = context.reply.private if self.page < 0 else context.reply.update
        await answer(winners_screen(await titles(context.core, context.guild_id), self.page))


def standings_button(tournament_id: int) -> Component:
    return button(_("Standings"), TournamentStandings(tournament_id))


def listed(core: Core, board: Scoreboard) -> list[ScoreLine]:
    """Someone who is barred or forgotten after the end is left out, and nobody takes their place."""
    is_barred = partial(core.bars.is_barred, board.tournament.guild_id)
    return [each for each in board.standings if each.user_id in board.people and not is_barred(each.user_id)]


async def titles(core: Core, guild_id: int) -> list[Title]:
    found = await core.database.snapshot(partial(store.titles, guild_id=guild_id))
    return [title for title in found if not core.bars.is_barred(guild_id, title.winner.id)]


def names_of(board: Scoreboard) -> dict[int, str]:
    """By person, and the same on every page."""
    people = [board.people[user_id] for user_id in board.tournament.entries if user_id in board.people]
    return dict(
        zip((each.id for each in people), distinct_names([each.name for each in people]), strict=True)
    )


def rows_text(board: Scoreboard, rows: Sequence[ScoreLine], reader_id: int = 0) -> str:
    tournament, names, lines = board.tournament, names_of(board), []
    by_net, is_final = tournament.plan.ranked is Ranked.BY_NET, tournament.stage is TournamentStage.FINISHED
    withdrawn = [] if tournament.is_over else tournament.who(Status.WITHDRAWN)
    for each in rows:
        score, net = score_text(each.tenths), signed(each.net)
        figures = f"**{net}** ({score})" if by_net else f"**{score}** ({net})"
        place = _MEDALS[each.place] if is_final and each.place in _MEDALS else f"**{each.place}.**"
        mark = " 📍" if each.user_id == reader_id else f" {_WITHDRAWN}" * (each.user_id in withdrawn)
        lines.append(f"{place} {names[each.user_id]} {figures}{mark}")
    keys = [
        _("Net points (and score): more is better") if by_net else _("Score (and net points): more is better")
    ]
    if any(each.user_id in withdrawn for each in rows):
        keys.append(f"{_WITHDRAWN} " + _("Withdrawn"))
    return "\n".join([*lines, *map(small, keys)])


def standings_screen(
    board: Scoreboard, rows: Sequence[ScoreLine], reader_id: int, page: int, back: Sequence[Component]
) -> Screen:
    tournament, pages = board.tournament, max(1, -(-len(rows) // ROWS_A_PAGE))
    own = next((each for each in rows if each.user_id == reader_id), None)
    page = min(page, pages - 1) if page >= 0 else rows.index(own) // ROWS_A_PAGE if own else 0
    heading = f"### {tournament_name(tournament.number)}" + (f" · {page + 1}/{pages}" if pages > 1 else "")
    notes = [_("A score is net points less par: what the cards were worth.")]
    if own and own.missed:
        missed = ngettext("You missed {count} deal.", "You missed {count} deals.", own.missed)
        notes.append(missed + " " + _("Each scores the lowest that anyone got in it."))
    lines = [
        heading,
        rows_text(board, rows[page * ROWS_A_PAGE :][:ROWS_A_PAGE], reader_id),
        *map(small, notes),
    ]
    buttons = [*page_buttons(page, pages, partial(TournamentStandings, tournament.id)), *back]
    return screen("\n".join(lines), *([row(*buttons)] if buttons else []))


def for_records(won: Sequence[Title]) -> list[tuple[str, Component]]:
    latest = list(_winner_lines(won).values())[:1]
    return [(line, button(_("Tournaments"), TournamentWinners())) for line in latest]


def winners_screen(won: Sequence[Title], page: int) -> Screen:
    lines = list(_winner_lines(won).items())
    pages = -(-len(lines) // _WINNERS_A_PAGE)
    page = max(0, min(page, pages - 1))
    shown = dict(lines[page * _WINNERS_A_PAGE :][:_WINNERS_A_PAGE])
    parts: list[Part] = ["\n".join(["### " + _("Tournaments"), *shown.values()])]
    if shown:
        choices = {TournamentStandings(each).custom_id: plain_text(line) for each, line in shown.items()}
        parts.append(menu(ButtonMenu("tournaments"), choices, placeholder=_("Pick one to see its standings")))
    turns = page_buttons(page, pages, TournamentWinners)
    return screen(*parts, *([row(*turns)] if turns else []))


def _winner_lines(won: Sequence[Title]) -> dict[int, str]:
    """By tournament."""
    lines = {}
    for (tournament_id, number), shared in groupby(won, key=lambda title: title[:2]):
        names = distinct_names([title.winner.name for title in shared])
        more = f" +{len(names) - _WINNERS_NAMED}" if len(names) > _WINNERS_NAMED else ""
        lines[tournament_id] = f"{tournament_name(number)} 🏆 **{', '.join(names[:_WINNERS_NAMED])}**{more}"
    return lines
