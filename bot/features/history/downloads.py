"""Downloading one deal, and `/bigtwo-admin export`."""

from functools import partial

from bot.features.history import export
from bot.features.history.export import CSV_FILE, JSON_FILE
from bot.locales import _
from bot.storage.archive import deals_finished
from bot.ui.actions.slow_answers import answer_later, deliver
from bot.ui.context import Context
from bot.ui.games.registry import screens_of
from bot.ui.handlers import Button, command
from bot.ui.pages.details import deal_on_record
from bot.ui.screens.parts import Part, Screen, button, download, row, screen
from bot.ui.transport.calls import Content, Files

DEALS_AN_EXPORT = 1000  # Well within the 10 MB that any server allows.


class Download(Button):
    table_id: int

    async def tapped(self, context: Context) -> None:
        finished = await deal_on_record(context, self.table_id)
        files = {f"deal-{finished.number}.json": export.record_of(finished)}
        files |= screens_of(finished).records.files(finished)
        message = await context.reply.private(screen(_("Deal {number}").format(number=finished.number)))
        await deliver(message, Content(screen(*map(download, files)), files))


@command("export", _("Download the finished deals as CSV and JSON"), for_admins=True)
async def export_deals(context: Context) -> None:
    if newest := await context.database.snapshot(partial(deals_finished, guild_id=context.guild_id)):
        await Export(newest).tapped(context)
    else:
        await context.tell(_("No deal has been finished here yet. `/bigtwo start` opens a table."))


class Export(Button):
    for_admins = True
    last: int

    async def tapped(self, context: Context) -> None:
        first = max(1, self.last - DEALS_AN_EXPORT + 1)
        job = partial(export.files_of, context.database.path, context.guild_id, first, self.last)

        async def show(files: Files) -> Content:
            return Content(export_screen(first, self.last), files)

        await answer_later(context, context.core.jobs, job, show)


def export_screen(first: int, last: int) -> Screen:
    text = _("Deals {first} to {last}. The CSV opens in a spreadsheet, and the JSON has every move too.")
    parts: list[Part] = [text.format(first=first, last=last), download(CSV_FILE), download(JSON_FILE)]
    if first > 1:
        parts.append(row(button(_("Older deals"), Export(first - 1))))
    return screen(*parts)
