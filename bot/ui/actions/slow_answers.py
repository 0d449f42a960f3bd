"""Answers that need a workshop: something is shown at once, and replaced when the job is done."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import discord

from bot.locales import _
from bot.ui.faults import DISCORD_FAILURES, Fault, describe, fault_of, may_be_about_an_upload
from bot.ui.reply import Link
from bot.ui.screens.parts import Screen, screen
from bot.ui.visit import Visit
from bot.ui.wire import Content
from bot.workshop import Busy, Workshop

log = logging.getLogger(__name__)

Outcome = TypeVar("Outcome")


async def answer_later(
    visit: Visit, workshop: Workshop, job: Callable[[], Outcome], show: Callable[[Outcome], Content]
) -> None:
    """For when the job's outcome is the whole answer."""
    try:
        place = workshop.take_place(visit.person.id)
    except Busy as busy:
        mine = _("I'm still working on your last request.")
        return await visit.tell(
            mine if busy.with_theirs else _("Too many are waiting. Try again in a minute.")
        )
    with place:
        link = await visit.reply.private(screen("⏳ " + _("Working on it. This takes a few seconds.")))
        place = place.pop_all()

    async def finish() -> None:
        with place:
            content = await _outcome(workshop, job, show)
        await deliver(link, content or Content(screen(_("Something went wrong on my side. Try again"))))

    visit.services.background.start(finish())
    return None


async def answer_then_improve(
    visit: Visit, answer: Screen, job: Callable[[], Outcome], show: Callable[[Outcome], Content]
) -> None:
    """For when `answer` will do by itself, should the job not be done."""
    link, workshop = await visit.reply.private(answer), visit.services.paperwork

    async def finish() -> None:
        with suppress(Busy), workshop.take_place(visit.person.id):
            if content := await _outcome(workshop, job, show):
                await deliver(link, content, without_files=answer)

    if visit.interaction.app_permissions.attach_files:
        visit.services.background.start(finish())


async def deliver(link: Link, content: Content, without_files: Screen | None = None) -> None:
    try:
        await link.edit(content.screen, content.files)
    except DISCORD_FAILURES as error:
        log.warning("Discord did not take an answer: %s", describe(error))
        if fault_of(error) in (Fault.TOKEN_GONE, Fault.MESSAGE_GONE):
            return
        trouble = _("Something went wrong on my side. Try again")
        if isinstance(error, discord.HTTPException) and may_be_about_an_upload(error):
            trouble = _("Discord refused the file. Ask an admin to give me **Attach Files** here.")
        with suppress(*DISCORD_FAILURES):
            await link.edit(without_files or screen(trouble))


async def _outcome(
    workshop: Workshop, job: Callable[[], Outcome], show: Callable[[Outcome], Content]
) -> Content | None:
    try:
        return show(await workshop.do(job))
    except Exception:
        log.exception("A slow job failed")
        return None
