"""Taking data out, and having it removed."""

from bot.locales import _
from bot.storage.export import CSV_FILE, JSON_FILE
from bot.ui.controls import Action, Control
from bot.ui.screens.parts import Part, Screen, button, confirmation, download, row, screen


def export_screen(first: int, last: int) -> Screen:
    text = _("Deals {first} to {last}. The CSV opens in a spreadsheet, and the JSON has every move too.")
    parts: list[Part] = [text.format(first=first, last=last), download(CSV_FILE), download(JSON_FILE)]
    if first > 1:
        parts.append(row(button(_("Older deals"), Control(Action.EXPORT, last_deal=first - 1))))
    return screen(*parts)


def forget_question(*, barred: bool = False) -> Screen:
    text = _(
        "## Forget you?\n"
        "This removes your id, name and settings from this bot, in every server. "
        "You leave every leaderboard, and past deals show you as Someone. It can't be undone.\n"
        "-# Messages already posted in Discord stay, and the host's backups hold you until they are deleted."
    )
    if barred:
        text += "\n-# " + _("Your bar stays, as a marker that holds neither your id nor your name.")
    return confirmation(text, _("Forget me"), Control(Action.FORGET))
