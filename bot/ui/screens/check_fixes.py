"""What to do about each way in which `/bigtwo-admin check` can fail."""

import discord

from bot.locales import _
from bot.ui.access import access_trouble, in_private_thread, unexplained_trouble
from bot.ui.screens.check import Trial
from bot.ui.transport.faults import CallFailed, Fault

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
