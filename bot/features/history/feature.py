"""What this feature hands to the core."""

from bot.features.history.downloads import export_deals
from bot.features.history.listing import show_history
from bot.locales import _
from bot.ui.feature import Feature


class History(Feature):
    commands = (show_history, export_deals)

    def help_text(self, *, for_admins: bool) -> str:
        return _("`/bigtwo-admin export`") if for_admins else _("`/bigtwo history`")


FEATURE = History()
