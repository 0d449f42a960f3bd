"""Duel, explained."""

from bot.locales import _
from bot.ui.games.guide_contract import GameGuide


class DuelGuide(GameGuide):
    def rules_pages(self, rules: str, seats: int) -> list[str]:
        page = _(
            "## The aim\n"
            "**Score more than the other player in 26 rounds.**\n"
            "1. You each hold three cards, and choose one in secret.\n"
            "2. The higher card takes both. Aces are high, 2s are low, and suits don't matter. "
            "On a tie, you each take your own.\n"
            "3. You both draw a new card.\n"
            "\n"
            "Each card that you take scores: 15 for an ace, 10 for a jack, queen or king, "
            "and its number for any other."
        )
        return [page]
