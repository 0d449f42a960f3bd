"""What someone sees while they wait for a slow job: their place in the queue, and then that it is in hand."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress

from bot.locales import _, ngettext
from bot.ui.context import Context
from bot.ui.screens.parts import Component, Screen, screen
from bot.ui.transport.faults import CallFailed
from bot.ui.transport.reply import PrivateMessage

_SECONDS_BETWEEN_LOOKS = 1


class WaitingNote:
    def __init__(
        self, context: Context, jobs_ahead: Callable[[], int], above: Sequence[Component] = ()
    ) -> None:
        self._context = context
        self._jobs_ahead = jobs_ahead
        self._above = above
        self._message: PrivateMessage | None = None
        self._shown = 0
        self._sending = asyncio.Lock()

    async def post(self) -> PrivateMessage:
        self._message = await self._context.reply.private(self._screen())
        return self._message

    @asynccontextmanager
    async def kept_current(self) -> AsyncIterator[None]:
        """It is posted, if it hasn't been, only once the wait is long enough to notice."""
        showing = self._context.core.background.start(self._keep_showing())
        try:
            yield
        finally:
            async with self._sending:  # Or a call that is on its way could land on what follows.
                showing.cancel()

    async def take_away(self) -> None:
        if self._message:
            with suppress(CallFailed):
                await self._message.delete()

    async def _keep_showing(self) -> None:
        with suppress(CallFailed):
            while True:
                await self._context.core.clock.sleep(_SECONDS_BETWEEN_LOOKS)
                async with self._sending:
                    if self._message is None:
                        await self._context.reply.acknowledge()  # A page that was tapped stays the answer.
                        await self.post()
                    elif self._shown != self._jobs_ahead():
                        await self._message.edit(self._screen())

    def _screen(self) -> Screen:
        self._shown, text = self._jobs_ahead(), _("Working on it. This takes a few seconds.")
        if self._shown:
            text = ngettext(
                "{count} request is ahead of yours.", "{count} requests are ahead of yours.", self._shown
            )
        return screen(*self._above, f"⏳ {text}")
