"""Why a table said no, in a player's words."""

from bot.locales import _
from bot.render.names import safe_name
from bot.tables.limits import TABLES_A_PERSON, TABLES_A_SERVER
from bot.tables.refusal import TableReason
from bot.tables.steps.choosing import chooser
from bot.tables.steps.timing import PAUSES_A_DEAL
from bot.tables.table import Table


def table_refusal_text(reason: TableReason, table: Table | None, link: str) -> str:
    """`table` is the one that was meant, and `link` leads to the channel's."""
    person = table and (chooser(table) if reason is TableReason.HOST_CHOOSES else table.host)
    host = safe_name(person.name if person else "")
    return {
        TableReason.NO_TABLE: _("There's no table here. `/bigtwo start` opens one."),
        TableReason.OLD_TABLE: _("That button was for an earlier table."),
        TableReason.ALREADY_OPEN: _(
            "This channel already has a table. [Go to it]({link}), or start in another."
        ),
        TableReason.SERVER_LIMIT: _(
            "This server has {server_limit} tables open, which is the limit. Try again soon."
        ),
        TableReason.PERSON_LIMIT: _(
            "You have opened {person_limit} tables, which is the limit. Finish or end one first."
        ),
        TableReason.CHALLENGE_TOO_SOON: _("You can send one challenge a minute. Try again soon."),
        TableReason.CHALLENGES_REFUSED: _("They have turned challenges off. They can still challenge you."),
        TableReason.TABLE_FULL: _(
            "All the seats are taken. You can start a table in another channel or a thread."
        ),
        TableReason.TOO_FEW_SEATS: _("More people than that are seated."),
        TableReason.SEATS_RESERVED: _("The other seats are reserved."),
        TableReason.ALREADY_DEALT: _("The cards are already dealt. You can join the next deal."),
        TableReason.NOT_SEATED: _("You aren't seated at this table. You can join before a deal."),
        TableReason.NOT_A_PLAYER: _(
            "That is for this deal's players. You can join once one of them taps it."
        ),
        TableReason.HOST_MAY_ANSWER: _("Give the others half a minute to answer."),
        TableReason.HOST_CHOOSES: _("Only the host, {host}, can do that."),
        TableReason.HOST_ONLY: _("Only the host, {host}, can do that."),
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
    }[reason].format(
        link=link, host=host, server_limit=TABLES_A_SERVER, person_limit=TABLES_A_PERSON, pauses=PAUSES_A_DEAL
    )
