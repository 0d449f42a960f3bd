"""Someone's streaks, luck and personal bests in a server."""

from typing import NamedTuple

from bot.features.standings.scored import ScoredDeal


class CareerSoFar(NamedTuple):
    """A row of `careers`."""

    winning: int = 0  # Deals running, up to now.
    most_won: int = 0
    losing: int = 0
    most_lost: int = 0
    caught: int = 0
    deals: int = 0
    par: float = 0  # The sum.
    # The rest are of competitive deals. Each best has the number of the deal that set it.
    run: int = 0  # Wins running, up to now.
    longest_run: int | None = None
    longest_run_in: int | None = None
    biggest_win: int | None = None
    biggest_win_in: int | None = None
    worst_cards: float | None = None  # The lowest par that won.
    worst_cards_in: int | None = None


def after_deal(career: CareerSoFar, deal: ScoredDeal, seat: int) -> CareerSoFar:
    result = deal.results[seat]
    winning, losing = (career.winning + 1, 0) if result.won else (0, career.losing + 1)
    career = career._replace(
        winning=winning,
        most_won=max(career.most_won, winning),
        losing=losing,
        most_lost=max(career.most_lost, losing),
        caught=career.caught + result.caught,
        deals=career.deals + 1,
        par=career.par + (result.par or 0),
        run=(career.run + 1 if result.won else 0) if deal.competitive else career.run,
    )
    return _with_bests(career, deal, seat) if deal.competitive and result.won else career


def _with_bests(career: CareerSoFar, won: ScoredDeal, seat: int) -> CareerSoFar:
    net, par = won.net[seat], round(won.pars[seat], 1)
    if career.run > (career.longest_run or 1):
        career = career._replace(longest_run=career.run, longest_run_in=won.number)
    if net > (career.biggest_win or 0):
        career = career._replace(biggest_win=net, biggest_win_in=won.number)
    if par < (career.worst_cards or 0):
        career = career._replace(worst_cards=par, worst_cards_in=won.number)
    return career
