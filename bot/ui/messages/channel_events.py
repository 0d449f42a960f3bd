"""What happens in a channel, handed to the messages that it affects."""

from collections import OrderedDict
from collections.abc import Collection
from weakref import WeakKeyDictionary

import discord

from bot.runtime.clock import Clock
from bot.tables.runner import Tables
from bot.ui.access import access_trouble, in_private_thread, unexplained_trouble
from bot.ui.messages.in_channel import close_without_channel
from bot.ui.messages.sight import Height
from bot.ui.messages.table_message import BURIED_UNDER, TableMessage, TableMessages

_CHANNELS_REMEMBERED = 2000


class ChannelEvents:
    def __init__(self, tables: Tables, messages: TableMessages, clock: Clock) -> None:
        self._clock = clock
        self._chat: OrderedDict[int, tuple[float, ...]] = OrderedDict()  # By channel, its last few times.
        self._tables = tables
        self._messages = messages
        self._told_of_trouble: WeakKeyDictionary[TableMessage, set[int]] = WeakKeyDictionary()

    def chat_posted(self, channel_id: int, message_id: int) -> None:
        self._messages.panels.note_message(channel_id, message_id, Height.UNKNOWN)
        if message := self._message_in(channel_id):
            message.depth += 1
        self._chat[channel_id] = (*self._chat.pop(channel_id, ()), self._clock.now())[-BURIED_UNDER:]
        if len(self._chat) > _CHANNELS_REMEMBERED:
            self._chat.popitem(last=False)

    def is_busy(self, channel_id: int, within: float) -> bool:
        """Whether its chat has been enough to bury a table in so many seconds."""
        times = self._chat.get(channel_id, ())
        return len(times) == BURIED_UNDER and self._clock.now() - times[0] <= within

    def answer_posted(self, channel_id: int, reader_id: int, message_id: int, private: bool) -> None:
        only_for = reader_id if private else None
        self._messages.panels.note_message(channel_id, message_id, Height.UNKNOWN, only_for)
        if not private and (message := self._message_in(channel_id)):
            message.depth += BURIED_UNDER  # A page is as tall as the screen.

    def messages_deleted(self, channel_id: int, message_ids: Collection[int]) -> None:
        self._messages.panels.note_deleted(channel_id, message_ids)
        if (message := self._message_in(channel_id)) and message.message_id in message_ids:
            message.message_lost()
            self._messages.refresh(message.table)

    async def channel_gone(self, channel_id: int | None) -> None:
        if table := self._tables.in_channel(channel_id):
            await close_without_channel(self._tables, table)

    def thread_joined(self, thread_id: int) -> None:
        if message := self._message_in(thread_id):
            self._told_of_trouble.pop(message, None)
            message.unblock()
            message.notices.unblock()

    def note_permissions(self, interaction: discord.Interaction) -> None:
        message = self._message_in(interaction.channel_id)
        if message and message.allow_pictures(interaction.app_permissions.attach_files):
            self._messages.refresh(message.table)

    def trouble_for(self, interaction: discord.Interaction) -> str | None:
        """What to tell this person, once, if the channel has shut the bot out. Retries if that seems over."""
        message = self._message_in(interaction.channel_id)
        if not (message and (blocked := [part for part in (message, message.notices) if part.blocked])):
            return None
        trouble, told = access_trouble(interaction), self._told_of_trouble.setdefault(message, set())
        if trouble is None:
            # In a private thread the cause is plain without a second try, unless another was just mended.
            if any(part.failures > 1 for part in blocked) or (in_private_thread(interaction) and not told):
                trouble = unexplained_trouble(interaction)
            else:
                told.clear()
            for part in blocked:
                part.unblock()
        if trouble is None or interaction.user.id in told:
            return None
        told.add(interaction.user.id)
        return trouble

    def _message_in(self, channel_id: int | None) -> TableMessage | None:
        return self._messages.of(self._tables.in_channel(channel_id))
