"""Big Two's finished deals."""

from bot.locales import _
from bot.render.bigtwo import table as words
from bot.render.names import SEAT_MARKS
from bot.render.words import cards_text
from bot.storage.archive import FinishedDeal
from bot.tables.games.bigtwo import (
    BIG_TWO,
)
from bot.ui.games.records_contract import GameRecords
from bot.ui.screens.names import seat_names


class BigTwoRecords(GameRecords):
    def replay_text(self, finished: FinishedDeal, step: int) -> str:
        position, names = BIG_TWO.replay(finished.deal.until(step)), seat_names(finished)
        view = position.view()
        lines = [words.move_text(view.history[-1], names) if step else _("New deal")]
        if position.outcome:
            lines.append("🏆 " + _("{name} wins").format(name=names[view.turn]))
        elif view.to_beat:
            lines.append(_("To beat: **{cards}**").format(cards=cards_text(view.to_beat.cards)))
        else:
            lines.append(_("Nothing to beat"))
        for seat, name in enumerate(names):
            note = " 👈" if seat == view.turn else ""
            if position.outcome:
                note = " · " + _("penalty **{points}**").format(points=finished.deal.results[seat].penalty)
            lines += [f"{SEAT_MARKS[seat]} **{name}**{note}", cards_text(position.hand(seat)) or "–"]
        return "\n".join(lines)

    def no_standings_text(self) -> str:
        return _("No deal counts here yet. `/bigtwo start` opens a table.")
