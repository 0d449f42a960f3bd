"""Points and counts, in words."""

from collections.abc import Sequence

from bot.locales import _, ngettext


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def net_text(deals: Sequence[int]) -> str:
    """The last deal's, and the sum if there have been more."""
    text = _("Net points: **{points}**").format(points=signed(deals[-1]))
    return f"{text} · " + _("so far {points}").format(points=signed(sum(deals))) if deals[1:] else text


def deal_count(deals: int) -> str:
    return ngettext("{count} deal", "{count} deals", deals)


def win_count(wins: int) -> str:
    return ngettext("{count} win", "{count} wins", wins)
