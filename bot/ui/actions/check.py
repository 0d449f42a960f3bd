"""`/bigtwo-admin check`: each kind of call that a game needs, made as a game makes it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from bot.locales import _
from bot.render.pictures.felt import felt, jpeg
from bot.ui.context import Context
from bot.ui.handlers import command
from bot.ui.screens import check as screens
from bot.ui.screens.check import Trial, trial_screen
from bot.ui.screens.parts import PICTURE_FILE, Screen
from bot.ui.transport.calls import Content
from bot.ui.transport.faults import CallFailed, Fault
from bot.ui.transport.reply import PrivateMessage

log = logging.getLogger(__name__)

Response = TypeVar("Response")


@command("check", _("Check that the bot works in this channel"), for_admins=True)
async def check_channel(context: Context) -> None:
    await _Check(context).run()


class _Check:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._channel = context.messages.channel(context.channel_id)
        self._fixes: dict[Trial, str | None] = {}
        self._deletions: list[Callable[[], Awaitable[None]]] = []

    async def run(self) -> None:
        try:
            if answer := await self._answer():
                await self._try_in_private(answer)
            await self._try_in_public()
        finally:
            await self._clean_up()
        await self._report(answer, screens.results_screen(self._fixes, self._context.core.load.shed))

    async def _answer(self) -> PrivateMessage | None:
        reply = self._context.reply
        with suppress(CallFailed):
            return await self._try(Trial.ANSWER, reply.private(trial_screen()))
        with suppress(CallFailed):  # The other private calls need some answer to build on.
            return await reply.acknowledge()
        return None

    async def _try_in_private(self, answer: PrivateMessage) -> None:
        with suppress(CallFailed):
            await self._try(Trial.EDIT, answer.edit(trial_screen()))
        follow_up = None
        with suppress(CallFailed):
            follow_up = await self._try(Trial.FOLLOW_UP, answer.post_another(trial_screen()))
            # Not by its own `delete`, which keeps quiet about a refusal.
            self._deletions.append(partial(follow_up.token.delete, follow_up.id))
        if ids := self._context.messages.services.emojis.ids:
            with suppress(CallFailed):
                await self._try(Trial.EMOJIS, (follow_up or answer).edit(screens.emoji_screen(ids)))
        else:
            self._fixes[Trial.EMOJIS] = screens.no_emojis()

    async def _try_in_public(self) -> None:
        channel, context = self._channel, self._context
        message_id = await self._post(Trial.POST, partial(channel.send, Content(trial_screen())))
        if not context.interaction.app_permissions.attach_files:  # A game wouldn't try either.
            self._fixes[Trial.PICTURE] = screens.may_not_attach()
        elif message_id:
            files = {PICTURE_FILE: await asyncio.to_thread(lambda: jpeg(felt(with_middle=True)))}
            with suppress(CallFailed):
                await self._try(
                    Trial.PICTURE, channel.edit(message_id, Content(screens.picture_screen(), files))
                )
        await self._post(Trial.PING, partial(channel.send_notice, screens.trial_ping(context.person.id)))

    async def _post(self, trial: Trial, send: Callable[[str], Awaitable[int]]) -> int | None:
        nonce = f"{self._context.interaction.id:x}c{trial.value}"
        message_id = None
        try:
            message_id = await self._try(trial, send(nonce))
        except CallFailed as failed:
            if failed.fault is Fault.TRANSIENT:  # It may have landed. If so, the same nonce gets its id.
                with suppress(CallFailed):
                    message_id = await send(nonce)
        if message_id:
            self._deletions.append(partial(self._channel.delete, message_id))
        return message_id

    async def _clean_up(self) -> None:
        for delete in self._deletions:
            with suppress(CallFailed):
                await self._try(Trial.DELETION, _with_second_try(delete))

    async def _report(self, answer: PrivateMessage | None, page: Screen) -> None:
        """By whichever call works. It is public only if no private one does."""
        with suppress(CallFailed):
            if answer:
                return await answer.edit(page)
        try:
            await (answer.post_another(page) if answer else self._context.reply.private(page))
        except CallFailed:
            await self._context.post(page)
        if answer:
            await answer.delete()
        return None

    async def _try(self, trial: Trial, call: Awaitable[Response]) -> Response:
        """Notes how it went. A later success doesn't undo a failure."""
        try:
            response = await call
        except CallFailed as failed:
            log.warning("The check of channel %d failed at %s: %s", self._channel.id, trial.name, failed)
            self._fixes[trial] = screens.fix_for(trial, failed, self._context.interaction)
            raise
        self._fixes.setdefault(trial, None)
        return response


async def _with_second_try(delete: Callable[[], Awaitable[None]]) -> None:
    with suppress(CallFailed):
        return await delete()
    try:
        await delete()
    except CallFailed as failed:
        if not failed.message_is_deleted:
            raise
    return None
