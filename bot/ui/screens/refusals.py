"""Why a table said no, in a player's words."""

from bot.locales import _
from bot.render.names import safe_name
from bot.render.words import countdown
from bot.storage.records import Phase
from bot.tables.limits import PRIVATE_A_PERSON, TABLES_A_PERSON, TABLES_A_SERVER
from bot.tables.refusal import TableReason
from bot.tables.steps.timing import PAUSES_A_DEAL
from bot.tables.table import Table


def table_refusal_text(reason: TableReason, table: Table | None, link: str) -> str:
    """`table` is the one that was meant, and `link` leads to the channel's."""
    host = safe_name(table.host.name if table and table.host else "")
    return {
        TableReason.NO_TABLE: _("There's no table here. `/bigtwo start` opens one."),
        TableReason.OLD_TABLE: _("That button was for an earlier table."),
        TableReason.JUST_LEFT: _(
            "That table is over for you, so nothing was done. `/bigtwo hand` shows your next."
        ),
        TableReason.NOT_THEIR_TABLE: _("That doesn't name one of your tables. Pick one from the list."),
        TableReason.MOVE_NOT_SAVED: _("Your move was not made: it couldn't be saved. Try again"),
        TableReason.ALREADY_OPEN: _(
            "This channel already has a table. [Go to it]({link}), or start in another."
        ),
        TableReason.PEOPLE_WAITING: _(
            "People are waiting for a seat here. Anyone can start that in another channel."
        ),
        TableReason.TOO_BUSY: _("I'm too busy for a new game just now. Try again in a minute."),
        TableReason.SERVER_LIMIT: _(
            "This server has {server_limit} tables open, which is the limit. Try again soon."
        ),
        TableReason.PERSON_LIMIT: _(
            "You have opened {person_limit} tables, which is the limit. Finish or end one first."
        ),
        TableReason.PRIVATE_LIMIT: _(
            "You have {limit} private deals unfinished, which is the limit for all servers together. "
            "Finish one, or close it with `/bigtwo leave` in its server."
        ).format(limit=PRIVATE_A_PERSON),
        TableReason.CHALLENGE_TOO_SOON: _("You can send one challenge a minute. Try again soon."),
        TableReason.CHALLENGES_REFUSED: _("They have turned challenges off. They can still challenge you."),
        TableReason.LIST_FULL: _("The waiting list is full. Anyone on it can open a second table."),
        TableReason.TOO_FEW_SEATS: _("More people than that are seated."),
        TableReason.ALREADY_DEALT: _("The cards are already dealt."),
        TableReason.SEATS_RESERVED: seats_reserved_text(table),
        TableReason.NOT_SEATED: _not_seated_text(table),
        TableReason.NOT_A_PLAYER: _("That is for this table's players. Anyone can start in another channel."),
        TableReason.HOST_ONLY: _("Only the host, {host}, can do that."),
        TableReason.HOST_ENDS: _("Only the host, {host}, or a moderator can close the table."),
        TableReason.ADMIN_ONLY: _("That needs the **Manage Server** permission."),
        TableReason.BARRED: _(
            "You are barred from playing here. Anyone with **Manage Server** can lift that."
        ),
        TableReason.OPPONENT_BARRED: _(
            "They are barred from playing here. Anyone with **Manage Server** can lift that."
        ),
        TableReason.NO_DEAL: _("No deal is under way."),
        TableReason.DEAL_UNDER_WAY: _(
            "Only a moderator can end a deal that is under way. "
            "`/bigtwo leave` lets a computer play your cards."
        ),
        TableReason.PLAYING_OUT: _("Computers are playing the deal out."),
        TableReason.EARLIER_TURN: _("That tap was for an earlier turn"),
        TableReason.NOT_LED: _("Wait for this round's first play"),
        TableReason.ALREADY_OUT: _("You have played all of your cards"),
        TableReason.PAUSED: _("Wait for the break to end"),
        TableReason.NO_PAUSES_LEFT: _("A deal has {pauses} breaks at most"),
        TableReason.NO_TRACKER: _("The tracker is off at this table"),
        TableReason.NO_HINTS: _("Hints are off at this table"),
        TableReason.NO_SUCH_DEAL: _("This server has no record of that deal."),
        TableReason.STILL_SEATED: _(
            "You have a seat at a table, here or elsewhere. "
            "Leave its lobby, or wait until its deal or match ends."
        ),
        TableReason.UNKNOWN_CHOICE: _("That choice is no longer offered."),
        TableReason.TURN_TOO_LONG: _("That is longer than this server allows. An admin can change that."),
        TableReason.TOO_FEW_WAITING: _(
            "Anyone on the waiting list can do that, once two or more are waiting."
        ),
        TableReason.SECOND_TABLE_COMING: _("Someone else on the list is opening one just now."),
        TableReason.ALREADY_CALLED: _("This lobby has had its call. Anyone in the next one can call again."),
        TableReason.NOBODY_NEEDED: _("Anyone in a lobby can call players, while it has a seat to fill."),
        TableReason.NO_ROLE: _(
            "There is no role to call. An admin can pick one in `/bigtwo-admin settings`."
        ),
        TableReason.ROLE_NOT_MENTIONABLE: _(
            "I can't ping that role. An admin can turn on its **Allow anyone to @mention this role**."
        ),
        TableReason.REMOVED: _(
            "You were removed from this table, so you can't join while its group plays on. "
            "You can start in another channel."
        ),
        TableReason.REMOVING_SELF: _("To give up your own seat, use `/bigtwo leave`."),
        TableReason.REMOVING_IN_A_DEAL: _(
            "During a deal, only a moderator with no seat can remove someone. The host, {host}, can after it."
        ),
        TableReason.HOST_REMOVES: _("Only the host, {host}, or a moderator with no seat can remove someone."),
        TableReason.NOT_AT_TABLE: _("That doesn't name one person at this table. Pick a name from the list."),
        TableReason.NOBODY_TO_AGREE: _(
            "They haven't timed out in this match, and nobody else is here to agree. "
            "A moderator with no seat can remove them."
        ),
        TableReason.NOT_A_VOTER: _("Only the match's other players can agree to that."),
        TableReason.VOTE_OVER: _("That vote is over. The host, {host}, can ask again between deals."),
    }[reason].format(
        link=link, host=host, server_limit=TABLES_A_SERVER, person_limit=TABLES_A_PERSON, pauses=PAUSES_A_DEAL
    )


def seats_reserved_text(table: Table | None) -> str:
    until = table.arrangements.reserved_until if table else None
    return _("The others have a turn to answer. It ends {when}.").format(when=countdown(until or 0))


def _not_seated_text(table: Table | None) -> str:
    if table and not table.mode.has_host:
        return _("You aren't seated at this table. **Join** leads to your seat, or gets you one.")
    if table and table.has_waiting_list and table.phase is not Phase.LOBBY:
        return _("You aren't seated at this table. **Join next** gets you a seat when one is free.")
    return _("You aren't seated at this table. You can join before a deal.")
