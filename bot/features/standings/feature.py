"""What this feature hands to the core."""

from collections.abc import Mapping, Sequence

from bot.features.standings.leaderboard import PublicBoards, board_settings, show_leaderboard
from bot.features.standings.remarks import remark_text
from bot.features.standings.rulings import bar, strike
from bot.features.standings.season_service import Seasons
from bot.features.standings.seasons import show_season
from bot.features.standings.service import Recounts
from bot.features.standings.stats import show_stats
from bot.features.standings.store import StandingsStore
from bot.locales import _
from bot.tables.core import Service
from bot.tables.options import Setting
from bot.tables.table import Table
from bot.ui.feature import Feature
from bot.ui.messages.messages import Messages
from bot.ui.screens.parts import SettingWords


class Standings(Feature):
    commands = (show_leaderboard, show_stats, show_season, strike, bar)
    store = StandingsStore()

    def services(self, messages: Messages) -> Sequence[Service]:
        return [Recounts(messages.core), PublicBoards(messages.core), Seasons(messages)]

    def result_note(self, table: Table) -> str:
        return remark_text(table)

    def help_text(self, *, for_admins: bool) -> str:
        if for_admins:
            return _("`/bigtwo-admin season`\n`/bigtwo-admin strike`\n`/bigtwo-admin bar`")
        return _("`/bigtwo leaderboard`\n`/bigtwo stats`")

    def server_settings(self) -> Mapping[Setting, SettingWords]:
        return board_settings()


FEATURE = Standings()
