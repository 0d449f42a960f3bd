"""Answers that need a slow job: something is shown at once, and replaced when the job is done."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from bot.locales import _
from bot.runtime.jobs import Busy, JobQueue
from bot.ui.actions.context import ActionContext
from bot.ui.screens.parts import Screen, screen
from bot.ui.transport.calls import Content
from bot.ui.transport.faults import CallFailed, Fault
from bot.ui.transport.reply import PrivateMessage

log = logging.getLogger(__name__)

Outcome = TypeVar("Outcome")


async def answer_later(
    context: ActionContext, queue: JobQueue, job: Callable[[], Outcome], show: Callable[[Outcome], Content]
) -> None:
    """For when the job's outcome is the whole answer."""
    try:
        place = queue.take_place(context.person.id)
    except Busy as busy:
        mine = _("I'm still working on your last request.")
        return await context.tell(
            mine if busy.with_theirs else _("Too many are waiting. Try again in a minute.")
        )
    with place:
        message = await context.reply.private(screen("⏳ " + _("Working on it. This takes a few seconds.")))
        place = place.pop_all()

    async def finish() -> None:
        with place:
            content = await _outcome(queue, job, show)
        await deliver(message, content or Content(screen(_("Something went wrong on my side. Try again"))))

    context.services.background.start(finish())
    return None


async def answer_then_improve(
    context: ActionContext, answer: Screen, job: Callable[[], Outcome], show: Callable[[Outcome], Content]
) -> None:
    """For when `answer` will do by itself, should the job not be done."""
    message, queue = await context.reply.private(answer), context.services.file_jobs

    async def finish() -> None:
        with suppress(Busy), queue.take_place(context.person.id):
            if content := await _outcome(queue, job, show):
                await deliver(message, content, without_files=answer)

    if context.interaction.app_permissions.attach_files:
        context.services.background.start(finish())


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
    queue: JobQueue, job: Callable[[], Outcome], show: Callable[[Outcome], Content]
) -> Content | None:
    try:
        return show(await queue.do(job))
    except Exception:
        log.exception("A slow job failed")
        return None
