"""Downloading deals, and being forgotten."""

from functools import partial

from bot.locales import _
from bot.storage import export
from bot.storage.archive import deals_finished
from bot.ui.actions.context import ActionContext
from bot.ui.actions.pages import deal_asked_for
from bot.ui.actions.slow_answers import answer_later, deliver
from bot.ui.games import screens_of
from bot.ui.games.scores import scores_of
from bot.ui.screens.data import export_screen, forget_question
from bot.ui.screens.parts import download, screen
from bot.ui.transport.calls import Content

DEALS_AN_EXPORT = 1000  # Well within the 10 MB that any server allows.


async def download_record(context: ActionContext) -> None:
    finished = await deal_asked_for(context)
    files = {f"deal-{finished.number}.json": export.record_of(finished, scores_of)}
    files |= screens_of(finished).records.files(finished)
    message = await context.reply.private(screen(_("Deal {number}").format(number=finished.number)))
    await deliver(message, Content(screen(*map(download, files)), files))


async def export_deals(context: ActionContext) -> None:
    """The newest; or, from the button under an export, those before it."""
    context.require_admin()
    database = context.services.database
    last = context.control.last_deal or await database.snapshot(
        partial(deals_finished, guild_id=context.guild_id)
    )
    if last < 1:
        return await context.tell(_("No deal has been finished here yet. `/bigtwo start` opens a table."))
    first = max(1, last - DEALS_AN_EXPORT + 1)
    return await answer_later(
        context,
        context.services.file_jobs,
        partial(export.files_of, database.path, context.guild_id, first, last, scores_of),
        partial(Content, export_screen(first, last)),
    )


async def ask_to_forget(context: ActionContext) -> None:
    context.services.privacy.require_unseated(context.person.id)
    barred = context.services.bars.is_barred(context.guild_id, context.person.id)
    await context.reply.private(forget_question(barred=barred))


async def forget(context: ActionContext) -> None:
    await context.services.privacy.forget(context.person.id)
    await context.reply.update(screen(_("You are forgotten. If you play again, you start afresh.")))
