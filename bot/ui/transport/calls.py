"""The calls that play keeps making: screens, an interaction's token, and avatars.

They go through discord.py's transports, for its retries and rate limits, but past its views and messages:
building those for every tap, and parsing them back from every response, was most of the bot's work.
Every other call uses discord.py's public interface.
"""

import json
import logging
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from hashlib import blake2b
from io import BytesIO
from typing import Any, NamedTuple

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.ui.screens.parts import Notice, Screen, row
from bot.ui.transport.faults import CALL_SECONDS, CallFailed, Fault, attempt

log = logging.getLogger(__name__)

Payload = dict[str, Any]
Files = Mapping[str, bytes]
Colour = Callable[[Screen], Screen]  # Applied to every screen on its way out.
OnPosted = Callable[[int, bool], None]  # Told each new message's id, and whether it is private.

NO_FILES: Files = {}
_EPHEMERAL = 1 << 6
_COMPONENTS_V2 = 1 << 15
_MISSED_A_ROLE = 1 << 8
_NONCE_BYTES = 12  # Discord takes 25 characters.
_MOST_DELETED_COPIES = 20
_FIRST_ANSWER_SECONDS = 1.7  # It leaves time for a second try within Discord's 3.
_LIBRARYS_FIRST_RETRY_SECONDS = 1  # discord.py tries again by itself after a 5xx, and doesn't say so.
_SLOWEST_UPLOAD = 100_000  # Bytes a second.
_ANY_FILE = "application/octet-stream"  # As discord.py sends them: Discord goes by the name.
_ANSWERED_ELSEWHERE = "Something else answered first. Another copy of the bot may be running with this token"


class Content(NamedTuple):
    screen: Screen
    files: Files = NO_FILES


class Answer(IntEnum):
    MESSAGE = 4
    MESSAGE_TO_FOLLOW = 5
    NO_CHANGE_YET = 6
    UPDATE = 7


def _message(screen: Screen, *, private: bool = False) -> Payload:
    return {
        "components": screen,
        "flags": _COMPONENTS_V2 | (_EPHEMERAL if private else 0),
        "allowed_mentions": {"parse": []},
    }


def _with_files(payload: Payload, files: Files) -> tuple[list[Payload], list[discord.File]]:
    listed = [{"id": number, "filename": name} for number, name in enumerate(files)]
    form = [{"name": "payload_json", "value": json.dumps(payload | {"attachments": listed})}]
    parts: list[Payload] = [
        {"name": f"files[{number}]", "value": data, "filename": name, "content_type": _ANY_FILE}
        for number, (name, data) in enumerate(files.items())
    ]
    return [*form, *parts], [discord.File(BytesIO(data), name) for name, data in files.items()]


def _time_limit(files: Files) -> float:
    return CALL_SECONDS + sum(map(len, files.values())) / _SLOWEST_UPLOAD


async def fetch_avatar(client: discord.Client, url: str) -> bytes:
    return await attempt(client.http.get_from_cdn(url))


async def open_direct_channel(client: discord.Client, user_id: int) -> int:
    """discord.py would send the id as a number, and Discord's description asks for text."""
    request = client.http.request(Route("POST", "/users/@me/channels"), json={"recipient_id": str(user_id)})
    return int((await attempt(request))["id"])


