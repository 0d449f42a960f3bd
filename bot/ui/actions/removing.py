"""`/bigtwo remove`. It takes text, since Discord's picker offers nobody who has left the server."""

import re
from functools import partial

import discord
from discord import app_commands

from bot.locales import _, speaking
from bot.render.names import distinct_names
from bot.render.plain import plain_text
from bot.storage.records import Person
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.runner import Tables
from bot.tables.steps import groups, hosts, removing
from bot.tables.table import Table
from bot.ui.actions.context import ActionContext, RunCommand
from bot.ui.screens.parts import screen
from bot.ui.screens.removal import removal_text, votes_needed_text

_MOST_SUGGESTIONS = 25
_ID = re.compile(r"(?:<@!?)?([0-9]{15,20})>?")


def add_command(group: app_commands.Group, run: RunCommand, tables: Tables) -> None:
    @group.command(description=_("Take someone off the table (the host between deals, or a moderator)"))
    @app_commands.describe(player=_("Someone at this channel's table, or waiting for it"))
    async def remove(interaction: discord.Interaction, player: app_commands.Range[str, 1, 100]) -> None:
        await run(interaction, partial(_remove, typed=player))

    @remove.autocomplete("player")
    async def suggest(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        table = tables.in_channel(interaction.channel_id)
        others = [p for p in _matching(table, typed) if p.id != interaction.user.id] if table else []
        names = map(plain_text, distinct_names([person.name for person in others]))
        choices = [
            app_commands.Choice(name=name, value=str(p.id)) for p, name in zip(others, names, strict=True)
        ]
        return choices[:_MOST_SUGGESTIONS]


async def _remove(context: ActionContext, typed: str) -> None:
    context.mean_channels_table()
    user_id, now = context.person.id, context.services.clock.now()
    found = _matching(context.table(), typed)
    # Part of a name is enough to suggest someone, but not to remove them.
    found = [p for p in found if _ID.fullmatch(typed.strip()) or p.name.casefold() == _bare(typed)]
    if len(found) != 1:
        raise TableRefusal(TableReason.NOT_AT_TABLE)
    [target], moderator = found, context.interaction.permissions.manage_messages
    vote = context.table().group.vote
    table = await context.change(
        lambda table: removing.remove(
            hosts.note_tap(table, user_id, now), user_id, target, moderator=moderator
        )
    )
    only_agreed = vote and vote.about.id == target.id and table.seat_of(user_id) is not None
    await _answer(context, table, target, by=vote.asked_by if vote and only_agreed else context.person)


async def agree(context: ActionContext) -> None:
    if (vote := context.table().group.vote) is None:
        raise TableRefusal(TableReason.VOTE_OVER)
    table = await context.change(lambda table: removing.agree(table, context.person.id, context.control.text))
    await _answer(context, table, vote.about, by=vote.asked_by)


async def _answer(context: ActionContext, table: Table, target: Person, by: Person) -> None:
    if not groups.is_removed(table, target.id):
        return await context.tell(votes_needed_text(table))
    with speaking(context.server_language):
        announcement = screen(removal_text(table, target, by))
    await context.announce(announcement)
    return None


def _matching(table: Table, typed: str) -> list[Person]:
    if named := _ID.fullmatch(typed.strip()):
        return [person for person in removing.removable(table) if person.id == int(named[1])]
    return [person for person in removing.removable(table) if _bare(typed) in person.name.casefold()]


def _bare(name: str) -> str:
    return name.strip().removeprefix("@").casefold()
