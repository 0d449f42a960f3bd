"""The demo's Discord server, in real time. It uses private parts of simcord, as simulator.py does.

simcord's own actors act one at a time, and wait until the bot is idle. Here no tap waits for another.
"""

import asyncio
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import simcord
from discord import ComponentType, InteractionType, MessageType, Permissions
from simcord import interactions
from simcord._settlement import _run_due_virtual_callbacks
from simcord.backend.cdn import CDN_BASE
from simcord.backend.models import Interaction, Message, User
from simcord.backend.serializers import message_payload
from simcord.builders import RoleHandle, UserHandle

from bot.demo.script import flatten
from bot.demo.typed import BadInput, Json, OfferedCommand, Typed
from bot.render.pictures.cards import suit_emoji
from bot.ui.emojis import emoji_name
from engine import Suit

Guest = simcord.MemberActor

# For a computer that has none of its own.
EMOJI_FONT = Path(simcord.__file__).parent / "preview/static/fonts/noto-color-emoji-v2.051.ttf"

_FIRST_ID = 10**17  # The server's. Guests' ids follow it, so that a kept database knows them all again.
_MESSAGES_SHOWN = 50
_SECONDS_TO_ANSWER = 3
_NAMES = ("Guest", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gia", "Hugo", "Ivy", "Jun")
_SIMULATED = ("Kai", "Lia", "Max", "Noor", "Omar", "Pia", "Ravi")  # With one guest, two full tables.


class Channels:
    def __init__(self) -> None:
        self._guests: dict[int, Guest] = {}
        self._shown: dict[int, Message] = {}  # Deleted ones too: a tap may be on its way to one.
        self._last_in: dict[int, int] = {}  # The channel of each person's last tap or command.

    def arrange(self, env: simcord.Env) -> None:
        self._env, self._backend = env, env.backend
        self._backend.bot_user.name = "Big Two"
        self._guild = env.create_guild("Big Two demo", id=_FIRST_ID)
        powers = Permissions(manage_guild=True, manage_messages=True)
        self._admin = self._guild.create_role("Admin", permissions=powers)
        # Made while the clock still shows simcord's fixed date, so its id is the same in every run.
        self.first_id = self._guild.create_text_channel("big-two").id
        self._players = self._guild.create_role("Players", mentionable=True)
        self.simulated = [self._member(-n, f"{name} (sim)", []) for n, name in enumerate(_SIMULATED, 1)]
        self._backend.clock._epoch = datetime.now(UTC)

    def guest(self, number: int) -> Guest:
        if number not in self._guests:
            self._guests[number] = self._member(number, _name(number), [self._admin, self._players])
        return self._guests[number]

    def _member(self, number: int, name: str, roles: list[RoleHandle]) -> Guest:
        user = User(id=_FIRST_ID + number, name=name)
        self._backend.users[user.id] = user
        return self._guild.add_member(UserHandle(self._env, user), roles=roles)

    def has_a_guest(self, channel_id: int) -> bool:
        return any(self._last_in.get(guest.id) == channel_id for guest in self._guests.values())

    @property
    def guests(self) -> dict[str, Guest]:
        return {guest.name: guest for guest in self._guests.values()}

    def catch_up(self) -> bool:
        """Bring the clock to the present. True if anything has happened since the last call."""
        self._backend.advance_clock(max(0, time.time() - self._env.now().timestamp()))
        deadline = asyncio.get_running_loop().time() + self._env.settle_timeout
        _run_due_virtual_callbacks(self._env._settlement_state(), deadline)
        happened = bool(self._backend.transcript)
        self._backend.transcript.clear()
        self._backend.http_requests.clear()
        return happened

    def seen_by(self, guest: Guest) -> Json:
        """Ids are strings, since JavaScript would round them."""
        return {
            "names": {str(user.id): user.name for user in self._backend.users.values()},
            "roles": {str(self._players.id): self._players.name},
            "channels": [
                {"id": str(channel.id), "name": channel.name, "messages": self._messages(channel.id, guest)}
                for channel in self._backend.channels.values()
            ],
        }

    def messages_for(self, member: Guest) -> list[Message]:
        """Channel by channel, oldest first."""
        return [message for id_ in self._backend.channels for message in self._visible(id_, member)]

    def _visible(self, channel_id: int, guest: Guest) -> list[Message]:
        stored = self._backend.messages.get(channel_id, {})
        shown = [stored[id_] for id_ in sorted(stored) if stored[id_].visible_to(guest.id)][-_MESSAGES_SHOWN:]
        self._shown |= {message.id: message for message in shown}
        return shown

    def _messages(self, channel_id: int, guest: Guest) -> list[Json]:
        return [
            dict(message_payload(self._backend, message))
            | {"content": _content(message)}
            | {"pings_you": pings(message, guest.id) or self._players.id in message.ping_role_ids}
            for message in self._visible(channel_id, guest)
        ]

    def file(self, path: str) -> bytes | None:
        """An attachment or an emoji. simcord keeps no emoji's picture, so it is drawn again."""
        suits = {emoji_name(suit): suit for suit in Suit}
        for emoji in self._backend.application_emojis.values():
            if path == f"emojis/{emoji.id}.png":
                return suit_emoji(suits[emoji.name])
        return self._backend.cdn.get(f"{CDN_BASE}/{path}")

    def commands(self, guest: Guest, channel_id: int) -> list[OfferedCommand]:
        return [
            OfferedCommand(" ".join(path), leaf["description"], leaf.get("options") or [], root)
            for root in self._backend.visible_commands(user_id=guest.id, channel_id=channel_id)
            for path, leaf in interactions.command_leaves(root)
        ]

    def chat(self, guest: Guest, channel_id: int, text: str) -> None:
        self._backend.create_message(channel_id, guest.id, text)

    def tap(self, guest: Guest, message_id: int, custom_id: str, choice: str | None) -> None:
        """A button, or a menu's `choice`. An empty one clears the menu."""
        message = self._shown.get(message_id)
        if not message or not message.visible_to(guest.id):
            raise BadInput("That message is no longer there.")
        data: Json = {"custom_id": custom_id, "component_type": ComponentType.button.value}
        if choice is not None:
            menus = {each.get("custom_id"): each["type"] for each in flatten(message.components)}
            kind = menus.get(custom_id, ComponentType.select.value)
            data |= {"component_type": kind, "values": [choice] if choice else []}
        self._interact(InteractionType.component, guest, message.channel_id, data, message)

    def run(self, guest: Guest, channel_id: int, command: OfferedCommand, values: dict[str, Any]) -> None:
        options, resolved = interactions.build_options(
            guest, command.name, {"options": command.options}, values, channel_id=channel_id
        )
        data = _invocation(command, options) | {"resolved": resolved}
        record = self._interact(InteractionType.application_command, guest, channel_id, data)
        record.command_name = command.name

    async def autocomplete(self, guest: Guest, channel_id: int, typed: Typed, option: Json) -> list[Json]:
        name = option["name"]
        focused = {"name": name, "type": option["type"], "value": typed.texts[name], "focused": True}
        data = _invocation(typed.command, [focused])
        record = self._interact(InteractionType.autocomplete, guest, channel_id, data)
        give_up = time.perf_counter() + _SECONDS_TO_ANSWER
        while not record.responded and time.perf_counter() < give_up:  # noqa: ASYNC110 (there is no event)
            await asyncio.sleep(0.005)
        return record.autocomplete_choices or []

    def _interact(
        self, kind: InteractionType, guest: Guest, channel_id: int, data: Json, on: Message | None = None
    ) -> Interaction:
        self._last_in[guest.id] = channel_id
        origin = {"guild_id": self._guild.id, "channel_id": channel_id, "user_id": guest.id}
        record, payload = interactions.base_payload(self._backend, type=kind.value, data=data, **origin)
        if on:
            record.source_message_id = on.id
            payload["message"] = dict(message_payload(self._backend, on))
        self._backend.emit("INTERACTION_CREATE", payload)
        return record


def pings(message: Message, user_id: int) -> bool:
    """simcord forgets a ping when its message is edited, as a roll call is at each answer."""
    is_still_named = bool(message.edited_timestamp) and f"<@{user_id}>" in message.content
    return user_id in message.ping_user_ids or is_still_named


def _content(message: Message) -> str:
    """Discord's note of a new thread holds only its name, and the app makes a link of that."""
    if message.type == MessageType.thread_created.value and message.system_metadata:
        return f"-# Started a thread: <#{message.system_metadata.channel_id}>"
    return message.content


def _name(number: int) -> str:
    """With no digit, which would run into a score."""
    rest, first = divmod(number - 1, len(_NAMES))
    return f"{_NAMES[first]} {_name(rest + 1)}" if rest else _NAMES[first]


def _invocation(command: OfferedCommand, options: list[Json]) -> Json:
    nested = interactions.nest_options(command.root, command.name.split()[1:], options)
    return {"id": command.root["id"], "name": command.root["name"], "type": 1, "options": nested}
