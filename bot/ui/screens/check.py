"""What `/bigtwo-admin check` posts as it goes, and its list of results and fixes."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto

import discord

from bot.locales import _
from bot.render.words import AS_TEXT
from bot.runtime.load import Shed
from bot.ui.access import access_trouble, in_private_thread, unexplained_trouble
from bot.ui.actions.playing import ToggleCard
from bot.ui.emojis import emoji_name
from bot.ui.screens.parts import FELT, GOLD, Notice, Screen, box, button, picture, row, screen, small
from bot.ui.transport.faults import CallFailed, Fault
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
    emojis = {suit: {"id": str(ids[suit]), "name": emoji_name(suit)} for suit in Suit}
    buttons = (button("2", ToggleCard(0, suit.name), emoji=emojis[suit], disabled=True) for suit in Suit)
    return screen(" ".join(f"{suit}{AS_TEXT}" for suit in Suit), row(*buttons))


def trial_ping(user_id: int) -> Notice:
    return Notice(f"<@{user_id}> {_trial_text()}", [user_id])


def results_screen(fixes: Fixes, shed: Shed = Shed.NOTHING) -> Screen:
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
    lines += [_load_text(shed)] if shed else []
    return screen(box("\n".join([f"### {heading}", *lines]), colour=FELT if all_well and not shed else GOLD))


def _load_text(shed: Shed) -> str:
    given_up = {
        Shed.PICTURES: _("pictures"),
        Shed.TABLE_EDITS: _("a table's updates in mid-deal"),
        Shed.OTHER_PANELS: _("updates of hands that aren't to move"),
        Shed.NEW_GROUPS: _("new games"),
    }
    lines = [small(f"- {text}") for step, text in given_up.items() if step <= shed]
    return "\n".join(["⚠️ " + _("The bot's machine can't keep up. For now it goes without:"), *lines])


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


_ALREADY_ANSWERED = 40060
_BY_TOKEN = (Trial.ANSWER, Trial.EDIT, Trial.FOLLOW_UP, Trial.EMOJIS)  # No permission bears on these.


def fix_for(trial: Trial, failed: CallFailed, interaction: discord.Interaction) -> str:
    fix = _cure(trial, failed, interaction)
    return _("Delete what I left here.") + " " + fix if trial is Trial.DELETION else fix


def may_not_attach() -> str:
    return _("Give me **Attach Files** here. Until then, games are in text.")


def no_emojis() -> str:
    return _("Restart the bot to upload them again. Until then, suits are plain.")


def _cure(trial: Trial, failed: CallFailed, interaction: discord.Interaction) -> str:
    if failed.code == _ALREADY_ANSWERED:
        return _("Another copy of the bot may be running with this token. Stop it.")
    if failed.fault is Fault.TRANSIENT:
        return _("Discord didn't answer. Try again, then check the bot's connection.")
    if trial is Trial.EMOJIS and failed.may_be_about_an_emoji:
        return no_emojis()
    if trial is Trial.PICTURE and (failed.may_be_about_an_upload or failed.fault is Fault.UNEXPECTED):
        return _("Check **Attach Files**, and the server's limits on uploads.")
    if failed.message_is_deleted:
        return _("Something deleted my message. Exempt me from any moderation bot.")
    if trial in _BY_TOKEN and failed.fault is Fault.MESSAGE_LOST:
        return _("I answered too late. Is the bot's machine or line overloaded?")
    if trial not in _BY_TOKEN and failed.fault is Fault.NO_ACCESS:
        return access_trouble(interaction) or _hidden_cause(interaction)
    return _("Check AutoMod, or update the bot. Its log has the code.")


def _hidden_cause(interaction: discord.Interaction) -> str:
    if in_private_thread(interaction):
        return unexplained_trouble(interaction)
    return _(
        "Check my **View Channel** and **Send Messages**, and any lock."
    )  # Short, so that the page fits.
