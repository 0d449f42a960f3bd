"""Points and counts, in words."""

from collections.abc import Sequence

from bot.locales import _, ngettext


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def signed_tenths(points: float) -> str:
    return f"{points:+.1f}".replace("-", "−") if round(points, 1) else "0.0"


def net_text(deals: Sequence[int], par: float | None = None) -> str:
    """The last deal's, and the sum if there have been more."""
    text = _("Net points: **{points}**").format(points=signed(deals[-1]))
    if par is not None:
        text += " · " + _("par {points}").format(points=signed_tenths(par))
    return f"{text} · " + _("so far {points}").format(points=signed(sum(deals))) if deals[1:] else text


def deal_count(deals: int) -> str:
    return ngettext("{count} deal", "{count} deals", deals)


def win_count(wins: int) -> str:
    return ngettext("{count} win", "{count} wins", wins)
