"""The message that sums up a group's evening."""

from collections.abc import Sequence

from bot.locales import _, ngettext
from bot.render.figures import signed
from bot.render.names import distinct_names
from bot.storage.records import Tally
from bot.tables.steps import groups
from bot.tables.table import Table
from bot.ui.screens.parts import small

_MOST_AT_FULL_SIZE = 4
_MOST_IN_DETAIL = 12
_MOST_NAMED = 24


def evening_text(table: Table) -> str | None:
    """None for one person, or one deal: the results have said it all."""
    tallies = groups.evening(table)
    people = sum(tally.deals > 0 for tally in tallies if tally.person)
    return summary_text(tallies) if people > 1 and sum(tally.wins for tally in tallies) > 1 else None


def summary_text(everyone: Sequence[Tally]) -> str:
    tallies = [tally for tally in everyone if tally.deals]  # All of someone's may be struck.
    people = sorted((tally for tally in tallies if tally.person), key=lambda tally: -tally.net)
    deals = sum(tally.wins for tally in tallies)
    named = [t for t in people if len(people) <= _MOST_NAMED or t.net > people[_MOST_NAMED].net]
    rest = people[len(named) :]  # No tie is cut in two.
    names = distinct_names([tally.person.name for tally in named if tally.person])
    lines = [_line(name, t, len(people) <= _MOST_IN_DETAIL) for name, t in zip(names, named, strict=True)]
    if rest:
        lines.append(_net_line(_("The rest"), sum(tally.net for tally in rest)))
    lines += [_net_line(_("Computers"), tally.net) for tally in tallies if not tally.person]
    heading = ngettext("The evening: {count} deal", "The evening: {count} deals", deals)
    lines = lines if len(people) <= _MOST_AT_FULL_SIZE else list(map(small, lines))
    key = small(_("Net points: the winner collects what the others lose"))
    return "\n".join([f"**{heading}**", *lines, key])


def _line(name: str, tally: Tally, in_detail: bool) -> str:
    won = _("won {wins} of {deals}").format(wins=tally.wins, deals=tally.deals)
    return _net_line(name, tally.net) + (f" · {won}" if in_detail else "")


def _net_line(name: str, net: int) -> str:
    return f"{name} **{signed(net)}**"
