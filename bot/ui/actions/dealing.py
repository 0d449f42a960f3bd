"""Deal, and the offer of a thread that a slow table gets first if its channel is busy."""

import discord

from bot.locales import _
from bot.storage.records import Phase
from bot.tables.steps import lobby
from bot.ui.actions import threads
from bot.ui.actions.seating import change_noting_tap
from bot.ui.context import TableContext
from bot.ui.handlers import TableButton
from bot.ui.screens.panel_state import Question
from bot.ui.screens.parts import button, screen


class StartDeal(TableButton):
    async def tapped(self, context: TableContext) -> None:
        table = await context.sit_down()
        if not _offers_a_thread(context):
            return await DealHere(table.id).tapped(context)
        text = _("This channel is busy, so chat would bury a slow game. Move it to a thread?")
        move = button(_("In a thread"), DealInThread(table.id), "green")
        context.panel.content.question = Question(text, [move, button(_("Deal here"), DealHere(table.id))])
        return await context.show_panel()


class DealHere(TableButton):
    async def tapped(self, context: TableContext) -> None:
        await change_noting_tap(context, lambda table: lobby.deal(table, context.person.id))
        await context.show_panel()


class DealInThread(TableButton):
    async def tapped(self, context: TableContext) -> None:
        user_id, channel = context.person.id, context.interaction.channel
        lobby.deal(context.table, user_id)  # It refuses before there is a thread to leave empty.
        assert isinstance(channel, discord.TextChannel)
        thread_id, refusal = await threads.make_thread(context, channel, context.table)
        if thread_id is None:
            return await context.refuse(refusal)
        new_id = context.tables.fresh().id
        await context.tables.change(
            context.table, lambda t: lobby.deal_in_thread(t, user_id, thread_id, new_id)
        )
        await context.reply.private(screen(moved_text(thread_id)))
        return None


def moved_text(thread_id: int) -> str:
    return _("The table has moved to {thread}.").format(thread=f"<#{thread_id}>")


def _offers_a_thread(context: TableContext) -> bool:
    table, channel = context.table, context.interaction.channel
    if not (table.is_slow and table.is_host(context.person.id) and isinstance(channel, discord.TextChannel)):
        return False
    if not context.messages.events.is_busy(channel.id, within=table.turn_seconds):
        return False
    will_deal = lobby.deal(table, context.person.id).phase is Phase.PLAYING
    return will_deal and not threads.missing_permission(context.interaction, channel)
