"""The page of statistics for playing alone, to which each feature gives a section."""

from collections.abc import Sequence

from bot.locales import _
from bot.ui.additions import AloneSection
from bot.ui.context import Context
from bot.ui.controls import Control
from bot.ui.screens.parts import Screen, button, row, screen


async def progress_of(context: Context) -> list[AloneSection]:
    asked = (context.core, context.guild_id, context.person.id)
    return list(filter(None, [await each.progress(*asked) for each in context.drawing.additions]))


def progress_screen(sections: Sequence[AloneSection], to_tables: Control) -> Screen:
    lines = ["## " + _("Playing alone")]
    for section in sections:
        lines += [f"### {section.title}", *section.lines]
    buttons = [each for section in sections for each in section.buttons]
    return screen(
        "\n".join(lines), *([row(*buttons)] if buttons else []), row(button(_("At tables"), to_tables))
    )
