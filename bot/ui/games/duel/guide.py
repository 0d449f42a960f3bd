"""Duel, explained."""

from bot.render.duel import words
from bot.ui.games.guide_contract import GameGuide


class DuelGuide(GameGuide):
    def rules_page(self, rules: str, seats: int) -> str:
        return words.rules_text()
