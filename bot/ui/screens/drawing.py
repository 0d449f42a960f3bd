"""Hands the screens to the messages."""

from collections.abc import Sequence

from bot.ui.feature import Feature
from bot.ui.screens.contracts import Drawing
from bot.ui.screens.fallback import bare_panel_screen, bare_table_screen
from bot.ui.screens.notices import announcements
from bot.ui.screens.ordinary import OrdinaryScreens
from bot.ui.screens.panel import panel_screen
from bot.ui.screens.ping_notices import direct_notice, ping_notice
from bot.ui.screens.public import table_screen


def drawing_for(features: Sequence[Feature]) -> Drawing:
    added = [screens for feature in features for screens in feature.modes]
    modes = {screens.mode: screens for screens in [OrdinaryScreens(), *added]}
    return Drawing(
        modes=modes,
        additions=features,
        panel=lambda state: panel_screen(state, modes[state.mode]),
        table=lambda table, form, newest: table_screen(
            table, form, modes[table.mode], features, newest=newest
        ),
        announcements=lambda table: announcements(table) | modes[table.mode].announcements(table),
        ping=ping_notice,
        direct_ping=direct_notice,
        bare_panel=bare_panel_screen,
        bare_table=bare_table_screen,
    )
