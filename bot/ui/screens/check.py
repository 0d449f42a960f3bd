"""What `/bigtwo-admin check` sends as a trial, and the page of its results."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto

from bot.locales import _
from bot.render.words import AS_TEXT
from bot.ui.actions.playing import ToggleCard
from bot.ui.emojis import emoji_name
from bot.ui.screens.parts import FELT, GOLD, Notice, Screen, box, button, picture, row, screen, small
from engine import Suit


class Trial(Enum):
    ANSWER = auto()
    EDIT = auto()
    FOLLOW_UP = auto()
    EMOJIS = auto()
    POST = auto()
    PICTURE = auto()
    PING = auto()
    DELETION = auto()


Fixes = Mapping[Trial, str | None]  # None for one that worked. One that couldn't be tried is left out.


def trial_screen() -> Screen:
    return screen(_trial_text())


def picture_screen() -> Screen:
    return screen(box(picture(_trial_text())))


def emoji_screen(ids: Sequence[int]) -> Screen:
    """In text and on buttons, as a hand has them."""
    buttons = (
        button(
            "2",
            ToggleCard(0, suit.name),
            emoji={"id": str(ids[suit]), "name": emoji_name(suit)},
            disabled=True,
        )
        for suit in Suit
    )
    return screen(" ".join(f"{suit}{AS_TEXT}" for suit in Suit), row(*buttons))


def trial_ping(user_id: int) -> Notice:
    return Notice(f"<@{user_id}> {_trial_text()}", ping=user_id)


def results_screen(fixes: Fixes) -> Screen:
    """Failures with one cause go together, so that its fix is given once."""
    names = _names()
    worked = [trial for trial in Trial if trial in fixes and fixes[trial] is None]
    lines = [f"✅ {names[trial]}" for trial in worked]
    for fix in dict.fromkeys(filter(None, map(fixes.get, Trial))):
        lines += [f"❌ **{names[trial]}**" for trial in Trial if fixes.get(trial) == fix]
        lines.append(small(fix))
    lines += [small(_("Not tried: {call}").format(call=names[t])) for t in Trial if t not in fixes]
    all_well = len(worked) == len(Trial)
    heading = _("Everything works here") if all_well else _("Not everything works")
    return screen(box("\n".join([f"### {heading}", *lines]), colour=FELT if all_well else GOLD))


def _trial_text() -> str:
    return _("Checking that I can run a game here…")


def _names() -> dict[Trial, str]:
    return {
        Trial.ANSWER: _("A private answer"),
        Trial.EDIT: _("Editing that answer"),
        Trial.FOLLOW_UP: _("A private follow-up"),
        Trial.EMOJIS: _("The suit emojis"),
        Trial.POST: _("A public post"),
        Trial.PICTURE: _("An edit with a picture"),
        Trial.PING: _("A ping"),
        Trial.DELETION: _("Deleting messages"),
    }
