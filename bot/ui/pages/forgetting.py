"""`/bigtwo forget-me`."""

from bot.locales import _
from bot.tables.privacy import Privacy
from bot.ui.context import Context
from bot.ui.handlers import Button, command
from bot.ui.pages.confirming import confirmation
from bot.ui.screens.parts import Screen, screen


@command("forget-me", _("Remove your id, name and settings from the bot"))
async def forget_me(context: Context) -> None:
    context.service(Privacy).require_unseated(context.person.id)
    barred = context.core.bars.is_barred(context.guild_id, context.person.id)
    await context.reply.private(forget_question(barred=barred))


class Forget(Button):
    async def tapped(self, context: Context) -> None:
        await context.service(Privacy).forget(context.person.id)
        for service in context.services.values():
            service.someone_forgotten()
        await context.reply.update(screen(_("You are forgotten. If you play again, you start afresh.")))


def forget_question(*, barred: bool = False) -> Screen:
    text = _(
        "## Forget you?\n"
        "This removes your id, name and settings from this bot, in every server. "
        "You leave every leaderboard, and past deals show you as Someone. It can't be undone.\n"
        "-# Messages already posted in Discord stay, and the host's backups hold you until they are deleted."
    )
    if barred:
        text += "\n-# " + _("Your bar stays, as a marker that holds neither your id nor your name.")
    return confirmation(text, _("Forget me"), Forget())
