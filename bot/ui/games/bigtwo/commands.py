"""`/bigtwo start`."""

from discord import app_commands

from bot.locales import _
from bot.render.bigtwo.switches import preset_name
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.options import SIZE
from bot.ui.actions import opening
from bot.ui.context import Context
from bot.ui.handlers import command
from engine.bigtwo.rules import PRESETS


@command("start", _("Open a table in this channel"))
@app_commands.describe(
    rules=_("A preset for this table, in place of the server's rules"),
    seats=_("How many play, computers included"),
    thread=_("Open it in a thread of its own, away from the chat"),
)
@app_commands.choices(rules=[app_commands.Choice(name=preset_name(name), value=name) for name in PRESETS])
async def start(
    context: Context,
    rules: str | None = None,
    seats: app_commands.Range[int, 2, 4] | None = None,
    thread: bool = False,
) -> None:
    new = opening.new_lobby(context, BIG_TWO, BIG_TWO.presets[rules] if rules else None)
    if seats:
        new = new.with_option(SIZE, seats)
    await (opening.start_in_thread(context, new) if thread else opening.start(context, new))
