"""The one way in for every command and click, and the one place that turns errors into answers."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import discord

from bot.locales import _, speaking
from bot.render.refusals import refusal_text
from bot.runtime.background import Background
from bot.storage.database import StorageError
from bot.tables.refusal import TableRefusal
from bot.ui.actions import advice, data, opening, pages, playing, seasons, seating, settings
from bot.ui.actions.context import ActionContext, Services, person_of
from bot.ui.controls import Action, Control
from bot.ui.messages.panels import Panels
from bot.ui.screens.refusals import table_refusal_text
from bot.ui.transport.faults import DISCORD_FAILURES, Fault, describe, fault_of
from bot.ui.transport.reply import Reply
from engine import Refusal, View

log = logging.getLogger(__name__)

Handler = Callable[[ActionContext], Awaitable[None]]

_AT_A_TABLE: dict[Action, Handler] = {
    Action.JOIN: seating.join,
    Action.LEAVE: seating.leave,
    Action.DEAL: seating.deal,
    Action.OPTION: seating.choose,
    Action.AGAIN: opening.play_again,
    Action.HAND: playing.show_hand,
    Action.CARD: playing.toggle_card,
    Action.PLAY: playing.move,
    Action.PASS: playing.move,
    Action.CLEAR: playing.clear,
    Action.MORE: playing.more,
    Action.RULES: playing.show_rules,
    Action.PAUSE: playing.pause,
    Action.RESUME: playing.resume,
    Action.PICK: playing.pick_play,
    Action.SORT: playing.sort,
    Action.QUEUE_PASS: playing.queue_pass,
    Action.UNDO_PASS: playing.undo_pass,
    Action.TRACKER: playing.show_tracker,
    Action.HINT: advice.hint,
    Action.PREFERENCES: settings.show_preferences,
}
_HANDLERS: dict[Action, Handler] = {
    **_AT_A_TABLE,
    Action.PREFERENCE: settings.pick_preference,
    Action.PAGE: pages.turn_page,
    Action.SETTING: settings.pick_setting,
    Action.SETTING_VALUE: settings.pick_value,
    Action.REVIEW: advice.review,
    Action.HISTORY: pages.turn_history,
    Action.REPLAY: pages.replay,
    Action.DOWNLOAD: data.download_record,
    Action.EXPORT: data.export_deals,
    Action.FORGET: data.forget,
    Action.END_SEASON: seasons.end,
    Action.CANCEL: pages.cancel,
}


@dataclass(frozen=True)
class Router:
    services: Services
    panels: Panels
    background: Background

    async def click(self, interaction: discord.Interaction) -> None:
        control = Control.parse(str(dict(interaction.data or {}).get("custom_id")))
        await self.answer(interaction, _HANDLERS[control.action] if control.action else unknown, control)

    async def answer(self, interaction: discord.Interaction, handler: Handler, control: Control) -> None:
        if task := asyncio.current_task():
            self.background.adopt(task)  # So that it ends at shutdown, before the connections do.
        person = person_of(interaction.user)
        guild_id, channel_id = interaction.guild_id or 0, interaction.channel_id or 0
        private = interaction.message is not None and interaction.message.flags.ephemeral
        on_panel = private and control.action in _AT_A_TABLE
        reply = Reply(interaction, self.services.clock, self.background)
        with self.panels.answering(channel_id, person.id) as panel:
            panel.locale = interaction.locale.value
            if handler in _AT_A_TABLE.values():
                panel.notice, panel.more, panel.tap = None, False, interaction.id
            self.services.publisher.note_permissions(channel_id, interaction.app_permissions)
            context = ActionContext(
                self.services, interaction, control, reply, panel, person, guild_id, channel_id, on_panel
            )
            try:
                with speaking(panel.language):
                    await self._handle(context, handler if guild_id else _servers_only)
            except DISCORD_FAILURES as error:
                # Not retried. Whatever was saved reaches the table and the panels by the usual pushes.
                level = logging.ERROR if fault_of(error) is Fault.UNEXPECTED else logging.WARNING
                log.log(level, "Discord did not take an answer: %s", describe(error))
            finally:
                reply.finish()

    async def _handle(self, context: ActionContext, handler: Handler) -> None:
        try:
            await handler(context)
        except DISCORD_FAILURES:
            raise
        except Exception as error:
            await context.refuse(self._explain(context, error))
        if trouble := self.services.publisher.trouble_for(context.interaction):
            await context.tell(trouble)

    def _explain(self, context: ActionContext, error: Exception) -> str:
        table = self.services.tables.in_channel(context.channel_id)
        match error:
            case TableRefusal():
                return table_refusal_text(
                    error.reason, table, self.services.publisher.link_to(table) if table else ""
                )
            case Refusal() if table and table.game:
                return refusal_text(error, None if table.is_duel else table.view(View).to_beat)
            case StorageError() if context.control.action in (Action.PLAY, Action.PASS):
                return _("Your move was not made: it couldn't be saved. Try again")
            case StorageError():
                return _("That couldn't be saved, so nothing changed. Try again")
        log.error("An action failed", exc_info=error)
        return _("Something went wrong on my side. Try again")


async def unknown(context: ActionContext) -> None:
    await context.tell(_("That is from another version of the bot. `/bigtwo help` shows what there is now."))


async def _servers_only(context: ActionContext) -> None:
    await context.tell(_("Big Two is played in a server's channels."))
