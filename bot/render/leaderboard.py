"""Standings, in two short lines a person, to fit a phone."""

from bot.locales import _, ngettext


def standing_text(place: int | None, name: str, penalty: int, deals: int, wins: int) -> str:
    """A provisional standing has no place."""
    average = _("**{points}** a deal").format(points=f"{penalty / deals:.1f}")
    details = [
        _("Total penalty {points}").format(points=penalty),
        ngettext("{count} deal", "{count} deals", deals),
        ngettext("{count} win", "{count} wins", wins),
    ]
    headline = (
        f"**{place}. {name}** · {average}" if place else f"**{name}** · {average} · " + _("provisional")
    )
    return f"{headline}\n-# {' · '.join(details)}"
