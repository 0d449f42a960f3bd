"""A crowd's play under bad conditions, and a check of every message against the database afterwards."""

import re
import sqlite3
from contextlib import closing

from bot.demo.script import hand_of, text_of
from engine import GameController, Play, Rules
from engine.cards import parse_cards
from tests.standin.process import until
from tests.standin.server import Conditions

BAD_DAY = Conditions(
    seed=1,
    failing=0.03,
    hanging=0.01,
    lost=0.01,
    reordered=0.01,
    long_global_limits={10: 8},
    long_route_limits={5: 20, 30: 10},
)


async def play_through(crowd, conditions, done, pace=0, seconds=200):
    """Nobody asks for their hand again, so a panel that stays stale stalls its table."""
    crowd.asks_for_hands = False
    crowd.standin.set_conditions(conditions)
    async with crowd.playing(pace):
        await until(done, seconds=seconds)
    crowd.standin.set_conditions(None)


def wrong_messages(crowd, path):
    """Each table's public message and notices, and each person's panels."""
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
        return [fault for party in crowd.parties for fault in _faults(party, database)]


def _faults(party, database):
    [(table_id, phase)] = database.execute(
        "SELECT id, phase FROM tables WHERE channel_id = ? AND phase != 'closed'", [party.channel_id]
    )
    messages = sorted(party.standin.channels[party.channel_id].values(), key=lambda message: message.id)
    public = [message for message in messages if message.viewer is None]
    tables = [message for message in public if "custom_id" in str(message.components) and not message.content]
    if len(tables) != 1 or f":{table_id}" not in str(tables[0].components):
        yield party.channel_id, "one table, the newest, has buttons"
        return
    shown, game = text_of(tables[0].components), _replay(database, table_id)
    if phase == "playing":
        counts = [int(count) for count in re.findall(r"· \**(\d+)", shown)]
        if counts != list(game.view().counts) or "👈" not in shown.splitlines()[game.turn]:
            yield party.channel_id, "the table", shown
    elif ("🏆" in shown) != (phase == "result") or any(message.content for message in public):
        yield party.channel_id, "the lobby or result, with no notice left", shown

    seats = dict(database.execute("SELECT user_id, seat FROM seats WHERE table_id = ?", [table_id]))
    for user in party.users:
        *above, panel = [message.components for message in messages if message.viewer == user]
        if any(re.search("Your turn|Hurry", text_of(copy)) for copy in above):
            yield party.channel_id, user, "only the lowest panel claims the turn"
        view = game.view(seats[user]) if phase == "playing" else None
        to_move = bool(re.search("Your turn|Hurry", text_of(panel)))
        expected = (list(view.hand), view.turn == view.seat) if view else ([], False)
        if f":{table_id}" not in str(panel) or (hand_of(panel), to_move) != expected:
            yield party.channel_id, user, text_of(panel)


def _replay(database, table_id):
    for (hands,) in database.execute("SELECT hands FROM deals WHERE table_id = ?", [table_id]):
        game = GameController(Rules.preset("classic"), map(parse_cards, hands.split("/")))
        moves = "SELECT seat, move FROM moves WHERE table_id = ? ORDER BY number"
        for seat, move in database.execute(moves, [table_id]):
            game.apply(seat, None if move == "pass" else Play.parse(move))
        return game
    return None
