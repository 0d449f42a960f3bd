"""The walks' standing checks of tournaments."""

import json
import re
from collections import Counter

from bot.features.tournament.mode import spot_of
from bot.features.tournament.tournament import Status, TournamentStage
from tests.person import text
from tests.tournament import rows, stored_tournaments, tournament_messages

_SCORES = """
    SELECT round, deal, user_id, tenths, net, struck
    FROM tournament_scores LEFT JOIN deals USING (table_id) WHERE tournament_id = ?
"""
_RESULTS = """
    SELECT mode_state, seats.user_id, table_id
    FROM results JOIN seats USING (table_id, seat) JOIN tables ON id = table_id
    WHERE mode_name = 'tournament' AND seats.user_id IS NOT NULL
"""


def check_seats(world):
    tournaments, seats = {each.id: each for each in stored_tournaments(world)}, Counter()
    for table in world.simulator.bot.tables:
        if (spot := spot_of(table)) is None or table.scored:
            continue
        tournament = tournaments[spot.tournament_id]
        if tournament.is_over:
            assert table.ending, "once it is over, nobody is left to play a deal"
            continue
        assert (spot.round, tournament.stage) == (tournament.round, TournamentStage.ROUND)
        for seat in filter(lambda seat: seat.person, table.seats):
            seats[seat.user_id] += 1
            assert tournament.table_of(seat.user_id) == spot.table
            is_in = tournament.status_of(seat.user_id) is Status.IN
            assert seat.attended == is_in or table.ending, "someone is in if they are at their seat"
    assert set(seats.values()) <= {1}, "nobody has a seat in two deals"


def check_each_deal_counts_once(world):
    """From the results, since the scores' own table has no room for a second."""
    played = [
        (*(json.loads(spot)[key] for key in ("tournament_id", "round", "deal")), user_id, table_id)
        for spot, user_id, table_id in world.sql(_RESULTS)
    ]
    assert len({each[:-1] for each in played}) == len(played), "nobody plays a deal twice"
    scored = world.sql("SELECT tournament_id, round, deal, user_id, table_id FROM tournament_scores")
    assert set(played) <= set(scored), "each result is scored"


def check_messages(world, names):
    """Once the edits have caught up. `names` has each who may be listed, by id."""
    shown = [text(message) for message in tournament_messages(world)]
    for tournament in stored_tournaments(world):
        if tournament.is_over and not (tournament.has_begun and tournament.entries):
            continue
        own = [each for each in shown if re.match(rf"\W*Tournament {tournament.number}\b", each)]
        assert len(own) == 1, f"a tournament has one message, not {own}"
        _check_message(world, tournament, own[0], names)


def _check_message(world, tournament, shown, names):
    assert bool(re.search("Called off|called it off", shown)) == (
        tournament.stage is TournamentStage.CALLED_OFF
    ), shown
    if not tournament.has_begun:
        count = len(tournament.who(Status.IN, Status.UNCONFIRMED))
        assert (f"{count} player" if count else "Nobody has joined") in shown
    elif not tournament.is_over:
        number = tournament.round + (tournament.stage is TournamentStage.BREAK)
        assert f"Round {number}/{tournament.plan.rounds}" in shown
        assert {int(each) for each in re.findall(r"/(\d+)\)", shown)} <= {*tournament.threads.values()}
    scores = world.sql(_SCORES, tournament.id)
    if not scores or tournament.stage is TournamentStage.CALLED_OFF:
        return
    sums = {who: _sums(tournament, scores, who) for who in tournament.who(Status.IN, Status.WITHDRAWN)}
    listed = {name: (round(10 * score), net) for _, name, score, net in rows(shown)}
    expected = {names[who]: each for who, each in sums.items() if who in names}
    # Who is barred or forgotten after the end leaves the standings, but the podium isn't edited for that.
    assert listed.items() >= expected.items() if tournament.is_over else listed == expected, shown
    best = {who for who, each in sums.items() if each[0] == max(sums.values())[0]}
    titles = world.sql("SELECT user_id FROM tournament_titles WHERE tournament_id = ?", tournament.id)
    assert {who for (who,) in titles} == (best if tournament.is_over else set())


def _sums(tournament, scores, who):
    tenths = net = 0
    for deal in {score[:2] for score in scores}:
        everyones = [score for score in scores if score[:2] == deal]
        missed = everyones if deal <= (tournament.round, tournament.settled) else []
        counted = [
            score for score in [each for each in everyones if each[2] == who] or missed if not score[5]
        ]
        tenths += min((score[3] for score in counted), default=0)
        net += min((score[4] for score in counted), default=0)
    return tenths, net
