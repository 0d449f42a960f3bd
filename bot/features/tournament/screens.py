"""A tournament's message in its channel: the sign-up, then the standings, and at last the podium."""

from collections.abc import Sequence

from bot.features.tournament import entries
from bot.features.tournament.joining import JoinTournament, LeaveTournament, join_button
from bot.features.tournament.message import Wanted
from bot.features.tournament.organising import StartTournament, options_button
from bot.features.tournament.proceedings import rules_of
from bot.features.tournament.scores import ScoreLine
from bot.features.tournament.standings import listed, names_of, rows_text, standings_button
from bot.features.tournament.start_time import start_text
from bot.features.tournament.store import Scoreboard
from bot.features.tournament.tournament import FEWEST_PEOPLE, Ranked, Status, Tournament, TournamentStage
from bot.features.tournament.words import round_count, table_name, tournament_name, why_off_text
from bot.locales import _, ngettext
from bot.render.figures import deal_count
from bot.render.words import countdown
from bot.tables.core import Core
from bot.tables.games.bigtwo import BIG_TWO
from bot.ui.games.registry import SCREENS
from bot.ui.screens.lobby import turn_text
from bot.ui.screens.parts import Component, Notice, Screen, box, button, row, screen, small

_ROWS_SHOWN = 6
_NAMES_SHOWN = 2
_TABLES_NAMED = 6  # More are only numbered.


def wanted(core: Core, board: Scoreboard) -> Wanted:
    tournament = board.tournament
    # A weekly sign-up that nobody joins would otherwise leave a message each week.
    is_void = tournament.is_over and not tournament.entries
    shown = tournament_screen(board, listed(core, board), rules_of(core, tournament))
    return Wanted(None if is_void else shown, roll_call(tournament))


def tournament_screen(board: Scoreboard, rows: Sequence[ScoreLine], rules: str) -> Screen:
    tournament = board.tournament
    if tournament.stage is TournamentStage.CALLED_OFF:
        name = tournament_name(tournament.number) if tournament.has_begun else _("Tournament")
        return screen(small(f"**{name}** · {why_off_text(tournament.why_off)}"))
    if not tournament.has_begun:
        return _sign_up(board, rules)
    heading, more = f"### {tournament_name(tournament.number)}", standings_button(tournament.id)
    if tournament.stage is TournamentStage.FINISHED:
        lines = [heading, *_verdict(board, rows), _leaders(board, rows)]
        return screen("\n".join(lines), row(more))
    lines = [heading, *_stage_lines(tournament), _leaders(board, rows) if board.scores else _people(board)]
    return screen(
        "\n".join(lines),  # In a box, a phone would wrap every row.
        row(join_button(tournament.id), _leave_button(tournament), more),
        row(options_button(tournament.id)),
    )


def roll_call(tournament: Tournament) -> Notice | None:
    """It stays for as long as they can still come in."""
    if not (doubtful := tournament.who(Status.UNCONFIRMED)) or not tournament.takes_newcomers:
        return None
    text = _("The tournament starts {when}. Tap to keep your place.").format(when=countdown(tournament.due))
    if tournament.has_begun:
        text = _("The tournament began without you. You can still come in, until halfway.")
    mentions = " ".join(f"<@{user_id}>" for user_id in doubtful)
    return Notice(
        f"{text}\n{mentions}", doubtful, [button(_("I'm here"), JoinTournament(tournament.id), "green")]
    )


def _sign_up(board: Scoreboard, rules: str) -> Screen:
    tournament, plan = board.tournament, board.tournament.plan
    length = f"{round_count(plan.rounds)} × {deal_count(plan.deals)}"
    by_net = [_("by net points")] if plan.ranked is Ranked.BY_NET else []
    settings = [
        " · ".join([length, *by_net]),
        f"{SCREENS[BIG_TWO.name].rules_name(rules)} · {turn_text(plan.turn)}",
    ]
    lines = [
        f"**{tournament_name(tournament.number)}**",
        *map(small, settings),
        *_when(tournament),
        _people(board),
    ]
    start = button(_("Start"), StartTournament(tournament.id))
    buttons = (
        row(join_button(tournament.id), _leave_button(tournament)),
        row(start, options_button(tournament.id)),
    )
    return screen(box("\n".join(lines), *buttons))


def _when(tournament: Tournament) -> list[str]:
    if tournament.stage is not TournamentStage.ROLL_CALL:
        return (
            [small(start_text(tournament.starts_at, weekly=tournament.weekly))]
            if tournament.starts_at
            else []
        )
    if tournament.seen_at >= tournament.due:
        return [small(_("Starts once {count} are here").format(count=FEWEST_PEOPLE))]
    return [small(_("Starts {when}").format(when=countdown(tournament.due)))]


def _people(board: Scoreboard) -> str:
    """The latest to join come first, so that each sees their own name."""
    people, names = entries.signed_up(board.tournament)[::-1], names_of(board)
    if not people:
        return _("Nobody has joined yet")
    named = ", ".join(names[user_id] for user_id in people[:_NAMES_SHOWN])
    named += f" +{len(people) - _NAMES_SHOWN}" if people[_NAMES_SHOWN:] else ""
    return ngettext("{count} player", "{count} players", len(people)) + f"\n{small(named)}"


def _stage_lines(tournament: Tournament) -> list[str]:
    is_break, when = tournament.stage is TournamentStage.BREAK, countdown(tournament.due)
    number, rounds = tournament.round + is_break, tournament.plan.rounds
    lines = ["**" + _("Round {number}/{rounds}").format(number=number, rounds=rounds) + "**"]
    if tournament.lacks_threads:
        trouble = _("Discord won't make a thread here. An admin can check my **Create Public Threads**.")
        lines.append(f"⚠️ {trouble}")
    elif is_break and tournament.paused:
        lines.append(small("☕ " + _("Paused. It goes on {when} at the latest").format(when=when)))
    elif is_break:
        lines.append(small(_("Starts {when}").format(when=when)))
    else:
        lines.append(small(_("Time runs out {when}").format(when=when)))
        lines += [small("☕ " + _("A pause follows this round"))] if tournament.paused else []
    return lines if is_break else [*lines, *_table_links(tournament)]


def _table_links(tournament: Tournament) -> list[str]:
    threads = {
        number: tournament.threads[number] for number in tournament.seatings if number in tournament.threads
    }
    links = [
        f"[{table_name(number) if number == 1 or len(threads) <= _TABLES_NAMED else number}]"
        f"(https://discord.com/channels/{tournament.guild_id}/{thread_id})"
        for number, thread_id in threads.items()
    ]
    return [" · ".join(links)] if links else []


def _leaders(board: Scoreboard, rows: Sequence[ScoreLine]) -> str:
    if len(rows) <= _ROWS_SHOWN + 1:
        return rows_text(board, rows)
    rest = _("And {count} more, in **Standings**").format(count=len(rows) - _ROWS_SHOWN)
    return f"{rows_text(board, rows[:_ROWS_SHOWN])}\n{small(rest)}"


def _verdict(board: Scoreboard, rows: Sequence[ScoreLine]) -> list[str]:
    winners = [names_of(board)[each.user_id] for each in rows if each.place == 1]
    if len(winners) > 1:
        return ["🏆 **" + _("{count} people share the title").format(count=len(winners)) + "**"]
    return ["🏆 **" + _("{name} wins").format(name=name) + "**" for name in winners]


def _leave_button(tournament: Tournament) -> Component:
    return button(_("Leave"), LeaveTournament(tournament.id))
