"""A seeded walk over joins, leaves, clicks, timeouts and restarts, checking what must always hold."""

import asyncio
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import mkdtemp

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.storage.records import Phase
from bot.tables.recovery import recover
from tests.world import World, check_scores, labels

anyone = st.integers(0, 4)
any_button = st.integers(0, 99)


class Channel(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner, self.stack = asyncio.Runner(), AsyncExitStack()
        self.run = self.runner.run
        self.world = self.run(self.stack.enter_async_context(World.running(Path(mkdtemp(dir=".")) / "db")))
        self.aimed, self.moves = [], []

    @initialize(seated=st.integers(1, 4), dealt=st.booleans(), seed=st.integers(0, 999))
    def open_a_table(self, seated, dealt, seed):
        self.world.seed = seed

        async def begin():
            self.people = [self.world.person(f"P{n}", manage_messages=n in (1, 4)) for n in range(5)]
            await (self.world.deal if dealt else self.world.lobby)(self.people[:seated])

        self.run(begin())

    @rule(who=anyone, name=st.sampled_from(["start", "start", "hand", "leave", "end", "duel"]))
    def command(self, who, name):
        self.run(self.people[who].command(name))

    @rule(who=anyone, which=any_button, in_public=st.booleans(), late=st.booleans())
    def click(self, who, which, in_public, late):
        person = self.people[who]
        if messages := [m for m in (self.world.public() if in_public else person.panels) if labels(m)]:
            message = messages[-1]
            self.aimed.append(person.aim(labels(message)[which % len(labels(message))], on=message))
            if not late:
                self.fire(self.aimed.pop())

    @rule()
    def late_clicks_land_together(self):
        aimed, self.aimed = self.aimed, []
        self.fire(*aimed)

    @rule(rounds=st.integers(1, 8))
    def play_properly(self, rounds):
        async def play():
            for person in self.people * rounds:
                if person.hand:
                    await person.tap("Clear")
                    await person.take_turn()
                await self.world.wait(0.5)

        self.run(play())

    @rule(seconds=st.sampled_from([1, 5, 31, 61, 200, 1000]))
    def time_passes(self, seconds):
        self.run(self.world.wait(seconds))

    @rule()
    def restart(self):
        self.run(self.world.simulator.restart())

    def fire(self, *clicks):
        async def together():
            for click in clicks:
                click()
            await self.world.env.settle()

        self.run(together())

    @invariant()
    def memory_matches_disk(self):
        stored = self.run(recover(self.world.simulator.database)).tables
        assert sorted(self.world.simulator.bot.tables, key=lambda table: table.id) == [
            table for table in stored if table.phase is not Phase.CLOSED
        ]

    @invariant()
    def no_move_is_lost_and_every_score_is_right(self):
        before, self.moves = self.moves, self.world.moves()
        assert self.moves[: len(before)] == before
        check_scores(self.world)

    def teardown(self):
        try:
            self.run(self.world.wait(5 * 24 * 3600))
            assert {phase for phase, _ in self.world.endings()} <= {"closed"}, "no table stalls"
            assert self.world.sql("SELECT * FROM postings") == []
        finally:
            self.run(self.stack.aclose())
            self.runner.close()


TestChannel = Channel.TestCase
TestChannel.settings = settings(
    max_examples=10,
    stateful_step_count=30,
    suppress_health_check=list(HealthCheck),
    phases=["generate"],  # Shrinking takes minutes.
)
