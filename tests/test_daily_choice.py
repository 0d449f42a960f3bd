"""Which deal is the daily one, and which day it is."""

from dataclasses import replace
from datetime import date

import pytest

from bot.features.daily.choosing import choose
from bot.features.daily.days import is_midnight, next_day
from bot.render.zones import clocks_of
from bot.tables.games.bigtwo import BIG_TWO, decode_rules, encode_move, encode_rules
from bot.tables.games.contract import computer_seed
from engine import GameController, strategy
from engine.bigtwo.rules import CLASSIC, SWITCHES
from engine.cards import parse_cards
from tests.daily import moment

# Each way of scoring too, since that can change when a deal ends.
RULES = BIG_TWO.presets | {
    f"scoring {scoring}": encode_rules(replace(CLASSIC, scoring=scoring)) for scoring in SWITCHES["scoring"]
}


@pytest.mark.parametrize("name", RULES)
@pytest.mark.slow
def test_the_expert_wins_from_the_first_seat_by_the_stored_line_and_easy_loses(name):
    deal = choose(name.encode(), RULES[name])

    def played(level):
        game = GameController(decode_rules(deal.rules), map(parse_cards, deal.hands))
        while not game.finished:
            seed = computer_seed(deal.seed, len(game.history), game.turn)
            game.apply(
                game.turn, strategy("expert" if game.turn else level, seed).choose(game.view(game.turn))
            )
        return game

    by_expert = played("expert")
    assert [(move.seat, encode_move(move.play)) for move in by_expert.history] == [m[:2] for m in deal.moves]
    assert by_expert.penalties == tuple(result.penalty for result in deal.results)
    assert (by_expert.winner, by_expert.opener) == (0, deal.opener)
    assert played("easy").winner != 0


@pytest.mark.parametrize(
    ("now", "zone", "after", "day", "end"),
    [
        ("2026-01-01 15:59", "Asia/Taipei", None, "2026-01-01", "2026-01-01 16:00"),
        ("2026-01-01 16:00", "Asia/Taipei", None, "2026-01-02", "2026-01-02 16:00"),
        ("2026-10-24 23:00", "Europe/London", None, "2026-10-25", "2026-10-26 00:00"),  # 25 hours.
        ("2024-09-07 12:00", "America/Santiago", None, "2024-09-07", "2024-09-08 04:00"),  # No midnight.
        ("2024-11-02 12:00", "America/Havana", None, "2024-11-02", "2024-11-03 04:00"),  # Two of them.
        ("2026-01-02 00:00", "America/New_York", date(2026, 1, 1), "2026-01-02", "2026-01-03 05:00"),
        ("2026-01-01 12:00", "No/Longer", None, "2026-01-01", "2026-01-02 00:00"),
    ],
)
def test_a_day_ends_at_its_zones_midnight_and_never_comes_back(now, zone, after, day, end):
    zone = clocks_of(zone)
    assert next_day(moment(now), zone, after) == (date.fromisoformat(day), moment(end))
    assert (is_midnight(moment(end), zone), is_midnight(moment(end) + 3600, zone)) == (True, False)
