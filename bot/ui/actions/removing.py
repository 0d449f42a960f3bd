"""`/bigtwo remove`. It takes text, since Discord's picker offers nobody who has left the server."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from operator import contains, eq

from discord import app_commands

from bot.locales import _, ngettext, speaking
from bot.render.names import distinct_names, safe_name
from bot.render.plain import plain_text
from bot.storage.records import Person, Phase, Vote
from bot.tables.focus import Meant
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.steps import groups, removing
from bot.tables.table import Table
from bot.ui.actions.seating import change_noting_tap
from bot.ui.context import Context, TableContext
from bot.ui.handlers import TableButton, command
from bot.ui.screens.parts import Notice, button, screen

_ID = re.compile(r"(?:<@!?)?([0-9]{15,20})>?")


async def _suggest(context: Context, typed: str) -> dict[str, str]:
    table = context.tables.in_channel(context.channel_id)
    return {
        str(person.id): label
        for person, label in (_labelled(table) if table else [])
        if person.id != context.person.id and _is_named(person, label, typed, contains)
    }


@command(
    "remove",
    _("Take someone off the table (the host between deals, or a moderator)"),
    meant=Meant.CHANNELS,
    suggest={"player": _suggest},
)
@app_commands.describe(player=_("Someone at this channel's table, or waiting for it"))
async def remove(context: TableContext, player: app_commands.Range[str, 1, 100]) -> None:
    user_id = context.person.id
    # Part of a name is enough to suggest someone, but not to remove them.
    found = [each for each, label in _labelled(context.table) if _is_named(each, label, player, eq)]
    if len(found) != 1:
        raise TableRefusal(TableReason.NOT_AT_TABLE)
    [target], moderator = found, context.interaction.permissions.manage_messages
    vote = context.table.arrangements.vote
    step = partial(removing.remove, user_id=user_id, target=target, moderator=moderator)
    table = await change_noting_tap(context, step)
    only_agreed = vote and vote.about.id == target.id and table.seat_of(user_id) is not None
    await _answer(context, table, target, by=vote.asked_by if vote and only_agreed else context.person)


class AgreeToRemove(TableButton):
    about: str  # Their pseudonym.

    async def tapped(self, context: TableContext) -> None:
        if (vote := context.table.arrangements.vote) is None:
            raise TableRefusal(TableReason.VOTE_OVER)
        table = await context.change(lambda table: removing.agree(table, context.person.id, self.about))
        await _answer(context, table, vote.about, by=vote.asked_by)


async def _answer(context: Context, table: Table, target: Person, by: Person) -> None:
    if not groups.is_removed(table, target.id):
        return await context.tell(votes_needed_text(table))
    with speaking(context.server_language):
        announcement = screen(removal_text(table, target, by))
    await context.announce(announcement)
    return None


def _labelled(table: Table) -> Iterator[tuple[Person, str]]:
    """Discord can send a suggestion's label in place of its value, so no label is another person's name."""
    people = removing.removable(table)
    for person, name in zip(people, distinct_names([person.name for person in people]), strict=True):
        label = plain_text(name)
        is_anothers = any(_bare(label) == _bare(other.name) for other in people if other is not person)
        yield person, f"{label} #1" if is_anothers else label


def _is_named(person: Person, label: str, typed: str, fits: Callable[[str, str], bool]) -> bool:
    if named := _ID.fullmatch(typed.strip()):
        return person.id == int(named[1])
    return fits(_bare(person.name), _bare(typed)) or fits(_bare(label), _bare(typed))


def _bare(name: str) -> str:
    return name.strip().removeprefix("@").casefold()


def vote_notice(table: Table, vote: Vote) -> Notice:
    text = _(
        "{host} asks to remove {name} from the match. Most of the others must agree before the next deal."
    )
    agree = AgreeToRemove(table.id, groups.pseudonym(table, vote.about.id))
    text = text.format(host=safe_name(vote.asked_by.name), name=safe_name(vote.about.name))
    return Notice(text, buttons=[button(_("Agree"), agree, "red")])


def votes_needed_text(table: Table) -> str:
    assert table.arrangements.vote
    needed = max(1, removing.still_needed(table, table.arrangements.vote))
    return ngettext(
        "{count} more player must tap **Agree**.", "{count} more players must tap **Agree**.", needed
    )


def removal_text(table: Table, target: Person, by: Person) -> str:
    text = "🛑 " + _("{by} removed {name} from the table.")
    if table.phase is Phase.PLAYING and table.seat_of(target.id) is not None:
        text += " " + _("A computer plays their cards, and the result is still theirs.")
    return text.format(by=safe_name(by.name), name=safe_name(target.name))
