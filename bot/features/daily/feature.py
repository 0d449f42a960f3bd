"""What this feature hands to the core."""

from collections.abc import Mapping, Sequence
from enum import Enum

from bot.features.daily.actions import DailyReason, show_daily
from bot.features.daily.messages import DailyMessages
from bot.features.daily.progress import daily_progress
from bot.features.daily.screens import DailyScreens
from bot.features.daily.service import ChoosingReason, Dailies
from bot.features.daily.settings import set_up
from bot.features.daily.store import DailyStore
from bot.locales import _
from bot.tables.core import Core, Service
from bot.ui.additions import AloneSection
from bot.ui.feature import Feature
from bot.ui.messages.messages import Messages


class DailyDeal(Feature):
    commands = (show_daily, set_up)
    modes = (DailyScreens(),)
    store = DailyStore()

    def services(self, messages: Messages) -> Sequence[Service]:
        daily_messages = DailyMessages(messages)
        return [daily_messages, Dailies(messages.core, daily_messages)]

    async def progress(self, core: Core, guild_id: int, user_id: int) -> AloneSection:
        return await daily_progress(core, guild_id, user_id)

    def help_text(self, *, for_admins: bool) -> str:
        return (
            _("`/bigtwo-admin daily`") if for_admins else _("`/bigtwo daily` gives everyone the same cards.")
        )

    def refusal_texts(self) -> Mapping[Enum, str]:
        return {
            DailyReason.DAY_OVER: _("That daily deal has just ended. `/bigtwo daily` shows what is next."),
            ChoosingReason.FAILED: _("Today's deal couldn't be chosen. Try again in a minute."),
        }


FEATURE = DailyDeal()
