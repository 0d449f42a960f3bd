"""Who wins a simulated club's seasons, and whether a cheat can."""

from tests.club import CHEATS, DROP_INS, EXPERT, SUSPECT, Club, Season, honest
from tools.bench.rig import Figures

SEASONS, POOL = 200, 500


async def measure() -> Figures:
    club = Club(POOL)
    titles = club.titles(SEASONS, Season.seat_at_random)
    figures: Figures = {
        "titles of the expert": f"{titles[EXPERT.id]:.0%}",
        "titles of the drop-ins": f"{sum(titles[member.id] for member in DROP_INS):.0%}",
    }
    for name, schedule in ({"an honest regular": honest} | CHEATS).items():
        figures[f"titles of one more Normal player: {name}"] = (
            f"{club.titles(SEASONS, schedule)[SUSPECT]:.0%}"
        )
    return figures
