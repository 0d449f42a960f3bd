"""Answers that need a slow job: something is shown at once, and replaced when the job is done."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from bot.locales import _
from bot.runtime.jobs import Busy, JobQueue, OnPlace
from bot.runtime.load import Shed
from bot.ui.actions.waiting_note import WaitingNote
from bot.ui.context import Context
from bot.ui.screens.illustrated import Illustrated
from bot.ui.screens.parts import PICTURE_FILE, Component, Screen, screen
from bot.ui.transport.calls import Content
from bot.ui.transport.faults import CallFailed, Fault
from bot.ui.transport.reply import PrivateMessage

log = logging.getLogger(__name__)

Outcome = TypeVar("Outcome")
Shown = TypeVar("Shown")


async def answer_later(
    context: Context,
    queue: JobQueue,
    job: Callable[[], Outcome],
    show: Callable[[Outcome], Awaitable[Content | Illustrated]],
    meanwhile: Sequence[Component] = (),
) -> None:
    """For an answer that needs the job's outcome."""
    try:
        place = queue.take_place(context.person.id)
    except Busy as busy:
        mine = _("I'm still working on your last request.")
        full = _("Too many are waiting. Try again in a minute.")
        return await context.tell(mine if busy.with_theirs else full)
    ahead = 0

    def place_is(jobs: int) -> None:
        nonlocal ahead
        ahead = jobs

    with place:
        note = WaitingNote(context, lambda: ahead, meanwhile)
        message = await note.post()
        place = place.pop_all()

    async def finish() -> None:
        with place:
            async with note.kept_current():
                content = await _outcome(queue, job, show, place_is)
        if isinstance(content, Illustrated):
            await deliver_illustrated(context, message, content)
        else:
            failure = Content(screen(_("Something went wrong on my side. Try again")))
            await deliver(message, content or failure)

    context.core.background.start(finish())
    return None


def improve_later(
    context: Context,
    message: PrivateMessage,
    job: Callable[[], Outcome],
    show: Callable[[Outcome], Awaitable[Content]],
    otherwise: Screen,
) -> None:
    """For an answer that will do without the job, should that not be done."""
    queue = context.core.jobs

    async def finish() -> None:
        content = None
        with suppress(Busy), queue.take_place(context.person.id):
            content = await _outcome(queue, job, show)
        await deliver(message, content or Content(otherwise), without_files=otherwise)

    context.core.background.start(finish())


def may_send_pictures(context: Context) -> bool:
    return context.interaction.app_permissions.attach_files and not context.core.load.sheds(Shed.PICTURES)


async def illustrate(context: Context, page: Illustrated) -> None:
    """Change the message that was tapped."""
    if page.scene.draw and may_send_pictures(context):
        await deliver_illustrated(context, await context.reply.acknowledge(), page)
    else:
        await context.reply.update(page.in_words())


async def deliver_illustrated(context: Context, message: PrivateMessage, page: Illustrated) -> None:
    content = Content(page.in_words())
    if page.scene.draw and may_send_pictures(context):
        try:
            content = Content(page.with_picture(), {PICTURE_FILE: await asyncio.to_thread(page.scene.draw)})
        except Exception:
            log.exception("A picture could not be drawn")
    await deliver(message, content, without_files=page.in_words())


async def deliver(message: PrivateMessage, content: Content, without_files: Screen | None = None) -> None:
    try:
        await message.edit(content.screen, content.files)
    except CallFailed as error:
        log.warning("Discord did not take an answer: %s", error)
        if error.fault is Fault.MESSAGE_LOST:
            return
        trouble = _("Something went wrong on my side. Try again")
        if error.may_be_about_an_upload:
            trouble = _("Discord refused the file. Ask an admin to give me **Attach Files** here.")
        with suppress(CallFailed):
            await message.edit(without_files or screen(trouble))


async def _outcome(
    queue: JobQueue,
    job: Callable[[], Outcome],
    show: Callable[[Outcome], Awaitable[Shown]],
    on_place: OnPlace | None = None,
) -> Shown | None:
    try:
        return await show(await queue.do(job, on_place))
    except Exception:
        log.exception("A slow job failed")
        return None
