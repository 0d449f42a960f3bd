"""The daily deal's first page, a person's result, and the line that they can share."""

from datetime import date

from discord import ButtonStyle

from bot.locales import _, ngettext
from bot.render.names import safe_name
from bot.render.words import countdown
from bot.storage.daily_boards import Period
from bot.tables.daily.progress import Progress
from bot.tables.games import MAIN_GAME
from bot.ui.controls import Action, Control
from bot.ui.games import SCREENS
from bot.ui.screens.daily_boards import board_button, line_button, points_text
from bot.ui.screens.parts import Component, Part, Screen, button, row, screen, small


def daily_screen(today: Progress, earlier: Progress | None) -> Screen:
    """For anyone but someone in the middle of their try. `earlier` is the last day that had a deal."""
    boards = board_button(Period(today.day, today.day))
    if today.own and today.own.table_id and today.net is not None:
        parts = result_parts(today.day, today.net, today, today.own.table_id, boards)
    elif today.own:
        used = _("You have had your try today. The next deal comes {when}.")
        parts = [f"{_title(today.day)}\n{used.format(when=countdown(today.ends_at))}", row(boards)]
    else:
        play = button(_("Play today's deal"), Control(Action.DAILY_PLAY), ButtonStyle.success)
        parts = ["\n".join(_invitation(today)), row(play, boards)]
    if earlier:
        yesterday = (today.day - earlier.day).days == 1
        name = _("Yesterday") if yesterday else str(earlier.day)
        figures = _("the expert made {points}").format(points=points_text(earlier.experts_net))
        if earlier.net is not None:
            figures = _against_expert(earlier.net, earlier)
        parts += [small(f"{name}: {figures}"), row(line_button(earlier.day))]
    return screen(*parts)


def result_parts(
    day: date, net: int, progress: Progress | None, table_id: int, boards: Component
) -> list[Part]:
    """`progress` takes a moment to read, so a panel starts without it."""
    lines = [f"### {_verdict(net, progress)}", small(_name(day))]
    if progress:
        lines.append(_against_expert(net, progress))
        if progress.place:
            place = _("Place **{place}** of {players} so far")
            lines.append(place.format(place=progress.place, players=progress.players))
        lines += [
            _streak_text(progress.streak),
            small(_("Net points: more is better")),
            small(_("Next deal {when}").format(when=countdown(progress.ends_at))),
        ]
    else:
        lines.append(_("You: {score}").format(score=f"**{points_text(net)}**"))
    share = button(_("Share"), Control(Action.DAILY_SHARE, text=str(day)), ButtonStyle.success)
    return ["\n".join(lines), row(share, boards, *SCREENS[MAIN_GAME.name].player_buttons(table_id))]


def share_text(name: str, net: int, progress: Progress) -> str:
    text = _("**{name}** made **{points}** in the daily deal of {day} (expert {experts})").format(
        name=safe_name(name),
        points=points_text(net),
        day=progress.day,
        experts=points_text(progress.experts_net),
    )
    return ("🏆 " if net > 0 else "") + text + (f" · 🔥 {progress.streak}" if progress.streak > 1 else "")


def _name(day: date) -> str:
    return _("Daily deal") + f" · {day}"


def _title(day: date) -> str:
    return f"### {_name(day)}"


def _invitation(today: Progress) -> list[str]:
    lines = [
        _title(today.day),
        _("Everyone here gets the same cards, against three experts. It can be won."),
        _("You have one try, with no hints and no undo."),
    ]
    if today.streak:
        lines.append(_streak_text(today.streak))
    ends = _("It ends {when}. A computer finishes what you leave, and that counts.")
    return [*lines, small(ends.format(when=countdown(today.ends_at)))]


def _verdict(net: int, progress: Progress | None) -> str:
    if net < 0:
        return _("Not this time")
    if progress and net > progress.experts_net:
        return "🏆 " + _("You beat the expert")
    if progress and net == progress.experts_net:
        return "🏆 " + _("You matched the expert")
    return "🏆 " + _("You won")


def _against_expert(net: int, progress: Progress) -> str:
    text = _("You **{points}** · the expert **{experts}**")
    return text.format(points=points_text(net), experts=points_text(progress.experts_net))


def _streak_text(streak: int) -> str:
    return "🔥 " + ngettext("Streak: {count} day", "Streak: {count} days", streak)
