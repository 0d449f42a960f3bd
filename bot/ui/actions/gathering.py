"""Finding people a table, and a table people: Second table, and Call players."""

from contextlib import suppress
from dataclasses import replace

from bot.locales import _
from bot.render.words import countdown
from bot.runtime.clock import MINUTE
from bot.storage.database import StorageError
from bot.tables.focus import Meant
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.settings import CALL_ROLE, LAST_CALL
from bot.tables.steps import hosts, lobby, second_table
from bot.ui.actions import opening, threads
from bot.ui.actions.seating import leave_first_table
from bot.ui.context import TableContext
from bot.ui.handlers import TableButton

BETWEEN_CALLS = 15 * MINUTE


class OpenSecondTable(TableButton):
    meant = Meant.CHANNELS

    async def tapped(self, context: TableContext) -> None:
        core, user_id, game = context.core, context.person.id, context.table.game
        if (parent := threads.parent_for_thread(context.interaction)) is None:
            return await context.refuse(_("This channel can't have threads. Use `/bigtwo start` in another."))
        if trouble := threads.missing_permission(context.interaction, parent):
            return await context.refuse(trouble)
        core.tables.require_room(context.guild_id, user_id)
        second_table.require_enough_waiting(first := context.table, user_id)
        with core.second_tables.claim(context.channel_id):
            thread_id, refusal = await threads.make_thread(context, parent, first)
            first = context.follow(core.tables.in_channel(context.channel_id) or first)
            if thread_id is None:
                return await context.refuse(refusal)
            new = opening.new_lobby(context, game, core.settings.server_rules(context.guild_id, game))
            new = second_table.like(first, replace(new, channel_id=thread_id))
            opened = await opening.open_in_thread(context, new)
            core.second_tables.note_opened(context.channel_id)
        await leave_first_table(context, opened)
        return await threads.invite_to(context, opened)


class CallPlayers(TableButton):
    async def tapped(self, context: TableContext) -> None:
        settings, now, guild = context.settings, context.now(), context.interaction.guild
        lobby.require_call_allowed(await context.take_seat())
        role = guild.get_role(int(settings.get(context.guild_id, CALL_ROLE) or 0)) if guild else None
        if role is None or role.is_default():
            raise TableRefusal(TableReason.NO_ROLE)
        if not (role.mentionable or context.interaction.app_permissions.mention_everyone):
            raise TableRefusal(TableReason.ROLE_NOT_MENTIONABLE)
        if now < (next_call := int(settings.get(context.guild_id, LAST_CALL)) + BETWEEN_CALLS):
            text = _("Players were called a short while ago. Anyone seated can call again {when}.")
            return await context.refuse(text.format(when=countdown(next_call)))
        await context.change(lambda table: lobby.call(hosts.note_tap(table, context.person.id, now), role.id))
        with suppress(StorageError):  # The lobby has had its one call all the same.
            await settings.set(context.guild_id, LAST_CALL, str(int(now)))
        return await context.show_panel()