@dataclass(frozen=True, slots=True)
class Token:
    """An interaction's token, and what it lets the bot do."""

    interaction_id: int
    application_id: int
    secret: str
    session: aiohttp.ClientSession
    proxy: str | None
    colour: Colour
    on_posted: OnPosted

    @classmethod
    def of(cls, interaction: discord.Interaction, colour: Colour, on_posted: OnPosted) -> "Token":
        way = (interaction._session, interaction.client.http.proxy)
        return cls(interaction.id, interaction.application_id, interaction.token, *way, colour, on_posted)

    async def answer(self, kind: Answer, screen: Screen | None = None) -> None:
        await self._callback({"type": kind.value, "data": _message(self.colour(screen)) if screen else {}})

    async def answer_with_message(self, screen: Screen | None, *, private: bool = True) -> int:
        """With no screen, it is a private "thinking…", to be edited later."""
        payload = {"type": Answer.MESSAGE_TO_FOLLOW.value, "data": {"flags": _EPHEMERAL}}
        if screen:
            payload = {"type": Answer.MESSAGE.value, "data": _message(self.colour(screen), private=private)}
        response = await self._callback(payload, {"with_response": "1"})
        if response is None:
            return self._posted(await self._find_first_answer(), private)
        return self._posted(int(response["interaction"]["response_message_id"]), private)

    async def follow_up(self, screen: Screen, *, private: bool = True) -> int:
        response = await self._webhook("POST", "", _message(self.colour(screen), private=private))
        return self._posted(int(response["id"]), private)

    async def edit(self, message_id: int | None, screen: Screen, files: Files = NO_FILES) -> None:
        """None stands for the first answer, or the message that was tapped."""
        payload = _message(self.colour(screen))
        await self._webhook("PATCH", f"/messages/{message_id or '@original'}", payload, files)

    async def delete(self, message_id: int | None) -> None:
        await self._webhook("DELETE", f"/messages/{message_id or '@original'}", None)

    async def _find_first_answer(self) -> int:
        find = partial(self._webhook, "GET", "/messages/@original", None)
        try:
            return int((await find())["id"])
        except CallFailed:  # Without its id, the message would be posted a second time.
            return int((await find())["id"])

    def _posted(self, message_id: int, private: bool) -> int:
        self.on_posted(message_id, private)
        return message_id

    async def _callback(self, payload: Payload, query: Payload | None = None) -> Any:
        """Discord takes one answer, so a second try is safe. None if an earlier try had landed."""
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        route = Route("POST", path, webhook_id=self.interaction_id, webhook_token=self.secret)
        request = partial(async_context.get().request, route, self.session, proxy=self.proxy)
        call = partial(request, payload=payload, params=query)
        started = time.monotonic()
        try:
            return await attempt(call(), _FIRST_ANSWER_SECONDS)
        except CallFailed as failed:
            if failed.already_answered and time.monotonic() - started >= _LIBRARYS_FIRST_RETRY_SECONDS:
                return None
            if failed.already_answered:
                log.warning(_ANSWERED_ELSEWHERE)
            if failed.fault is not Fault.TRANSIENT:
                raise
        try:
            return await attempt(call())
        except CallFailed as failed:
            if failed.already_answered:
                return None
            raise

    async def _webhook(self, method: str, rest: str, payload: Payload | None, files: Files = NO_FILES) -> Any:
        path = "/webhooks/{webhook_id}/{webhook_token}" + rest
        route = Route(method, path, webhook_id=self.application_id, webhook_token=self.secret)
        request = partial(async_context.get().request, route, self.session, proxy=self.proxy)
        if not (payload and files):
            return await attempt(request(payload=payload))
        form, uploads = _with_files(payload, files)
        return await attempt(request(multipart=form, files=uploads), _time_limit(files))

    def __repr__(self) -> str:
        return f"<Token of interaction {self.interaction_id}>"


@dataclass(frozen=True, slots=True)
class Channel:
    client: discord.Client
    id: int
    colour: Colour

    async def send(self, content: Content, nonce: str) -> int:
        return int((await self._post(_message(self.colour(content.screen)), content.files, nonce))["id"])

    async def send_notice(
        self, notice: Notice, nonce: str, on_role_missed: Callable[[], object] = lambda: None
    ) -> int:
        """As plain content, since a phone's notification shows no text that is in components."""
        pinged = {"users": list(map(str, notice.pings))}
        payload = {
            "content": notice.text,
            "components": [row(*notice.buttons)] if notice.buttons else [],
            "allowed_mentions": {"parse": []} | ({"roles": [str(notice.role)]} if notice.role else pinged),
        }
        posted = await self._post(payload, NO_FILES, nonce)
        if posted.get("flags", 0) & _MISSED_A_ROLE:
            on_role_missed()
        return int(posted["id"])

    async def _post(self, payload: Payload, files: Files, nonce: str, deleted: int = 0) -> Any:
        """For a few minutes Discord won't post the same nonce twice, even once its message is deleted."""
        digest = blake2b(f"{deleted}:{nonce}".encode(), digest_size=_NONCE_BYTES).hexdigest()
        route = Route("POST", "/channels/{channel_id}/messages", channel_id=self.id)
        try:
            return await self._request(route, payload | {"nonce": digest, "enforce_nonce": True}, files)
        except CallFailed as failed:
            if not failed.message_is_deleted or deleted == _MOST_DELETED_COPIES:
                raise
        return await self._post(payload, files, nonce, deleted + 1)

    async def edit(self, message_id: int, content: Content) -> int:
        await self._edit(message_id, _message(self.colour(content.screen)), content.files)
        return message_id

    async def edit_notice(self, message_id: int, text: str) -> None:
        await self._edit(message_id, {"content": text, "allowed_mentions": {"parse": []}}, NO_FILES)

    async def _edit(self, message_id: int, payload: Payload, files: Files) -> None:
        path = "/channels/{channel_id}/messages/{message_id}"
        await self._request(Route("PATCH", path, channel_id=self.id, message_id=message_id), payload, files)

    async def delete(self, message_id: int) -> None:
        """One that has gone already is no fault."""
        message = self.client.get_partial_messageable(self.id).get_partial_message(message_id)
        try:
            await attempt(message.delete())
        except CallFailed as failed:
            if failed.fault is not Fault.MESSAGE_LOST:
                raise

    async def _request(self, route: Route, payload: Payload, files: Files) -> Any:
        # An edit keeps only the attachments that it lists, so the last picture goes.
        if not files:
            return await attempt(self.client.http.request(route, json=payload | {"attachments": []}))
        form, uploads = _with_files(payload, files)
        return await attempt(self.client.http.request(route, form=form, files=uploads), _time_limit(files))
