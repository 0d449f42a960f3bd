"""The messages in every channel. Each change to a public one is also a gateway event."""

import asyncio
import time
from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import count

from tests.standin.wire import APPLICATION_ID, Refused, user_json

EPHEMERAL, LOADING = 64, 128
NONCE_SECONDS = 180

new_id = count(10**18).__next__


@dataclass
class Message:
    id: int
    channel_id: int
    viewer: int | None  # None if it is public.
    flags: int
    components: list
    content: str = ""
    files: dict = field(default_factory=dict)  # Sizes by name.
    author: int = APPLICATION_ID
    nonce: str | None = None
    created_at: float = field(default_factory=time.perf_counter)
    changed_at: float = field(default_factory=time.perf_counter)

    def change(self, body, files):
        """What an edit doesn't mention stays as it was."""
        self.components = body.get("components", self.components) or []
        self.content = body.get("content", self.content) or ""
        self.flags = self.flags & ~LOADING | body.get("flags", 0) & ~EPHEMERAL
        if "attachments" in body:
            listed = {attachment.get("filename") for attachment in body["attachments"]}
            self.files = {name: size for name, size in self.files.items() if name in listed}
        self.files = self.files | files
        self.changed_at = time.perf_counter()

    def json(self):
        ours = self.author == APPLICATION_ID
        return {
            "id": str(self.id),
            "channel_id": str(self.channel_id),
            "author": user_json(self.author, bot=ours),
            "type": 0,
            "content": self.content if ours else "",  # Reading other people's needs a privileged intent.
            "flags": self.flags,
            "components": self.components,
            "attachments": [
                {"id": str(self.id), "filename": name, "size": size, "url": "", "proxy_url": ""}
                for name, size in self.files.items()
            ],
            "nonce": self.nonce,
        }


class Messages:
    def __init__(self, gateway, on_change):
        self.channels = defaultdict(dict)  # By channel and id, oldest first.
        self.guild_of = {}  # By channel, learnt from what people do there.
        self._gateway, self._on_change, self._by_nonce = gateway, on_change, {}

    def find(self, channel_id, message_id):
        if message_id not in self.channels[channel_id]:
            raise unknown_message()
        return self.channels[channel_id][message_id]

    def create(self, channel_id, user_id, body, files=None):
        """A message of the bot's. If it is ephemeral, `user_id` sees it."""
        flags, nonce = body.get("flags", 0), body.get("nonce")
        earlier = self._by_nonce.get(nonce) if body.get("enforce_nonce") else None
        if earlier and time.perf_counter() - earlier.created_at < NONCE_SECONDS:
            return self.find(earlier.channel_id, earlier.id)  # 10008, if it has been deleted.
        message = Message(
            new_id(), channel_id, user_id if flags & EPHEMERAL else None, flags, [], nonce=nonce
        )
        message.change(body, files or {})
        if nonce is not None:
            self._by_nonce[nonce] = message
        self._post(message)
        self._on_change(message)
        return message

    def chat(self, guild_id, channel_id, user_id, text="Hello"):
        self.guild_of[channel_id] = guild_id
        message = Message(new_id(), channel_id, None, 0, [], text, author=user_id)
        self._post(message)
        return message

    def edit(self, message, body, files, late_by=None):
        """Returns the message as it will be, even if that is `late_by` seconds from now."""
        if late_by is not None:
            asyncio.get_running_loop().call_later(late_by, self.edit, message, body, files)
            message = replace(message)
            message.change(body, files)
        elif message.id in self.channels[message.channel_id]:
            message.change(body, files)
            self._announce("MESSAGE_UPDATE", message, message.json)
            self._on_change(message)
        return message

    def delete(self, message):
        del self.channels[message.channel_id][message.id]
        where = {"id": str(message.id), "channel_id": str(message.channel_id)}
        self._announce("MESSAGE_DELETE", message, where.copy)

    def _post(self, message):
        self.channels[message.channel_id][message.id] = message
        self._announce("MESSAGE_CREATE", message, message.json)

    def _announce(self, event, message, describe):
        if message.viewer is None:
            guild_id = self.guild_of.get(message.channel_id)
            self._gateway.dispatch(
                guild_id, event, describe() | ({"guild_id": str(guild_id)} if guild_id else {})
            )


def unknown_message():
    return Refused(404, 10008, "Unknown Message")
