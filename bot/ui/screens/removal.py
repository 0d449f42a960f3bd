"""Taking someone off a table: the question to the others, and the announcement."""

from discord import ButtonStyle

from bot.locales import _, ngettext
from bot.render.names import safe_name
from bot.storage.records import Person, Phase, Vote
from bot.tables.steps import groups, removing
from bot.tables.table import Table
from bot.ui.controls import Action, Control
from bot.ui.screens.parts import Notice, button


def vote_notice(table: Table, vote: Vote) -> Notice:
    text = _(
        "{host} asks to remove {name} from the match. Most of the others must agree before the next deal."
    )
    agree = Control(Action.AGREE, table.id, groups.marker(table, vote.about.id))
    return Notice(
        text.format(host=safe_name(vote.asked_by.name), name=safe_name(vote.about.name)),
        button=button(_("Agree"), agree, ButtonStyle.danger),
    )


def votes_needed_text(table: Table) -> str:
    assert table.group.vote
    needed = max(1, removing.still_needed(table, table.group.vote))
    return ngettext(
        "{count} more player must tap **Agree**.", "{count} more players must tap **Agree**.", needed
    )


def removal_text(table: Table, target: Person, by: Person) -> str:
    text = "🛑 " + _("{by} removed {name} from the table.")
    if table.phase is Phase.PLAYING and table.seat_of(target.id) is not None:
        text += " " + _("A computer plays their cards, and the result is still theirs.")
    return text.format(by=safe_name(by.name), name=safe_name(target.name))
