"""A seeded walk over joins, leaves, removals, clicks, timeouts and restarts, checking what always holds."""

import asyncio
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import mkdtemp

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.storage.records import Phase
from bot.tables.recovery import recover
from bot.tables.steps import groups
from tests.night import choose_role
from tests.world import World, check_scores, labels

anyone = st.integers(0, 6)
any_button = st.integers(0, 99)
any_options = st.sampled_from([("Match of 3",), ("biggest loser",), ("Match of 3", "biggest loser"), ()])


class Channel(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner, self.stack = asyncio.Runner(), AsyncExitStack()
        self.run = self.runner.run
        self.world = self.run(self.stack.enter_async_context(World.running(Path(mkdtemp(dir=".")) / "db")))
        self.aimed, self.moves, self.dealt_to = [], [], []

    @initialize(seated=st.integers(1, 4), dealt=st.booleans(), seed=st.integers(0, 999), options=any_options)
    def open_a_table(self, seated, dealt, seed, options):
        self.world.seed = seed

        async def begin():
            self.people = [self.world.person(f"P{n}", manage_messages=n in (1, 4)) for n in range(7)]
            role = self.world.guild.create_role("Players", mentionable=True)
            await choose_role(self.world.person("Admin", manage_guild=True), role)
            host, *_ = await self.world.lobby(self.people[:seated])
            await host.set_options(*options)
            if dealt:
                await host.tap("Deal")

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

    @rule(
        people=st.sets(anyone, min_size=1, max_size=3),
        label=st.sampled_from(["Join next", "Agree", "Next deal", "Play again"]),
    )
    def several_tap_at_once(self, people, label):
        if shown := [message for message in self.world.public() if label in labels(message)]:
            self.fire(*(self.people[who].aim(label, on=shown[-1]) for who in sorted(people)))

    @rule(who=st.sampled_from([0, 0, 1, 4]), whom=anyone)
    def remove(self, who, whom):
        self.run(self.people[who].command("remove", player=self.people[whom].name))

    @rule()
    def finish_the_deal(self):
        async def play():
            for _ in range(200):
                table = self.world.simulator.bot.tables.in_channel(self.world.channel.id)
                if not (table and table.seats_to_act):
                    break
                for seat in table.people_to_act:
                    [person] = [p for p in self.people if p.id == table.seats[seat].user_id]
                    await person.command("play", cards=table.position.computer_move(seat, "easy"))
                await self.world.wait(1)

        self.run(play())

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

    @rule(seconds=st.sampled_from([1, 5, 31, 61, 121, 200, 1000]))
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

    @invariant()
    def a_dealt_hand_never_changes_its_owner(self):
        before, self.dealt_to = (
            self.dealt_to,
            self.world.sql("SELECT table_id, seat, user_id FROM seats JOIN deals USING (table_id)"),
        )
        assert set(before) <= set(self.dealt_to)

    @invariant()
    def everyone_is_in_their_place(self):
        for table in self.world.simulator.bot.tables:
            seated, waiting = [seat.person for seat in table.seats if seat.person], table.group.waiting
            ids = [person.id for person in (*seated, *waiting)]
            assert len(set(ids)) == len(ids), "nobody has two places"
            assert not (waiting and table.phase is Phase.LOBBY and len(seated) < table.size)
            taking_part = [*waiting, *(seat.person for seat in table.seats if seat.may_play_again)]
            assert not any(groups.is_removed(table, person.id) for person in taking_part)
            assert sum(tally.net for tally in groups.evening(table)) == 0

    def teardown(self):
        try:
            self.run(self.world.wait(5 * 24 * 3600))
            assert {phase for phase, _ in self.world.endings()} <= {"closed"}, "no table stalls"
            assert (
                self.world.sql("SELECT * FROM postings") == self.world.sql("SELECT * FROM table_groups") == []
            )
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
