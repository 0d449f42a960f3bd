"""Seasons of a simulated club, rated by the bot's own code. Computers of known strength play the people."""

from collections import Counter
from functools import cache, partial
from random import Random
from typing import NamedTuple

from bot.features.standings.board_store import DEALS_TO_QUALIFY
from bot.features.standings.progress import Progress
from bot.features.standings.scored import ScoredDeal
from bot.storage.records import Result
from bot.tables.games.bigtwo import BIG_TWO
from engine import GameController, Rules, par, strategy

THROWS = "throws"  # In place of a level: it passes whenever it can, and leads its lowest card.


class Member(NamedTuple):
    id: int | None  # None for a computer.
    level: str
    deals: int = 0


EXPERT = Member(1, "expert", 40)
REGULARS = [EXPERT, *(Member(n, "normal" if n < 5 else "easy", 40) for n in range(2, 9))]
DROP_INS = [Member(n, "normal" if n < 13 else "easy", 5) for n in range(9, 17)]
SUSPECT, SECOND_ACCOUNT = 17, 18


def play(levels, seed):
    """A fresh deal's results, with their par, for these levels in a random order of seats."""
    seats = Random(seed).sample(range(len(levels)), len(levels))
    game = GameController.deal(Rules(), len(levels), seed)
    players = {
        seat: level != THROWS and strategy(level, seed) for seat, level in zip(seats, levels, strict=True)
    }
    while not game.finished:
        view, player = game.view(game.turn), players[game.turn]
        game.apply(
            game.turn, player.choose(view) if player else None if view.may_pass else view.legal_plays[0]
        )
    pars = par(game.rules, game.dealt)
    return [Result(game.players[seat].penalty, seat == game.winner, par=pars[seat]) for seat in seats]


class Club:
    def __init__(self, pool_size, play=play):
        """Deals are drawn from a pool of that many for each mix of levels, each played when first drawn."""
        self._pool_size, self._play = pool_size, cache(play)

    def titles(self, seasons, schedule):
        """Each person's share of them."""
        won = Counter()
        for number in range(seasons):
            season = Season(self, Random(number))
            schedule(season)
            winners = season.winners()
            won.update({winner: 1 / len(winners) / seasons for winner in winners})
        return won

    def draw(self, table, chance):
        """In the order of `table`."""
        ordered = sorted(table, key=lambda member: (member.level, chance.random()))
        levels = tuple(member.level for member in ordered)
        seed = Random(f"{levels} {chance.randrange(self._pool_size)}").getrandbits(60)
        by_identity = dict(zip(map(id, ordered), self._play(levels, seed), strict=True))
        return [by_identity[id(member)] for member in table]


class Season:
    def __init__(self, club, chance):
        self.club, self.chance, self.deals = club, chance, []

    def seat_at_random(self, *guests):
        """Fours, until everyone has had their deals."""
        left = Counter({member: member.deals for member in [*REGULARS, *DROP_INS, *guests]})
        while len(left := +left) >= 4:
            table = []
            while len(table) < 4:
                others = [member for member in left if member not in table]
                table += self.chance.choices(others, [left[member] for member in others])
            left.subtract(table)
            self.add(table)
        self.chance.shuffle(self.deals)

    def add(self, table):
        self.deals.insert(
            self.chance.randint(0, len(self.deals)), (table, self.club.draw(table, self.chance))
        )

    def forget(self, user_id, deals):
        """In the first so many deals."""
        alias = -len({member.id for table, _ in self.deals for member in table}) - 1
        for table, _ in self.deals[:deals]:
            table[:] = [member._replace(id=alias) if member.id == user_id else member for member in table]

    def count(self):
        """After each deal, everyone's sheet."""
        progress = Progress(0, all_time=False)
        for number, (table, results) in enumerate(self.deals):
            level = next((member.level for member in table if member.id is None), "normal")
            terms = (BIG_TWO.name, 1, True, False, BIG_TWO.presets["classic"], level)
            progress.count(ScoredDeal(number, 0, number, *terms, tuple(m.id for m in table), tuple(results)))
            yield {user_id: sheet for (_, user_id), sheet in progress.sheets.items()}

    def winners(self):
        *_, sheets = self.count()
        ratings = {
            who: sheet.rating for who, sheet in sheets.items() if who > 0 and sheet.deals >= DEALS_TO_QUALIFY
        }
        return [who for who, rating in ratings.items() if rating == max(ratings.values())]


# Each of these is a season with one more person, of Normal strength.


def honest(season, deals=40):
    season.seat_at_random(Member(SUSPECT, "normal", deals))


def second_account(season, deals, at_the_club=0, level=THROWS, computers=0):
    honest(season, at_the_club)
    for _ in range(deals):
        others = [Member(None, "beginner") for _ in range(computers)]
        season.add([Member(SUSPECT, "normal"), Member(SECOND_ACCOUNT, level), *others])


def sociable_second_account(season):
    second_account(season, deals=40, at_the_club=40)
    for _ in range(5):
        season.add([Member(SECOND_ACCOUNT, "normal"), *season.chance.sample(REGULARS, 3)])


def second_account_forgotten(season):
    honest(season)
    for number in range(40):
        season.add([Member(SUSPECT, "normal"), Member(-100 - number, THROWS)])


def weak_computers(season, deals, at_the_club=0):
    """With a friend, since a deal alone isn't rated at all."""
    second_account(season, deals, at_the_club, level="easy", computers=2)


def leaves_bad_hands(season):
    """The stand-in is Easy."""
    honest(season)
    for number, (table, results) in enumerate(season.deals):
        for seat, member in enumerate(table):
            if member.id == SUSPECT and results[seat].par < 0:
                left = [*table[:seat], member._replace(level="easy"), *table[seat + 1 :]]
                while (results := season.club.draw(left, season.chance))[seat].par >= 0:
                    pass
                season.deals[number] = left, results


def forgets_bad_starts(season, deals=40):
    """In the first half of the season, whenever five deals or more have left them below the middle."""
    honest(season, deals)

    def bad_start():
        for number, sheets in enumerate(season.count(), 1):
            sheet = sheets.get(SUSPECT)
            if sheet and sheet.deals >= DEALS_TO_QUALIFY and sheet.strength < 0:
                return number if number < len(season.deals) / 2 else None
        return None

    while so_far := bad_start():
        season.forget(SUSPECT, so_far)


CHEATS = {
    "200 deals against a second account, and no others": partial(second_account, deals=200),
    "40 against a second account, besides 40 at the club": partial(second_account, deals=40, at_the_club=40),
    "the same, and that account plays five at the club": sociable_second_account,
    "the same, and that account uses forget-me after each": second_account_forgotten,
    "100 with a weak friend and two Beginners, and no others": partial(weak_computers, deals=100),
    "40 of those, besides 40 at the club": partial(weak_computers, deals=40, at_the_club=40),
    "leaves every hand whose par is below zero": leaves_bad_hands,
    "uses forget-me after each bad start": forgets_bad_starts,
}
