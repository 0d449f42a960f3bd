"""Duel's finished deals."""

from bot.locales import _
from bot.render.duel import words
from bot.render.names import SEAT_MARKS
from bot.render.words import cards_text
from bot.storage.archive import FinishedDeal
from bot.storage.records import DealRecord
from bot.tables.games.duel import DUEL
from bot.ui.games.records_contract import GameRecords
from bot.ui.screens.names import seat_names


class DuelRecords(GameRecords):
    def replay_steps(self, deal: DealRecord) -> int:
        return len(deal.moves) // 2  # A step is a trick.

    def replay_text(self, finished: FinishedDeal, step: int) -> str:
        position, names = DUEL.replay(finished.deal.until(2 * step)), seat_names(finished)
        lines = words.last_trick_lines(position.view(), names)
        for seat, name in enumerate(names):
            score = _("score **{points}**").format(points=position.view().scores[seat])
            lines += [f"{SEAT_MARKS[seat]} **{name}** · {score}", cards_text(position.hand(seat)) or "–"]
        return "\n".join(lines)

    def no_standings_text(self) -> str:
        return _("No duel has been finished here yet. `/bigtwo duel` starts one.")
