"""Seeded walks over all that can happen on a game night, checking after each step what always holds."""

from math import inf
from random import Random

import pytest

from bot.demo.script import taps_for_turn
from bot.storage.records import Phase
from bot.tables.recovery import recover
from bot.tables.steps import groups
from tests.journeys.test_bars import bar
from tests.journeys.test_house_rules import set_for_server
from tests.night import choose_role, table_of
from tests.world import check_scores, labels

FEWEST_STEPS, MOST_STEPS = 30, 400
TYPED_TURNS = 4  # Before the rest of a deal is played in one step.

# How to tell that a step was really taken, and not only refused.
SIGNS = {
    "seated from the list": lambda table: table.group.newcomers and table.previous_id,
    "seat taken over": lambda table: table.group.newcomers and table.group.reseated_after,
    "loser gave way": lambda table: table.group.gave_way,
    "second table": lambda table: table.opened_by in table.group.newcomers and not table.previous_id,
    "players called": lambda table: table.group.called_role,
    "vote": lambda table: table.group.vote,
    "removal": lambda table: table.group.removed,
    "gone private": lambda table: table.group.left_channel,
}


class Walk:
    def __init__(self, world, seed, seated, late, options):
        self.world, self.random = world, Random(seed)
        self.seated, self.late, self.options = seated, late, options
        self.people = [world.person(f"P{n}", manage_messages=n in (1, 6)) for n in range(7)]
        self.admin = world.person("Admin", world.guild.create_text_channel("staff"), manage_guild=True)
        self.aimed, self.moves, self.dealt_to = [], [], []
        self.barred, self.cap, self.reached = set(), inf, set()

    @property
    def table(self):
        return table_of(self.world)

    def anyone(self, besides=()):
        return self.random.choice([person for person in self.people if person not in besides])

    def with_ids(self, ids):
        return [person for person in self.people if person.id in ids]

    async def step(self):
        if self.table is None and self.random.random() < 0.7:
            return await self.open_a_table()
        weights = {
            self.command: 3,
            self.click: 4,
            self.late_clicks_land_together: 1,
            self.several_tap_at_once: 3,
            self.all_who_are_offered_it_tap: 1,
            self.time_passes: 3,
            self.bar_or_lift: 1,
            self.cap_the_clock: 0.3,
            self.world.simulator.restart: 1,
        }
        if self.table:
            weights[self.remove] = 3 if self.table.scored else 1
            weights[self.stranger_starts] = 3 if self.table.attending == 1 else 0.5
            weights[self.play_properly] = 2 * bool(self.table.seats_to_act)
            weights[self.move_on] = 6
        [step] = self.random.choices(list(weights), list(weights.values()))
        return await step()

    async def open_a_table(self):
        people = [person for person in self.people if person.id not in self.barred]
        host, *_ = await self.world.lobby(people[: self.seated])
        await host.set_options(*self.options)
        for person in people[self.seated :][: self.late]:
            await self.fire(person.aim("Join", on=self.world.table()))

    async def command(self):
        await self.anyone().command(self.random.choice(["start", "hand", "leave", "leave", "end", "duel"]))

    async def click(self):
        person = self.anyone()
        if messages := [m for m in self.random.choice([self.world.public(), person.panels]) if labels(m)]:
            if (label := self.random.choice(labels(messages[-1]))) == "Review":
                return  # It takes seconds, and changes no table.
            self.aimed.append(person.aim(label, on=messages[-1]))
            if self.random.random() < 0.6:
                await self.fire(self.aimed.pop())

    async def late_clicks_land_together(self):
        aimed, self.aimed = self.aimed, []
        await self.fire(*aimed)

    async def several_tap_at_once(self):
        wanted = ("Join", "Join next", "Agree", "Next deal", "Play again")
        if shown := [(label, m) for m in self.world.public() for label in labels(m) if label in wanted]:
            label, message = self.random.choice(shown)
            people = self.random.sample(self.people, self.random.randint(1, 4))
            await self.fire(*(person.aim(label, on=message) for person in people))

    async def all_who_are_offered_it_tap(self):
        wanted = ("Open a second table", "Call players", "Open a table")
        shown = [(p, label, m) for p in self.people for m in p.private for label in labels(m)]
        await self.fire(*(person.aim(label, on=m) for person, label, m in shown if label in wanted))

    async def time_passes(self, seconds=None):
        before = self.table
        await self.world.wait(seconds or self.random.choice([1, 5, 31, 61, 121, 121, 200, 1000]))
        if before and self.table and before.seats == self.table.seats and before.host != self.table.host:
            self.reached.add("idle host")

    async def bar_or_lift(self):
        person = self.random.choice(self.with_ids(self.barred) if len(self.barred) == 2 else self.people)
        if self.table and self.table.group.waiting and self.random.random() < 0.5:
            [person] = self.with_ids([self.table.group.waiting[0].id])
            self.reached.add("barred while waiting")
        await bar(self.admin, person, "Lift the bar" if person.id in self.barred else "Bar them")
        self.barred ^= {person.id}

    async def cap_the_clock(self):
        self.cap = self.random.choice([15, 30])
        await set_for_server(self.admin, "Longest turn time", f"{self.cap} seconds")
        self.reached.add("clock capped")

    async def remove(self):
        hosts = self.with_ids([self.table.host_id])
        remover = self.random.choice([*hosts, *hosts, self.people[6], self.anyone()])
        await remover.command("remove", player=self.anyone(besides=[remover]).name)

    async def stranger_starts(self):
        await self.world.wait(self.random.choice([1, 121]))
        seated = self.with_ids([seat.user_id for seat in self.table.seats]) if self.table else []
        await self.anyone(besides=seated).command("start")

    async def play_properly(self):
        for person in self.people * self.random.randint(1, 3):
            if person.hand and "Clear" in labels(person.panel):
                await self.fire(person.aim("Clear"))
                for label in taps_for_turn(person.panel.components) or ():
                    await self.fire(person.aim(label))
            await self.world.wait(0.5)

    async def move_on(self):
        """As those seated would: from a lobby to its deal, to the result, and to the next."""
        here = self.with_ids([seat.user_id for seat in self.table.seats if seat.attended])
        if self.table.phase is not Phase.PLAYING:
            await self.world.wait(2)
            shown = self.world.table() if self.table else None
            for label in {"Deal", "Next deal", "Play again"}.intersection(labels(shown) if shown else []):
                await self.fire(*(person.aim(label, on=shown) for person in here))
            return
        for _ in range(TYPED_TURNS):
            if not ((table := self.table) and table.seats_to_act):
                return
            for seat in table.people_to_act:
                [person] = self.with_ids([table.seats[seat].user_id])
                await person.command("play", cards=table.position.computer_move(seat, "easy"))
            await self.world.wait(1)
        if self.table and self.table.seats_to_act and not self.table.paused:
            await self.world.play_out(self.table, lambda position, seat: position.computer_move(seat, "easy"))

    async def fire(self, *clicks):
        for click in clicks:
            click()
        await self.world.env.settle()

    async def check(self):
        world = self.world
        tables = sorted(world.simulator.bot.tables, key=lambda table: table.id)
        stored = (await recover(world.simulator.database)).tables
        for table, on_disk in zip(tables, [t for t in stored if t.phase is not Phase.CLOSED], strict=True):
            # Just after a restart, a table's new deadlines have yet to be saved.
            assert table == on_disk or world.simulator.bot.tables.is_stopped(table)

        before, self.moves = self.moves, world.sql("SELECT * FROM moves")
        assert set(before) <= set(self.moves), "no move is lost"
        check_scores(world)
        before = self.dealt_to
        self.dealt_to = world.sql("SELECT table_id, seat, user_id FROM seats JOIN deals USING (table_id)")
        assert set(before) <= set(self.dealt_to), "a dealt hand never changes its owner"

        for table in tables:
            self.check_places(table)
            assert sum(tally.net for tally in groups.evening(table)) == 0
            assert table.turn_seconds <= self.cap or not table.channel_id
            self.reached |= {name for name, shows in SIGNS.items() if shows(table)}

    def check_places(self, table):
        seated, waiting = [seat.person for seat in table.seats if seat.person], table.group.waiting
        ids = [person.id for person in (*seated, *waiting)]
        assert len(set(ids)) == len(ids), "nobody has two places"
        assert not (waiting and table.phase is Phase.LOBBY and len(seated) < table.size)
        playing_on = [*waiting, *(seat.person for seat in table.seats if seat.may_play_again)]
        assert not any(groups.is_removed(table, person.id) for person in playing_on)
        here = [*waiting, *(seat.person for seat in table.seats if seat.attended)]
        assert not self.barred & {person.id for person in here}


