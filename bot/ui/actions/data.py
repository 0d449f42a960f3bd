"""Downloading deals, and being forgotten."""

from functools import partial

from bot.locales import _
from bot.storage import export
from bot.storage.archive import deals_finished
from bot.ui.actions.pages import deal_asked_for
from bot.ui.actions.slow_answers import answer_later, deliver
from bot.ui.screens.data import export_screen, forget_question
from bot.ui.screens.parts import download, screen
from bot.ui.visit import Visit
from bot.ui.wire import Content

DEALS_AN_EXPORT = 1000  # Well within the 10 MB that any server allows.


async def download_record(visit: Visit) -> None:
    finished = await deal_asked_for(visit)
    name = f"deal-{finished.number}.json"
    link = await visit.reply.private(screen(_("Deal {number}").format(number=finished.number)))
    await deliver(link, Content(screen(download(name)), {name: export.record_of(finished)}))


async def export_deals(visit: Visit) -> None:
    """The newest; or, from the button under an export, those before it."""
    visit.require_admin()
    database = visit.services.database
    last = visit.control.number or await database.look(partial(deals_finished, guild_id=visit.guild_id))
    if last < 1:
        return await visit.tell(_("No deal has been finished here yet. `/bigtwo start` opens a table."))
    first = max(1, last - DEALS_AN_EXPORT + 1)
    return await answer_later(
        visit,
        visit.services.paperwork,
        partial(export.files_of, database.path, visit.guild_id, first, last),
        partial(Content, export_screen(first, last)),
    )


async def ask_to_forget(visit: Visit) -> None:
    visit.services.privacy.require_unseated(visit.person.id)
    await visit.reply.private(forget_question())


async def forget(visit: Visit) -> None:
    await visit.services.privacy.forget(visit.person.id)
    await visit.reply.update(screen(_("You are forgotten. If you play again, you start afresh.")))
