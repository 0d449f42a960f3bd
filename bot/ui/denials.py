"""Why a table said no, in a player's words."""

from bot.locales import _
from bot.render.names import safe_name
from bot.tables.denial import Why
from bot.tables.limits import TABLES_A_PERSON, TABLES_A_SERVER
from bot.tables.table import Table
from bot.tables.timing import PAUSES_A_DEAL


def denial_text(why: Why, table: Table | None, link: str) -> str:
    """`table` is the one in the channel now, and `link` leads to its message."""
    host = safe_name(table.host.name if table and table.host else "")
    return {
        Why.NO_TABLE: _("There's no table here. `/bigtwo start` opens one."),
        Why.OLD_TABLE: _("That button was for an earlier table."),
        Why.ALREADY_OPEN: _("This channel already has a table. [Go to it]({link}), or start in another."),
        Why.SERVER_LIMIT: _(
            "This server has {server_limit} tables open, which is the limit. Try again soon."
        ),
        Why.PERSON_LIMIT: _(
            "You have opened {person_limit} tables, which is the limit. Finish or end one first."
        ),
        Why.TABLE_FULL: _("All the seats are taken. You can start a table in another channel or a thread."),
        Why.TOO_FEW_SEATS: _("More people than that are seated."),
        Why.SEATS_RESERVED: _("The other seats are reserved."),
        Why.ALREADY_DEALT: _("The cards are already dealt. You can join the next deal."),
        Why.NOT_SEATED: _("You aren't seated at this table. You can join before a deal."),
        Why.NOT_A_PLAYER: _("That is for this deal's players. You can join once one of them taps it."),
        Why.HOST_MAY_ANSWER: _("Give the others half a minute to answer."),
        Why.HOST_ONLY: _("Only the host, {host}, can do that."),
        Why.ADMIN_ONLY: _("That needs the **Manage Server** permission."),
        Why.NO_DEAL: _("No deal is under way."),
        Why.DEAL_UNDER_WAY: _(
            "Only a moderator can end a deal that is under way. "
            "`/bigtwo leave` lets a computer play your cards."
        ),
        Why.PLAYING_OUT: _("Computers are playing the deal out."),
        Why.EARLIER_TURN: _("That tap was for an earlier turn"),
        Why.NOT_LED: _("Nothing has been led yet"),
        Why.PAUSED: _("Wait for the break to end"),
        Why.NO_PAUSES_LEFT: _("A deal has {pauses} breaks at most"),
        Why.NO_TRACKER: _("The tracker is off at this table"),
        Why.NO_HINTS: _("Hints are off at this table"),
        Why.NO_SUCH_DEAL: _("This server has no record of that deal."),
        Why.STILL_SEATED: _(
            "You have a seat at a table, here or elsewhere. "
            "Leave its lobby, or wait until its deal or match ends."
        ),
        Why.UNKNOWN_CHOICE: _("That choice is no longer offered."),
    }[why].format(
        link=link, host=host, server_limit=TABLES_A_SERVER, person_limit=TABLES_A_PERSON, pauses=PAUSES_A_DEAL
    )
