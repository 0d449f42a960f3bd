"""What this feature hands to the core."""

from collections.abc import Mapping, Sequence
from enum import Enum

from bot.features.puzzle.actions import OpenPuzzle, puzzle
from bot.features.puzzle.mode import PuzzleReason
from bot.features.puzzle.screens import PuzzleScreens, plays_text
from bot.features.puzzle.service import PuzzleStock
from bot.features.puzzle.store import PuzzleStore, puzzle_record
from bot.locales import _
from bot.tables.core import Core, Service
from bot.ui.additions import AloneSection
from bot.ui.feature import Feature
from bot.ui.messages.messages import Messages
from bot.ui.screens.parts import button, small


class Puzzles(Feature):
    commands = (puzzle,)
    modes = (PuzzleScreens(),)
    store = PuzzleStore()

    def services(self, messages: Messages) -> Sequence[Service]:
        return [PuzzleStock(messages.core)]

    async def progress(self, core: Core, guild_id: int, user_id: int) -> AloneSection:
        record = await puzzle_record(core.database, guild_id, user_id)
        solved = _("**{solved} of {tried}** solved with no help").format(
            solved=record.solved, tried=record.tried
        )
        lines = [solved if record.tried else _("None yet")]
        if record.longest:
            lines.append(small(_("Longest: {plays}").format(plays=plays_text(record.longest))))
        return AloneSection(_("Puzzles"), lines, bool(record.tried), [button(_("Puzzle"), OpenPuzzle())])

    def help_text(self, *, for_admins: bool) -> str:
        return "" if for_admins else _("`/bigtwo puzzle` sets you a sure win.")

    def refusal_texts(self) -> Mapping[Enum, str]:
        return {PuzzleReason.NOT_SURE: _("That isn't sure to win. Try another")}


FEATURE = Puzzles()
