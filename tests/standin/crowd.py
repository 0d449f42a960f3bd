"""People who play deal after deal on the stand-in, and an audit of the database against what they saw."""

import asyncio
import re
import sqlite3
import time
from contextlib import asynccontextmanager, closing, suppress
from random import Random

from bot.demo.script import button_id, buttons_of, hand_of, taps_for_turn, text_of
from bot.features import all_features
from bot.ui.controls import read_control
from engine import GameController, Play, Rules
from engine.cards import parse_cards
from tests.standin.interactions import PATIENCE_SECONDS

TABLES_A_SERVER = 20

all_features()  # `read_control` knows a feature's buttons only once it is imported.


class Party:
    """The people at one channel's table."""

    def __init__(self, crowd, number, people):
        self.crowd, self.standin = crowd, crowd.standin
        self.guild_id, self.channel_id = 1000 + number // TABLES_A_SERVER, 100_000 + number
        self.users = [1_000_000 + 4 * number + seat for seat in range(people)]
        self.panels, self.table_ids, self.table = {}, {}, None
        self.changed, self.last_tap, self.turn, self.answer = asyncio.Event(), None, None, None

    def see(self, message):
        buttons = buttons_of(message.components)
        self.answer = message if message.components else self.answer
        newest = self.panels.get(message.viewer, message)
        if message.viewer and buttons and message.id >= newest.id:
            self.panels[message.viewer] = message
        elif message.viewer is None and "Join" in buttons:
            self.table = message
        if play := next((b for b in buttons.values() if b["custom_id"].startswith("PlayMove:")), None):
            control = read_control(play["custom_id"])
            table_id, turn = control.table_id, control.turn
            if "Your turn" in text_of(message.components) and (table_id, turn) != self.turn:
                self.crowd.handover_times += [time.perf_counter() - self.last_tap] if self.last_tap else []
                self.turn = (table_id, turn)
            self.crowd.moves_shown[table_id] = max(turn, self.crowd.moves_shown.get(table_id, 0))
            self.table_ids[message.viewer] = table_id
        self.changed.set()

    async def tap(self, user, label, on=None):
        message = on or self.panels[user]
        if any(name.startswith(label) for name in buttons_of(message.components)):
            custom_id = button_id(message.components, label)
            self.crowd.on_tap(self, custom_id)
            self.crowd.answer_times.append(await self.standin.click(self.guild_id, user, message, custom_id))

    async def sit_down(self):
        while not await self.opens_a_table():  # noqa: ASYNC110
            await asyncio.sleep(1)
        await self.join_and_deal()

    async def opens_a_table(self):
        """False if the bot asks them to wait."""
        self.answer = None
        await self.standin.command(self.guild_id, self.channel_id, self.users[0], "start")
        return "too busy" not in text_of((await self.until(lambda: self.answer)).components)

    async def join_and_deal(self):
        for user in self.users[1:]:
            await self.tap(user, "Join", on=await self.until(lambda: self.table))
        await self.until(lambda: len(self.panels) == len(self.users))
        # The last table's panel can get one more edit before the new one comes.
        await self.until(lambda: "Deal" in buttons_of(self.panels[self.users[0]].components))
        await self.tap(self.users[0], "Deal")
        await self.until(lambda: all(hand_of(panel.components) for panel in self.panels.values()))

    async def ask_for_hands(self):
        for user in self.users:
            await self.standin.command(self.guild_id, self.channel_id, user, "hand")

    async def until(self, condition, seconds=PATIENCE_SECONDS):
        async with asyncio.timeout(seconds):
            while not (found := condition()):
                self.changed.clear()
                await self.changed.wait()
        return found

    def next_to_act(self):
        for user, panel in self.panels.items():
            if re.search("Your turn|Hurry|🏆", text_of(panel.components)):
                return user
        return None

    async def act(self, least_clicks=0):
        """Returns whether it was a move."""
        user = await self.until(self.next_to_act, seconds=self.crowd.patience)
        panel = self.panels[user].components
        if not (taps := taps_for_turn(panel, longest_lead=2 if least_clicks else 5)):
            if "🏆" in text_of(panel):  # Its button says whose result it is: an edit can land late.
                self.crowd.results_shown.add(read_control(button_id(panel, "Review")).table_id)
            self.last_tap = None
            await self.tap(user, "Play again")
            return False
        dither = [str(hand_of(panel)[0]), "Clear"] if len(taps) == 1 else ["Clear"]
        for label in (dither if len(taps) < least_clicks else []) + taps:
            self.last_tap = time.perf_counter()
            await self.tap(user, label)
        self.crowd.move_times.append(time.perf_counter())
        return True

    async def play(self, pace, least_clicks):
        due = time.perf_counter() + self.crowd.chance.uniform(0, pace)
        lost_touch = False
        while True:
            await asyncio.sleep(due - time.perf_counter())
            try:
                await self.standin.ready.wait()
                if lost_touch and self.crowd.asks_for_hands:  # A restart ends the pushes.
                    await self.ask_for_hands()
                lost_touch = False
                if await self.act(least_clicks) or not self.next_to_act():
                    due = max(due + pace, time.perf_counter() - pace)
            except (ConnectionError, TimeoutError):
                lost_touch = True
                self.crowd.interruptions += 1
                await asyncio.sleep(0.05)


