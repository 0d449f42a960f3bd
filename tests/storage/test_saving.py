"""Every field of a table survives, however it changes."""

from dataclasses import MISSING, fields, replace

import pytest

from bot.storage.database import Database
from bot.storage.loading import stored_tables
from bot.storage.records import (
    Arrangements,
    Cause,
    DealRecord,
    Ending,
    Group,
    MatchSeats,
    MoveRecord,
    Person,
    Phase,
    Presence,
    Result,
    Seat,
    TableRecord,
    Tally,
    Vote,
)
from bot.tables.games.bigtwo import BIG_TWO, HINTS, encode_rules
from bot.tables.refusal import TableRefusal
from bot.tables.steps import choosing, lobby
from bot.tables.steps.dealing import IdAndSeeds
from engine import Rules
from tests.stored import save, unfinished

ANN, BOB = Person(1, "Ann"), Person(2, "Bob", "face.png")
LOBBY = lobby.new_lobby(IdAndSeeds(7, bytes(32), bytes(32)), BIG_TWO, 10, 20, ANN)
SEAT = Seat(BOB, Presence.AWAY, timeouts=1, queued_move="3d 3s", queued_at=3, ready=True, hinted=True)
DEAL = DealRecord(
    game="other",
    rules="[1]",
    seed=b"d" * 32,
    hands=("3d",),
    deck="4d",
    opener=0,
    free_lead=True,
    moves=(MoveRecord(0, "3d", Cause.TIMEOUT),),
    results=(Result(5, won=True, drew=True, caught=True, total=5, par=1.5, remark="sweep"),),
    competitive=True,
)
GROUP = Group(
    id=4,
    waiting=(BOB,),
    heard={2: 1.5},
    passed_over=("cd",),
    removed=("ab",),
    evening=(Tally(ANN, 2, 1, -3), Tally(None, 2, 1, 3)),
)
MATCH_SEATS = MatchSeats(vacated={1: ANN}, timed_out=(1,), reseated_after=1)
ARRANGEMENTS = Arrangements(
    newcomers=(2,),
    sitting_out=ANN,
    vote=Vote(ANN, BOB, (3,)),
    dealt_out=(3,),
    left_result=("gh",),
    left_last_deal=("ij",),
    deal_held=True,
    host_waited_for=2.5,
    deals_itself=True,
    turn_outdated=True,
    idle_host="ef",
    first_channel=21,
    host_due=3.5,
    called_role=8,
    left_channel=20,
    reserved_until=4.5,
    moved_to=22,
    moved_here=True,
)
CHANGED = TableRecord(
    id=7,
    guild_id=11,
    channel_id=None,
    opened_by=2,
    host_id=2,
    game_name="other",
    rules="[]",
    own_rules=False,
    options={"a word": "x", "a number": 1, "a switch": True},
    next_options={"size": 3},
    next_rules="{}",
    rules_outdated=True,
    locale="zh-TW",
    seats=(SEAT,),
    phase=Phase.RESULT,
    deal=DEAL,
    deadline=1.5,
    paused_until=2.5,
    pauses=2,
    ending=Ending.ENDED,
    ended_by=BOB,
    seed=b"a" * 32,
    next_seed=b"b" * 32,
    opener=1,
    ends_match=True,
    previous_id=6,
    match_id=5,
    earlier=((1,), (2,)),
    group=GROUP,
    match_seats=MATCH_SEATS,
    arrangements=ARRANGEMENTS,
    mode_state='{"part": 1}',
)


@pytest.fixture
async def database(tmp_path):
    database = await Database.open(tmp_path / "bigtwo.sqlite3")
    yield database
    await database.close()


def test_the_sample_changes_every_field():
    """So a new field fails here until it is given a value above, and then below until it is stored."""
    same = [f.name for f in fields(CHANGED) if getattr(CHANGED, f.name) == getattr(LOBBY, f.name)]
    assert same == ["id", "mode_name", "struck"]  # A table keeps two for life, and a ruling stores the third.
    for sample in (SEAT, DEAL, GROUP, MATCH_SEATS, ARRANGEMENTS):
        assert not [
            f for f in fields(sample) if f.default is not MISSING and getattr(sample, f.name) == f.default
        ]


async def test_every_field_survives(database):
    await save(database, [(None, LOBBY), (LOBBY, CHANGED)], now=0)
    [stored] = await stored_tables(database, [LOBBY.id])
    assert stored.record() == CHANGED


async def test_rules_change_before_the_deal_and_survive_a_restart(database):
    taiwan = encode_rules(Rules.preset("taiwan"))
    changed = choosing.choose_rules(LOBBY, ANN.id, "taiwan", server_rules=LOBBY.rules)
    await save(database, [(None, LOBBY), (LOBBY, changed)], now=0)
    [restored] = await unfinished(database)
    dealt = lobby.deal(restored, ANN.id)
    assert (dealt.deal.rules, dealt.own_rules) == (taiwan, False)
    with pytest.raises(TableRefusal, match="ALREADY_DEALT"):
        choosing.choose_rules(dealt, ANN.id, "classic", LOBBY.rules)


async def test_a_table_stored_before_an_option_existed_has_its_default(database):
    await save(database, [(None, replace(LOBBY, options={}))], now=0)
    [restored] = await unfinished(database)
    assert (restored.size, HINTS.of(restored)) == (4, False)
