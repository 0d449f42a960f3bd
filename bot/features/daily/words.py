"""The daily deal's first page, a person's result, and the line that they can share."""

from collections.abc import Sequence
from datetime import date

from bot.features.daily.board_store import DayStanding
from bot.locales import _, ngettext
from bot.render.figures import signed
from bot.render.names import safe_name
from bot.render.words import countdown
from bot.ui.screens.parts import small

STOOD_IN = "🤖"


def today_text(today: DayStanding) -> str:
    """For anyone but someone in the middle of their try."""
    if today.net is not None:
        return result_text(today.day, today.net, today)
    if today.own:
        used = _("You have had your try today. The next deal comes {when}.")
        return f"{_title(today.day)}\n{used.format(when=countdown(today.ends_at))}"
    return "\n".join(_invitation(today))


def earlier_text(earlier: DayStanding, today: date) -> str:
    name = _("Yesterday") if (today - earlier.day).days == 1 else str(earlier.day)
    if earlier.net is not None:
        return small(f"{name}: {_against_expert(earlier.net, earlier)}" + stood_in_mark(earlier.stood_in))
    return small(f"{name}: " + _("the expert made {points}").format(points=signed(earlier.experts_net)))


def result_text(day: date, net: int, standing: DayStanding | None, ending: Sequence[str] = ()) -> str:
    """`standing` takes a moment to read, so a panel starts without it."""
    lines = [small(_name(day)), f"### {_verdict(net, standing)}", *ending]
    if standing:
        if standing.stood_in:
            lines.append(stood_in_note())
        lines.append(_against_expert(net, standing))
        if standing.place:
            place = _("Place **{place}** of {players} so far")
            lines.append(place.format(place=standing.place, players=standing.players))
        next_deal = _("Next deal {when}").format(when=countdown(standing.ends_at))
        note = _("Net points: more is better. The expert played the same cards from your seat.")
        lines += [streak_text(standing.streak), small(note), small(next_deal)]
    else:
        lines.append(_("You: {score}").format(score=f"**{signed(net)}**"))
    return "\n".join(lines)


def share_text(name: str, net: int, standing: DayStanding) -> str:
    points, experts = signed(net), signed(standing.experts_net)
    text = _("**{name}** made **{points}** in the daily deal of {day} (expert {experts})")
    text = text.format(name=safe_name(name), points=points, day=standing.day, experts=experts)
    text += f" · {stood_in_note()}" if standing.stood_in else ""
    return ("🏆 " if net > 0 else "") + text + (f" · 🔥 {standing.streak}" if standing.streak > 1 else "")


def month_note() -> str:
    return _("Net points of days won. A loss costs nothing")


def stood_in_mark(stood_in: int) -> str:
    return f" {STOOD_IN}" if stood_in else ""


def stood_in_note() -> str:
    return f"{STOOD_IN} " + _("Finished by a computer")


def _name(day: date) -> str:
    return _("Daily deal") + f" · {day}"


def _title(day: date) -> str:
    return f"### {_name(day)}"


def _invitation(today: DayStanding) -> list[str]:
    same = _("Everyone here gets the same cards, against three experts. It can be won.")
    lines = [_title(today.day), same, _("You have one try, with no hints and no undo.")]
    if today.streak:
        lines.append(streak_text(today.streak))
    ends = _("It ends {when}. A computer finishes what you leave, and that counts.")
    return [*lines, small(ends.format(when=countdown(today.ends_at)))]


def _verdict(net: int, standing: DayStanding | None) -> str:
    if net < 0:
        return _("Not this time")
    if standing and net > standing.experts_net:
        return "🏆 " + _("You beat the expert")
    if standing and net == standing.experts_net:
        return "🏆 " + _("You matched the expert")
    return "🏆 " + _("You won")


def _against_expert(net: int, standing: DayStanding) -> str:
    text = _("You **{points}** · the expert **{experts}**")
    return text.format(points=signed(net), experts=signed(standing.experts_net))


def streak_text(streak: int) -> str:
    return "🔥 " + ngettext("Streak: {count} day", "Streak: {count} days", streak)
