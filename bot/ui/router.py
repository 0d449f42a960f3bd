"""The one way in for every command and click, and the one place that turns errors into answers."""

import asyncio
import logging
from contextlib import closing
from dataclasses import dataclass

import discord

from bot.locales import _, speaking
from bot.storage.database import DatabaseDamaged, StorageError
from bot.tables.refusal import TableRefusal
from bot.ui.actions import (
    daily,
    daily_settings,
    data,
    details,
    gathering,
    guides,
    opening,
    pages,
    playing,
    removing,
    rulings,
    seasons,
    seating,
    settings,
)
from bot.ui.actions.context import ActionContext, Handler, Services
from bot.ui.controls import Action, Control
from bot.ui.games import screens_of
from bot.ui.games.actions import GAME_ACTIONS
from bot.ui.screens.refusals import table_refusal_text
from bot.ui.transport.faults import CallFailed, Fault
from engine import Refusal

log = logging.getLogger(__name__)

_HANDLERS: dict[Action | None, Handler] = {
    Action.JOIN: seating.join,
    Action.LEAVE: seating.leave,
    Action.DEAL: seating.deal,
    Action.AGREE: removing.agree,
    Action.OPTION: seating.choose,
    Action.OPTIONS: seating.show_options,
    Action.SWITCHES: seating.show_switches,
    Action.SWITCH: seating.choose_switch,
    Action.DETAILS: details.show_details,
    Action.AUTO_PASS: playing.accept_auto_pass,
    Action.AGAIN: opening.play_again,
    Action.HAND: playing.show_hand,
    Action.CARD: playing.toggle_card,
    Action.PLAY: playing.move,
    Action.PASS: playing.move,
    Action.CLEAR: playing.clear,
    Action.MORE: playing.more,
    Action.PAUSE: playing.pause,
    Action.RESUME: playing.resume,
    Action.SORT: playing.sort,
    Action.QUEUE_PASS: playing.queue_pass,
    Action.UNDO_PASS: playing.undo_pass,
    Action.PREFERENCES: settings.show_preferences,
    Action.PREFERENCE: settings.pick_preference,
    Action.REFUSE_CHALLENGES: settings.refuse_challenges,
    Action.SETTING: settings.pick_setting,
    Action.SETTING_VALUE: settings.pick_value,
    Action.DOWNLOAD: data.download_record,
    Action.EXPORT: data.export_deals,
    Action.FORGET: data.forget,
    Action.END_SEASON: seasons.end,
    Action.RULING: rulings.confirm,
}
_HANDLERS.update((guides.BUTTONS | pages.BUTTONS | gathering.BUTTONS).items())
_HANDLERS.update((daily.BUTTONS | daily_settings.BUTTONS).items())
_HANDLERS.update(button for game in GAME_ACTIONS for button in game.buttons.items())


@dataclass(frozen=True)
class Router:
    services: Services

    async def click(self, interaction: discord.Interaction) -> None:
        control = Control.parse(str(dict(interaction.data or {}).get("custom_id")))
        await self.answer(interaction, _HANDLERS.get(control.action, unknown), control)

    async def answer(self, interaction: discord.Interaction, handler: Handler, control: Control) -> None:
        if task := asyncio.current_task():
            self.services.background.adopt(task)  # So that it ends at shutdown, before the connections do.
        with (
            closing(ActionContext(self.services, interaction, control)) as context,
            speaking(context.language),
        ):
            try:
                await self._handle(context, handler if context.guild_id else _servers_only)
            except CallFailed as failed:
                # Not retried. Whatever was saved reaches the table and the panels by the usual pushes.
                level = logging.ERROR if failed.fault is Fault.UNEXPECTED else logging.WARNING
                log.log(level, "Discord did not take an answer: %s", failed)

    async def _handle(self, context: ActionContext, handler: Handler) -> None:
        events = self.services.channel_events
        try:
            events.note_permissions(context.interaction)
            await self.services.people.note(context.guild_id, context.person)
            await self._answer_or_refuse(context, handler)
        except CallFailed:
            raise
        except Exception:
            log.exception("An action failed")
            await context.refuse(_("Something went wrong on my side. Try again"))
        if trouble := events.trouble_for(context.interaction):
            await context.tell(trouble)

    async def _answer_or_refuse(self, context: ActionContext, handler: Handler) -> None:
        try:
            if context.control.table_id and not self.services.tables.get(context.control.table_id):
                await self.services.idle.take_up(context.person.id)
            await handler(context)
        except TableRefusal as refusal:
            public = self.services.tables.in_channel(context.channel_id)
            link = self.services.table_messages.link_to(public) if public else ""
            await context.refuse(table_refusal_text(refusal.reason, context.table_meant(), link))
        except Refusal as refusal:
            table = context.table()
            await context.refuse(screens_of(table).refusal_text(refusal, table))
        except DatabaseDamaged:
            await context.refuse(_("The bot's database is damaged, so nothing changed. Tell whoever runs it"))
        except StorageError:
            if context.control.action in (Action.PLAY, Action.PASS):
                await context.refuse(_("Your move was not made: it couldn't be saved. Try again"))
            else:
                await context.refuse(_("That couldn't be saved, so nothing changed. Try again"))


async def unknown(context: ActionContext) -> None:
    await context.tell(_("That is from another version of the bot. `/bigtwo help` shows what there is now."))


async def _servers_only(context: ActionContext) -> None:
    await context.tell(_("Big Two is played in a server's channels."))
