"""A deal's scores, for the exports. They aren't stored, and only its game can work them out."""

from bot.storage.records import DealRecord
from bot.ui.games.registry import SCREENS


def scores_of(deal: DealRecord) -> tuple[int, ...]:
    """No scores for a deal that can't be replayed, so that it is still exported."""
    try:
        return SCREENS[deal.game].records.scores(deal) if deal.game in SCREENS else ()
    except ValueError:
        return ()
