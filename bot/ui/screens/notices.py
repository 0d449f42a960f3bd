"""What a table announces in new messages, since an edit notifies nobody."""

from bot.locales import _
from bot.render.names import safe_name
from bot.storage.records import Ending, Phase
from bot.storage.summaries import SUMMARY_NOTICE
from bot.tables.steps import groups
from bot.tables.table import Table
from bot.ui.actions.removing import vote_notice
from bot.ui.actions.seating import Join
from bot.ui.games.registry import screens_of
from bot.ui.screens.evening import evening_text
from bot.ui.screens.parts import Notice, button
from bot.ui.screens.result import closing_text


def announcements(table: Table) -> dict[str, Notice]:
    """What the channel should be showing now, by a key that is the same each time."""
    if table.phase is Phase.CLOSED:
        return _closing_notices(table)
    if table.ended_by:
        text = _("{name} ended the table. Computers play this deal out, and it is scored.")
        return {"end": Notice(text.format(name=safe_name(table.ended_by.name)), stays=True)}
    if table.ending:
        return {}
    notices, arranged = screens_of(table).announcements(table), table.arrangements
    if arranged.called_role and table.phase is Phase.LOBBY:
        text = _("{role}, there are seats free for {game}.")
        text = text.format(role=f"<@&{arranged.called_role}>", game=screens_of(table).title())
        join = button(_("Join"), Join(table.id), "blue")
        missed = _("Discord couldn't ping all of that role in a thread. Call it from a lobby in a channel.")
        notices["call"] = Notice(text, buttons=[join], role=arranged.called_role, if_role_missed=missed)
    if arranged.vote:
        notices[f"v{groups.pseudonym(table, arranged.vote.about.id)}"] = vote_notice(table, arranged.vote)
    return notices


def _closing_notices(table: Table) -> dict[str, Notice]:
    notices = {}
    if table.ending is Ending.VOIDED:
        notices["void"] = Notice("🛑 " + closing_text(table), stays=True)
    if table.ending is not Ending.CHANNEL_GONE and (evening := evening_text(table)):
        notices[SUMMARY_NOTICE] = Notice(evening, stays=True)
    return notices
