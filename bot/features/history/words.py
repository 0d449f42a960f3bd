"""A finished deal, or an admin's ruling, in a line or two."""

from collections.abc import Sequence

from bot.features.tournament.mode import spot_of
from bot.features.tournament.words import spot_text
from bot.locales import _
from bot.render.names import distinct_names, safe_name
from bot.render.plain import plain_text
from bot.render.words import countdown
from bot.storage.archive import FinishedDeal
from bot.storage.records import Person
from bot.storage.rulings import Decision, Ruling
from bot.tables.games import ranked_games
from bot.ui.games.registry import screens_of
from bot.ui.screens.match import match_verdict
from bot.ui.screens.names import computer_names
from bot.ui.screens.parts import small


def deal_summary(finished: FinishedDeal) -> str:
    [names] = page_names([finished])
    people = ", ".join(name for name, seat in zip(names, finished.seats, strict=True) if seat.person)
    return f"{summary_text(finished, names)}\n-# {people}"


def page_names(deals: Sequence[FinishedDeal]) -> list[list[str]]:
    """Each deal's. A person has one name across the page, which nobody else there has."""
    names: dict[int | str, str] = {}  # By a person's id, or a computer's name.
    sitters = []
    for finished in deals:
        computers = iter(computer_names(finished))
        sitters.append([seat.person.id if seat.person else next(computers) for seat in finished.seats])
        names |= {seat.person.id: seat.person.name for seat in finished.seats if seat.person}
    names = {key: key for keys in sitters for key in keys if isinstance(key, str)} | names
    shown = dict(zip(names, distinct_names(list(names.values())), strict=True))
    return [[shown[key] for key in keys] for keys in sitters]


def deal_name(finished: FinishedDeal) -> str:
    return _("Deal {number}").format(number=finished.number)


def game_name(finished: FinishedDeal) -> str:
    name = screens_of(finished).rules_name(finished.deal.rules)
    if finished.struck:
        return f"{name} · " + _("struck")
    return name if finished.game_name in ranked_games() else f"{name} · " + _("unranked")


def deal_title(finished: FinishedDeal, names: Sequence[str]) -> str:
    seats = zip(names, finished.deal.results, strict=True)
    verdict = next((_("{name} wins").format(name=name) for name, result in seats if result.won), _("A draw"))
    return f"**{deal_name(finished)}** · {verdict}"


def summary_text(finished: FinishedDeal, names: Sequence[str]) -> str:
    lines = [deal_title(finished, names), small(f"{countdown(finished.finished_at)} · {game_name(finished)}")]
    if spot := spot_of(finished):
        lines.append(small(spot_text(spot)))
    if finished.match_winners:
        lines.append(small(match_verdict([names[seat] for seat in finished.match_winners])))
    return "\n".join(lines)


def people_text(finished: FinishedDeal, names: Sequence[str]) -> str:
    people = plain_text(", ".join(n for n, seat in zip(names, finished.seats, strict=True) if seat.person))
    return people.encode("utf-16-le")[:200].decode("utf-16-le", "ignore")  # Discord's limit: 100 units.


def ruling_text(ruling: Ruling) -> str:
    what = {
        Decision.STRIKE: _("**Deal {number}** was struck"),
        Decision.RESTORE: _("**Deal {number}** was restored"),
        Decision.BAR: _("**{name}** was barred"),
        Decision.LIFT: _("**{name}** was let back in"),
    }[ruling.decision].format(number=ruling.deal, name=member_name(ruling.member))
    by = _("by {name}").format(name=member_name(ruling.admin))
    return f"{what}\n{small(f'{countdown(ruling.made_at)} · {by}')}"


def member_name(person: Person | None) -> str:
    """Discord supplies a name that the bot doesn't have."""
    if person and not person.name:
        return f"<@{person.id}>"
    return safe_name(person.name if person else "")
