"""What a tournament and its parts are called, and why it says no."""

from collections.abc import Mapping
from enum import Enum

from bot.features.tournament.mode import Spot
from bot.features.tournament.tournament import FEWEST_PEOPLE, MOST_PEOPLE, TournamentReason, Why
from bot.locales import _, ngettext
from bot.render.figures import signed_tenths


def tournament_name(number: int) -> str:
    return _("Tournament {number}").format(number=number)


def table_name(number: int) -> str:
    return _("Table {number}").format(number=number)


def spot_text(spot: Spot) -> str:
    text = _("Tournament {number}, round {round}, table {table}")
    return text.format(number=spot.number, round=spot.round, table=spot.table)


def round_count(rounds: int) -> str:
    return ngettext("{count} round", "{count} rounds", rounds)


def score_text(tenths: int) -> str:
    return signed_tenths(tenths / 10)


def why_off_text(why: Why | None) -> str:
    return {
        Why.TOO_FEW: _("Called off: fewer than {count} people came.").format(count=FEWEST_PEOPLE),
        Why.MISSED: _("Called off: the bot was offline at its time."),
        Why.EVERYONE_LEFT: _("Called off: everyone had left."),
        Why.NO_THREADS: _("Called off: Discord wouldn't make its threads."),
        None: "",
    }.get(why) or _("The organiser called it off.")


def refusal_texts() -> Mapping[Enum, str]:
    return {
        TournamentReason.ORGANISER_ONLY: _(
            "That is for an organiser: anyone with **Manage Events** or **Manage Server**."
        ),
        TournamentReason.NO_HOST: _(
            "A tournament's table runs itself. An organiser can pause, remove someone or call it off "
            "from **Options** in `/bigtwo tournament`."
        ),
        TournamentReason.OVER: _("That tournament is over."),
        TournamentReason.BEGUN: _("The tournament has already begun."),
        TournamentReason.FULL: _("The tournament is full, with {count} people.").format(count=MOST_PEOPLE),
        TournamentReason.TOO_FEW: _("A tournament takes at least {count} people.").format(
            count=FEWEST_PEOPLE
        ),
        TournamentReason.TOO_LATE: _("The tournament is past halfway, so it takes nobody new."),
        TournamentReason.NOT_ENTERED: _("You aren't in this tournament."),
        TournamentReason.REMOVED: _("An organiser removed you from this tournament."),
        TournamentReason.TIME_PASSED: _("That time has passed. Pick a later one."),
        TournamentReason.NO_ROUND_TO_COME: _("There is no next round to pause before."),
    }
