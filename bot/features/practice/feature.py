"""What this feature hands to the core."""

from collections.abc import Mapping
from enum import Enum

from bot.features.practice.actions import practise
from bot.features.practice.mode import PracticeReason
from bot.features.practice.screens import PracticeScreens
from bot.locales import _
from bot.ui.feature import Feature


class Practice(Feature):
    commands = (practise,)
    modes = (PracticeScreens(),)

    def help_text(self, *, for_admins: bool) -> str:
        return "" if for_admins else _("`/bigtwo practice` plays the computers in private.")

    def refusal_texts(self) -> Mapping[Enum, str]:
        return {PracticeReason.NOTHING_TO_UNDO: _("You have made no choice to undo")}


FEATURE = Practice()