class Crowd:
    def __init__(self, standin, tables, people=4, patience=10):
        self.standin, self.patience, self.chance = standin, patience, Random(1)
        self.asks_for_hands = True  # After an unanswered click.
        self.on_tap = lambda party, custom_id: None
        self.parties = [Party(self, number, people) for number in range(tables)]
        self.answer_times, self.move_times, self.handover_times, self.interruptions = [], [], [], 0
        self.moves_shown, self.results_shown, self._audited = {}, set(), set()
        by_channel = {party.channel_id: party for party in self.parties}
        standin.on_message = lambda message: by_channel[message.channel_id].see(message)

    async def sit_down(self):
        for start in range(0, len(self.parties), 10):
            await asyncio.gather(*(party.sit_down() for party in self.parties[start : start + 10]))

    @asynccontextmanager
    async def playing(self, pace, least_clicks=0):
        """A move every `pace` seconds at each table."""
        everyone = asyncio.gather(*(party.play(pace, least_clicks) for party in self.parties))
        try:
            yield
        finally:
            everyone.cancel()
            with suppress(asyncio.CancelledError):
                await everyone

    def audit(self, path):
        """Counts of what went wrong, all 0 if nothing did. Read-only, so the bot recovers the file itself."""
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
            moves = database.execute(
                "SELECT table_id, number, seat, move FROM moves ORDER BY 1, 2"
            ).fetchall()
            hands = dict(database.execute("SELECT table_id, hands FROM deals"))
            results = database.execute("SELECT table_id, seat, penalty FROM results ORDER BY 1, 2").fetchall()
            integrity = database.execute("PRAGMA integrity_check").fetchall()
        rules = Rules.preset("classic")
        games = {
            table: GameController(rules, map(parse_cards, dealt.split("/"))) for table, dealt in hands.items()
        }
        for table, _, seat, move in moves:
            games[table].apply(seat, None if move == "pass" else Play.parse(move))
        due = {
            (table, *score)
            for table, game in games.items()
            if game.finished
            for score in enumerate(game.penalties)
        }
        vanished, self._audited = self._audited - set(moves), set(moves)
        stored = {table: len(game.history) for table, game in games.items()}
        return {
            "moves lost": len(vanished)
            + sum(max(0, n - stored.get(t, 0)) for t, n in self.moves_shown.items()),
            "results lost": len(due - set(results))
            + len(self.results_shown - {table for table, _, _ in results}),
            "results doubled or wrong": len(results) - len(due & set(results)),
            "integrity faults": int(integrity != [("ok",)]),
        }
