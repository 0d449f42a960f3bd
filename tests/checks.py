"""What must hold in any journey.

No public message holds a card before the move that plays it is in the database, and a player's cards are in
sight when their turn starts.
"""

import json

from bot.demo.script import buttons_of, cards_in, hand_of
from bot.ui.actions.playing import ShowHand
from bot.ui.controls import read_control
from engine.cards import parse_cards
from tests import phone
from tests.person import text

SECONDS_TO_SURFACE = 5  # A panel waits a little for someone who was tapping it.


class Checks:
    def __init__(self, world):
        self.world = world
        self.leaks = []
        self.out_of_sight = []
        self._turns = {}  # For each person's turn: since when their cards have been out of sight.
        self._turns_seen = set()

    def check_for_leaks(self, call):
        shown = json.dumps(call.body, ensure_ascii=False)
        if not (cards := set(cards_in(shown))):
            return
        channel_id = int(call.path.split("/")[2])
        if "🏆" in shown:
            allowed = self.world.sql(
                "SELECT 1 FROM results JOIN tables ON id = table_id WHERE channel_id = ?", channel_id
            )
        else:
            moves = self.world.sql(
                "SELECT move FROM moves WHERE move != 'pass' "
                "AND table_id = (SELECT max(id) FROM deals JOIN tables ON id = table_id "
                "WHERE channel_id = ?)",
                channel_id,
            )
            allowed = cards <= {card for (move,) in moves for card in parse_cards(move)}
        if not allowed:
            self.leaks.append(shown)

    def check_sight(self):
        """With no live token, a ping stands in for the panel. Nothing is expected while Discord fails."""
        now, bot = self.world.env.now().timestamp(), self.world.simulator.bot
        if self.world.before_call or self.world.after_call or self.world.env.backend.faults:
            return
        for table in bot.tables:
            for seat in table.people_to_act if table.channel_id and not bot.tables.is_stopped(table) else ():
                user_id = table.seats[seat].user_id
                turn = (table.id, table.turn_token, user_id)
                seen = self.world.simulator.messages(table.channel_id, user_id)
                if self._has_cards_in_sight(turn, seen):
                    self._turns_seen.add(turn)
                    self._turns.pop(turn, None)
                elif now - self._turns.setdefault(turn, now) > SECONDS_TO_SURFACE:
                    name = table.seats[seat].person.name
                    self.out_of_sight.append((name, [text(m)[:40] for m in seen[-4:]]))

    def _has_cards_in_sight(self, turn, seen):
        table_id, _, user_id = turn
        if any(f"<@{user_id}>" in text(m) and _leads_to_hand(m, table_id) for m in seen):
            return True
        hands = [m for m in seen if m.ephemeral and f":{table_id}" in str(m.components) and _is_a_hand(m)]
        if turn in self._turns_seen:  # Chat and their own pages may cover it now, but not the bot's notices.
            return not hands or sum(phone.is_notice(m) for m in seen if m.id > hands[-1].id) <= 1
        return bool(hands) and phone.is_in_sight(seen, hands[-1])


def _is_a_hand(message):
    """Or the question, or the page under More, that its owner has called up in its place."""
    ids = str(message.components)
    return hand_of(message.components) or "'LeaveForGood:" in ids or "'ShowPreferences:" in ids


def _leads_to_hand(ping, table_id):
    """One that was posted before an upgrade has an id that is unknown, which leads there too."""
    ids = [button["custom_id"] for button in buttons_of(ping.components).values()]
    return any(read_control(custom_id) in (ShowHand(table_id), None) for custom_id in ids)


def check_scores(world, where="1"):
    """Count each seat's cards from the stored moves, without the engine, and compare the stored penalties."""
    scored = world.sql(
        f"SELECT table_id FROM deals WHERE finished_at IS NOT NULL AND game = 'bigtwo' AND {where}"
    )
    plays = world.sql("SELECT table_id, seat, move FROM moves WHERE move != 'pass'")
    results = world.sql("SELECT table_id, penalty, won FROM results ORDER BY seat")
    for (table_id,) in scored:
        left = [13] * 4
        for seat, move in (row[1:] for row in plays if row[0] == table_id):
            left[seat] -= len(move.split())
        assert left.count(0) == 1
        expected = [(cards * (3 if cards == 13 else 2 if cards >= 10 else 1), cards == 0) for cards in left]
        assert [row[1:] for row in results if row[0] == table_id] == expected
    assert world.sql(f"SELECT count(*) FROM results WHERE game = 'bigtwo' AND {where}") == [
        (4 * len(scored),)
    ]
    return len(scored)