@pytest.mark.parametrize(
    ("seed", "seated", "late", "options", "to_reach"),
    [
        (1, 1, 0, (), {"gone private", "players called"}),
        (2, 2, 0, (), {"idle host", "seated from the list", "clock capped"}),
        (3, 4, 3, (), {"second table", "barred while waiting"}),
        (4, 4, 2, ("biggest loser",), {"loser gave way", "removal"}),
        (5, 4, 2, ("Match of 5",), {"seat taken over"}),
        (6, 3, 0, ("Match of 3", "biggest loser"), {"vote"}),
    ],
)
async def test_a_walk(world, seed, seated, late, options, to_reach):
    """It goes on until it has taken the steps that it is there for."""
    world.seed, world.seed_step = seed, 1
    walk = Walk(world, seed, seated, late, options)
    await choose_role(walk.admin, world.guild.create_role("Players", mentionable=True))
    await walk.open_a_table()
    # By chance alone, these two take hundreds of steps.
    if "idle host" in to_reach:
        await walk.time_passes(121)
    for _ in range(3 if "loser gave way" in to_reach else 0):
        await walk.move_on()
        await walk.check()
    for steps in range(MOST_STEPS):
        await walk.step()
        await walk.check()
        if steps >= FEWEST_STEPS and to_reach <= walk.reached:
            break
    assert to_reach - walk.reached == set()

    await world.wait(24 * 3600)
    assert {phase for phase, _ in world.endings()} == {"closed"}, "no table stalls"
    assert world.sql("SELECT * FROM postings") == world.sql("SELECT * FROM table_groups") == []
