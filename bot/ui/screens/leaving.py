"""What leaving a table leads to, said before and after."""

from bot.locales import _
from bot.storage.records import Phase
from bot.tables.games.contract import RankedBy
from bot.tables.steps import matches
from bot.tables.table import Table


def warning_text(table: Table, user_id: int) -> str:
    if table.phase is not Phase.PLAYING:
        return _("If you leave, the table closes, and any match ends.")
    if matches.is_match(table) and table.attending == 1:
        return _("If you leave, computers finish this deal, its penalty counts, and the match ends.")
    if table.is_out(user_id):
        return _("If you leave, you keep your place in this deal.")
    if table.game.ranked_by is RankedBy.PENALTY:
        return _("If you leave, a computer plays your cards, and the penalty is still yours.")
    return _("If you leave, a computer plays your cards.") + " " + _stakes(table)


def left_text(table: Table, user_id: int) -> str:
    """`table` is as the leaving has made it."""
    if matches.is_between_deals(table):
        return _(
            "You have left, and the match's later deals aren't yours. "
            "**Join next** gets you your seat back, unless someone else has it."
        )
    if table.phase is not Phase.PLAYING:
        ends_a_match = table.scored and not matches.is_decided(table)
        return _("You have left, so the match is over.") if ends_a_match else _("You have left the table.")
    if table.game.ranked_by is not RankedBy.PENALTY:
        return _("You have left, and a computer plays your cards to the end.") + " " + _stakes(table)
    if table.ending and matches.is_match(table):
        return _("You have left. Computers play the deal out, your penalty counts, and the match ends.")
    if table.is_out(user_id):
        return _("You have left, and keep your place in this deal.")
    if table.ending:
        return _("You have left. Computers play the deal out, and your penalty counts.")
    return _(
        "You have left. A computer plays your cards, and the penalty is still yours. "
        "Tap **My hand** to take your seat back."
    )


def left_out_text(table: Table, user_id: int) -> str:
    if user_id in table.arrangements.dealt_out:
        lost = _("The cards were dealt without you.") if table.deal else _("You have no seat at this table.")
        return lost + " " + _("You didn't answer in time.")
    return _("You lost most, so your seat went to someone who was waiting.")


def _stakes(table: Table) -> str:
    return _("It is unranked.") if table.game.ranked_by is RankedBy.NOTHING else _("The result counts.")
