"""The screens of the largest tournament are within Discord's limits, in every language."""

from dataclasses import replace
from datetime import date
from itertools import product

import pytest

from bot.features.tournament import dealing, screens, standings
from bot.features.tournament.organising import options_screen, removal_screen
from bot.features.tournament.scores import DealScore
from bot.features.tournament.start_time import StartTime, start_time_screen
from bot.features.tournament.store import Scoreboard, Title
from bot.features.tournament.table_screens import TournamentScreens
from bot.features.tournament.tournament import (
    MOST_PEOPLE,
    SEATS,
    Entry,
    Seating,
    Status,
    Tournament,
    TournamentPlan,
    TournamentStage,
    Why,
)
from bot.locales import LANGUAGES, speaking
from bot.storage.records import Ending, Person, Presence
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.steps import presence
from bot.tables.steps.dealing import IdAndSeeds
from bot.tables.thinking import think
from bot.ui.actions.playing import my_hand_button
from bot.ui.screens.contracts import Form
from bot.ui.screens.panel_state import PanelState
from engine.shuffle import as_seed
from tests.stored import DRAWING, FEATURES
from tests.ui.test_limits import LARGEST_ID, LONGEST_NAMES, check, length

IDS = [LARGEST_ID - n for n in range(MOST_PEOPLE)]
RULES = max(BIG_TWO.presets.values(), key=len)
TABLES = [Seating(tuple(IDS[first : first + SEATS])) for first in range(0, MOST_PEOPLE, SEATS)]
LARGEST = Tournament(
    id=LARGEST_ID,
    guild_id=LARGEST_ID,
    channel_id=LARGEST_ID,
    locale="en-US",
    number=99_999,
    plan=TournamentPlan(rounds=5, deals=5, turn=300),
    starts_at=2e9,
    weekly=True,
    due=2e9,
    entries=dict.fromkeys(IDS, Entry(Status.IN, 0)),
)
BEGUN = replace(
    LARGEST,
    stage=TournamentStage.ROUND,
    rules=RULES,
    rounds=(tuple(TABLES),) * 4,
    settled=5,
    threads={number: LARGEST_ID - number for number in range(1, len(TABLES) + 1)},
)


def tournaments():
    yield from (LARGEST, replace(LARGEST, entries={}))
    yield replace(LARGEST, stage=TournamentStage.ROLL_CALL).with_status(Status.UNCONFIRMED, *IDS)
    yield replace(BEGUN, rounds=BEGUN.rounds[:1]).with_status(Status.UNCONFIRMED, *IDS[SEATS:])
    for stage, paused in product((TournamentStage.BREAK, TournamentStage.ROUND), (False, True)):
        yield replace(BEGUN, stage=stage, paused=paused, lacks_threads=paused).with_status(
            Status.WITHDRAWN, *IDS
        )
    yield replace(BEGUN, stage=TournamentStage.FINISHED)
    yield from map(BEGUN.called_off, Why)


def check_notice(notice):
    assert length(notice.text) <= 2000
    if notice.buttons:
        check(list(notice.buttons))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", LONGEST_NAMES)
def test_its_message_and_pages(language, name):
    people = {user_id: Person(user_id, name) for user_id in IDS}
    # All but one tie, and so have a medal; and that one has missed the deal.
    scores = [DealScore(1, 1, 1, user_id, -9999, -99_999 - (user_id != IDS[0])) for user_id in IDS[:-1]]
    with speaking(language):
        for tournament in tournaments():
            board = Scoreboard(tournament, scores if tournament.has_begun else [], people)
            check(screens.tournament_screen(board, board.standings, RULES))
            check(options_screen(tournament, RULES, 300))
            check(removal_screen(board))
            for page in (-1, 0, 3):
                back = [my_hand_button(LARGEST_ID)]
                check(standings.standings_screen(board, board.standings, IDS[-1], page, back))
            if notice := screens.roll_call(tournament):
                check_notice(notice)
        titles = [Title(LARGEST_ID - n, 99_999, person) for n in range(20) for person in people.values()]
        check(standings.winners_screen(titles, 1))
        draft = StartTime(LARGEST_ID, date(2033, 12, 28), 23, 45, weekly=False)
        check(start_time_screen(draft, draft.day, "x" * 200, has_time=True))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", LONGEST_NAMES)
def test_its_tables(language, name):
    people, fresh = {each: Person(each, name) for each in IDS}, IdAndSeeds(LARGEST_ID, as_seed(1), as_seed(2))
    dealt = dealing.next_deal(None, dealing.undealt(BEGUN, 1, 4, people, fresh), 2e9)
    played = replace(think(presence.play_out(dealt, Ending.TIME_UP)), ending=None)
    no_shows = tuple(replace(seat, presence=Presence.AWAY, timeouts=2) for seat in played.seats)
    tables = [dealt, played, replace(played, seats=no_shows)]
    with speaking(language):
        for table in [*tables, *(table.closed(ending) for table in tables[:2] for ending in Ending)]:
            for form in Form:
                check(DRAWING.table(table, form, True))
            for user_id in (IDS[0], IDS[-1]):
                check(DRAWING.panel(PanelState(user_id, table, language, named=True, additions=FEATURES)))
            for notice in TournamentScreens().announcements(table).values():
                check_notice(notice)
