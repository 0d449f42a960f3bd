"""What the expert makes of one person's deal."""

from collections.abc import Sequence

from bot.locales import _
from bot.render.bigtwo.advice import mistake_text
from bot.storage.archive import FinishedDeal
from bot.tables.games.bigtwo import BIG_TWO, decode_move, decode_rules
from bot.tables.games.bigtwo_advice import Mistake
from bot.ui.screens.names import seat_names
from bot.ui.screens.parts import Screen, box, screen


def review_screen(finished: FinishedDeal, mistakes: Sequence[Mistake]) -> Screen:
    deal, parts = finished.deal, []
    for number, preferred, points in mistakes:
        seat, played, _cause = deal.moves[number]
        view = BIG_TWO.replay(deal.until(number)).view(seat)
        yours, better = (decode_move(move, decode_rules(deal.rules)) for move in (played, preferred))
        parts.append(mistake_text(view, seat_names(finished), yours, better, points))
    none = _("**No clear mistake.** Any difference from the expert's moves was within the noise.")
    method = _(
        "Judged only on what you could know then. Points are penalty that you save, "
        "plus the others' penalties when you win."
    )
    return screen(box("## " + _("Your review"), *(parts or [none]), f"-# {method}"))
