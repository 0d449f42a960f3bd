"""The question that comes before what can't be undone, away from any table."""

from bot.locales import _
from bot.ui.context import Context
from bot.ui.controls import Control
from bot.ui.handlers import Button
from bot.ui.screens.parts import GREY, Part, Screen, box, button, row, screen


class Cancel(Button):
    async def tapped(self, context: Context) -> None:
        await context.reply.update(screen(_("Nothing was changed.")))


def confirmation(question: str, label: str, control: Control, *below: Part) -> Screen:
    buttons = row(button(label, control, "red"), button(_("Cancel"), Cancel()))
    return screen(box(question, buttons, colour=GREY), *below)
