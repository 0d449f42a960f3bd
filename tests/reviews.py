"""A review's findings, made up, for tests that are about its pages and not about the analysis."""

from bot.features.review.findings import Findings, Mistake, findings_code
from bot.tables.games.bigtwo import BIG_TWO, encode_move


def findings_of(deal, seat):
    """The three choices with the longest plays that weren't made, and the first choice as the best."""
    others = {}
    for number, move in enumerate(deal.moves):
        plays = BIG_TWO.replay(deal.until(number)).view(seat).legal_plays if move.seat == seat else ()
        if unmade := [encode_move(play) for play in plays if encode_move(play) != move.move]:
            others[number] = unmade[-1]
    worst = sorted(others, key=lambda number: -len(others[number]))[:3]
    return Findings(13, 10, min(others, default=None), tuple(Mistake(n, others[n], 123) for n in worst))


def page_id(table_id, number, preferred="pass", points=2):
    """Of the page about one mistake."""
    found = Findings(5, 4, None, (Mistake(number, preferred, points),))
    return f"ReviewPage:{table_id}:1:{findings_code(found)}"
