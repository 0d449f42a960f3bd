"""The pages about finished deals are within Discord's limits, in every language."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.demo.script import flatten
from bot.features.history.listing import DEALS_A_PAGE, Replay, ShowHistory, history_screen, replay_screen
from bot.features.review.feature import ReviewPage, review_page
from bot.features.review.findings import Findings, Mistake, findings_code, read_findings
from bot.features.standings.board_store import ROWS_A_PAGE, BoardPage, Order, Ranking, Standing
from bot.features.standings.career_store import Career, Feats, Rivalry, Totals
from bot.features.standings.leaderboard import ShowRecords, leaderboard_options_screen, leaderboard_screen
from bot.features.standings.record_store import Best, Holder, Podium, Record
from bot.features.standings.records import podiums_text, records_parts
from bot.features.standings.season_screens import winners_screen
from bot.features.standings.season_store import Winners
from bot.features.standings.seasons import season_screen
from bot.features.standings.stats import career_screen, more_career_screen
from bot.locales import LANGUAGES, speaking
from bot.storage.archive import FinishedDeal
from bot.storage.records import Ending, Person, Seat
from bot.tables.games.bigtwo import BIG_TWO, encode_rules
from bot.tables.games.duel import DUEL, OPEN_DUEL
from bot.tables.steps import lobby
from bot.tables.steps.dealing import IdAndSeeds, dealt
from bot.tables.thinking import think
from bot.ui.screens.parts import screen
from engine.shuffle import as_seed
from tests.engine.test_house_rules import any_rules
from tests.reviews import findings_of
from tests.stored import FEATURES
from tests.ui.test_limits import LARGEST_ID, check, length, longest_names

MANY = 10**7


def finished_deal(game, names, rules):
    seats = tuple(Seat(Person(LARGEST_ID - n, name)) for n, name in enumerate(names))
    table = lobby.new_lobby(IdAndSeeds(LARGEST_ID, as_seed(1), as_seed(2)), game, 1, 1, seats[0].person)
    table = replace(table, rules=encode_rules(rules)) if game is BIG_TWO else table
    options = table.options | {"size": len(seats)}
    table = think(dealt(replace(table, seats=seats, options=options, ending=Ending.ENDED)))
    return FinishedDeal(LARGEST_ID, 1, MANY, 1, 2e9, "easy", seats, table.deal)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("game", "size"), [(BIG_TWO, 4), (BIG_TWO, 3), (BIG_TWO, 2), (OPEN_DUEL, 2)])
@settings(max_examples=4)
@given(st.lists(longest_names, min_size=4, max_size=4), any_rules)
@pytest.mark.slow
def test_history_replays_and_reviews(language, game, size, names, rules):
    finished, place = finished_deal(game, names[:size], rules), ShowHistory(True, MANY)
    with speaking(language):
        history = history_screen([finished._replace(table_id=n) for n in range(DEALS_A_PAGE + 1)], place)
        check(history)
        options = [option for part in flatten(history) for option in part.get("options", [])]
        assert all(1 <= length(option["description"]) <= 100 for option in options)
        check(history_screen([], ShowHistory()))

        pages = [
            replay_screen(finished, Replay(LARGEST_ID, True, MANY, step), LARGEST_ID, FEATURES)
            for step in (0, 1, 999)
        ]
        if game is BIG_TWO:
            longest = Findings(99, 99, 199, (Mistake(199, "3d 3c 10c 10h 10s", 999),) * 3)
            assert read_findings(findings_code(longest)) == longest
            assert len(ReviewPage(LARGEST_ID, 3, findings_code(longest)).custom_id) <= 100
            seat, found = finished.deal.moves[0].seat, findings_of(finished.deal, finished.deal.moves[0].seat)
            pages += [
                review_page(finished, seat, found, n, LARGEST_ID, allows_retries=True) for n in range(4)
            ]
            check(
                review_page(finished, seat, Findings(0, 0, None, ()), 0, 0, allows_retries=False).in_words()
            )
        for page in pages:
            check(page.in_words())
            if page.scene.draw:
                check(page.with_picture())


@pytest.mark.parametrize("language", LANGUAGES)
@given(longest_names)
def test_standings_and_statistics(language, name):
    rows = [
        Standing(99_999 - n if n < 3 else None, n, name, -(10**9), MANY - n, MANY, MANY, MANY, 10**9)
        for n in range(ROWS_A_PAGE + 1)
    ]
    boards = [Ranking(BIG_TWO.name, order, season=500) for order in Order]
    tally, rivals = (
        Totals(MANY, MANY, MANY, 10**9, -(10**9), MANY, 9999),
        [Rivalry(name, MANY, MANY, MANY)] * 3,
    )
    careers = [
        Career(tally, tally, {DUEL.name: tally}, Feats(*[MANY] * 7), rivals, [39] * 100, MANY, name),
        Career(None, None, {}, None, [], []),
    ]
    with speaking(language):
        for board in (Ranking(DUEL.name), *boards):
            check(leaderboard_options_screen(board, 9998, 999))
            for page in (BoardPage(9998, 9999, rows[:-1], rows[-1]), BoardPage(0, 0, [], None)):
                check(leaderboard_screen(board, page))
                check(winners_screen(Winners(board, page.rows * 9)))
                check(season_screen(500, Winners(board, page.rows * 9), 3))
        holders = [Holder(n, name, MANY, LARGEST_ID - n) for n in range(99)]
        podiums = [Podium(500, [(1 + n % 3, name) for n in range(99)])] * 3
        records = [Record(best, -999, holders) for best in Best]
        check(screen(*records_parts(records, podiums, ShowRecords()), podiums_text(podiums)))
        for career in careers:
            check(career_screen(LARGEST_ID, career, charted=True))
            check(more_career_screen(LARGEST_ID, career))
