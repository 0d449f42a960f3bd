"""The daily deal's section of a person's own statistics."""

from bot.features.daily.actions import Today
from bot.features.daily.board_store import days_and_wins, streak_of
from bot.features.daily.days import next_day
from bot.features.daily.deal_store import last_ended
from bot.features.daily.words import streak_text
from bot.locales import _
from bot.tables.core import Core
from bot.ui.additions import AloneSection
from bot.ui.screens.parts import button
from bot.ui.zones import zone_of


async def daily_progress(core: Core, guild_id: int, user_id: int) -> AloneSection:
    database, now = core.database, core.clock.now()
    today, _ends_at = next_day(
        now, zone_of(core.settings, guild_id), await last_ended(database, guild_id, now)
    )
    days, wins = await days_and_wins(database, guild_id, user_id)
    lines = [_("Won **{wins} of {deals}**").format(wins=wins, deals=days) if days else _("None yet")]
    if streak := await streak_of(database, guild_id, user_id, today):
        lines.append(streak_text(streak))
    return AloneSection(_("Daily deal"), lines, bool(days), [button(_("Daily"), Today())])
