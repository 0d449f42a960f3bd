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


def duel_standing_text(place: int, name: str, wins: int, draws: int, losses: int) -> str:
    details = [
        ngettext("{count} draw", "{count} draws", draws),
        ngettext("{count} loss", "{count} losses", losses),
    ]
    return (
        f"**{place}. {name}** · "
        + ngettext("{count} win", "{count} wins", wins)
        + f"\n-# {' · '.join(details)}"
    )
