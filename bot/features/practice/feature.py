"""What this feature hands to the core."""

from collections.abc import Mapping
from enum import Enum

from bot.features.practice.actions import Practise, practise
from bot.features.practice.mode import PracticeReason
from bot.features.practice.screens import PracticeScreens
from bot.features.practice.store import PracticeStore, record_of
from bot.locales import _
from bot.render.words import level_name
from bot.tables.core import Core
from bot.tables.options import LEVEL
from bot.ui.additions import AloneSection
from bot.ui.feature import Feature
from bot.ui.screens.parts import button, small


class Practice(Feature):
    commands = (practise,)
    modes = (PracticeScreens(),)
    store = PracticeStore()

    async def progress(self, core: Core, guild_id: int, user_id: int) -> AloneSection:
        record, line = (
            await record_of(core.database, guild_id, user_id),
            _("{level}: won **{wins} of {deals}**"),
        )
        lines = [
            line.format(level=level_name(level), deals=record[level][0], wins=record[level][1])
            for level in LEVEL.choices
            if level in record
        ]
        lines.append(small(_("Deals with no hint and no undo count")))
        return AloneSection(_("Practice"), lines, bool(record), [button(_("Practise"), Practise())])

    def help_text(self, *, for_admins: bool) -> str:
        return "" if for_admins else _("`/bigtwo practice` plays the computers in private.")

    def refusal_texts(self) -> Mapping[Enum, str]:
        return {PracticeReason.NOTHING_TO_UNDO: _("You have made no choice to undo")}


FEATURE = Practice()
