"""A seeded walk over all that people can do, at a game night and beside it."""

from functools import partial
from math import inf
from random import Random
from typing import NamedTuple

from bot.demo.script import button_id, buttons_of, cards_in, taps_for_turn
from bot.features.review.feature import TryFromHere
from bot.storage.records import PASS, Phase
from bot.tables.steps import groups
from tests.collisions import CHANNELS, only_named_tables_change
from tests.double_taps import buttons_by_spot, counts_every_tap, tap_twice
from tests.journeys.test_bars import bar
from tests.journeys.test_house_rules import set_for_server
from tests.journeys.test_strikes import rebuilt, totals
from tests.night import table_of
from tests.person import text
from tests.seats import nobody_loses_a_place_unawares
from tests.stored import unfinished
from tests.world import check_scores, labels

SENT_TWICE = 0.15
FEATURES_COMMANDS = ["learn", "practice", "daily", "puzzle"] * 3 + [
    "leaderboard",
    "history",
    "rules",
    "help",
    "settings",
]
NOT_TAPPED = ("Review", "Download", "Forget me")  # The first two take seconds, and the last has its own step.
OFTEN_TAPPED_TWICE = ("PassTurn", "QueuePass", "StartDeal", "PlayAgain", "Join")
TYPED_TURNS = 4  # Before the rest of a deal is played in one step.

# How to tell that a step was really taken, and not only refused.
SIGNS = {
    "seated from the list": lambda table: table.arrangements.newcomers and table.previous_id,
    "seat taken over": lambda table: table.arrangements.newcomers and table.match_seats.reseated_after,
    "loser gave way": lambda table: table.arrangements.sitting_out,
    "second table": lambda table: table.opened_by in table.arrangements.newcomers and not table.previous_id,
    "players called": lambda table: table.arrangements.called_role,
    "vote": lambda table: table.arrangements.vote,
    "removal": lambda table: table.group.removed,
    "gone private": lambda table: table.arrangements.left_channel,
    "seats held": lambda table: table.arrangements.reserved_until,
    "play queued": lambda table: any(seat.queued_move not in (None, PASS) for seat in table.seats),
}


class Tapped(NamedTuple):
    text: str
    private: bool
    custom_id: str


class Walk:
    def __init__(self, world, seed, seated, late, options, people=7, away_from_the_table=0.15):
        self.world, self.random, self.channel = world, Random(seed), world.channel
        self.seated, self.late, self.options = seated, late, options
        self.people = [world.person(f"P{n}", manage_messages=n in (1, 6)) for n in range(people)]
        self.away_from_the_table, self.tapped = away_from_the_table, {}
        self.admin = world.person("Admin", world.guild.create_text_channel("staff"), manage_guild=True)
        self.aimed, self.moves, self.dealt_to = [], [], []
        self.barred, self.cap, self.reached = set(), inf, set()

    @property
    def table(self):
        return table_of(self.world, self.channel)

    def anyone(self, besides=()):
        return self.random.choice([person for person in self.people if person not in besides])

    def with_ids(self, ids):
        return [person for person in self.people if person.id in ids]

    async def step(self):
        async with nobody_loses_a_place_unawares(self.world, self.people):
            await self.any_step()

    async def any_step(self):
        if self.random.random() < self.away_from_the_table:
            steps = {
                self.use_a_feature: 4,
                self.tap_a_private_table: 8,
                self.type_to_any_table: 6,
                self.double_tap: 2,
                self.try_from_a_review: 1,
                self.strike_or_restore: 0.3,
                self.be_forgotten: 0.2,
            }
            return await self.random.choices(list(steps), list(steps.values()))[0]()
        if self.table is None and self.random.random() < 0.7:
            return await self.open_a_table()
        weights = {
            self.command: 3,
            self.click: 4,
            self.double_tap: 2,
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
        if self.table and self.table.is_slow:
            weights[self.cap_the_clock] = 0
            weights[self.queue_a_play] = 4 * bool(self.table.seats_to_act)
        [step] = self.random.choices(list(weights), list(weights.values()))
        return await step()

    async def open_a_table(self):
        people = [person for person in self.people if person.id not in self.barred]
        host, *_ = await self.world.lobby(people[: self.seated])
        await host.command("hand", table="channel")
        await host.set_options(*self.options)
        for person in people[self.seated :][: self.late]:
            await self.fire(self.aim(person, "Join", on=self.world.table(self.channel)))

    async def command(self):
        await self.send(self.anyone(), self.random.choice(["start", "hand", "leave", "leave", "end", "duel"]))

    async def click(self):
        person = self.anyone()
        if messages := [
            m for m in self.random.choice([self.world.public(self.channel), person.panels]) if labels(m)
        ]:
            if (label := self.random.choice(labels(messages[-1]))) == "Review":
                return  # It takes seconds, and changes no table.
            self.aimed.append(self.aim(person, label, on=messages[-1]))
            if self.random.random() < 0.6:
                await self.fire(self.aimed.pop())

    async def double_tap(self):
        await self.world.wait(2)  # So that the first tap is not itself the second of a pair.
        person = self.anyone()
        buttons = buttons_by_spot(person.panel) if person.panels else {}
        spots = [
            spot
            for spot, button in buttons.items()
            if not counts_every_tap(button) and button.get("label") not in NOT_TAPPED
        ]
        moves = [spot for spot in spots if buttons[spot]["custom_id"].startswith(OFTEN_TAPPED_TWICE)]
        if spots and await tap_twice(self, person, self.random.choice(spots + moves * 5)):
            self.reached.add("double tap")

    async def late_clicks_land_together(self):
        aimed, self.aimed = self.aimed, []
        await self.fire(*aimed)

    async def several_tap_at_once(self):
        wanted = ("Join", "Join next", "Agree", "Next deal", "Play again")
        if shown := [
            (label, m) for m in self.world.public(self.channel) for label in labels(m) if label in wanted
        ]:
            label, message = self.random.choice(shown)
            people = self.random.sample(self.people, self.random.randint(1, min(4, len(self.people))))
            await self.fire(*(self.aim(person, label, on=message) for person in people))

    async def all_who_are_offered_it_tap(self):
        wanted = ("Open a second table", "Call players", "Open a table")
        shown = [(p, label, m) for p in self.people for m in p.private for label in labels(m)]
        await self.fire(*(self.aim(person, label, on=m) for person, label, m in shown if label in wanted))

    async def time_passes(self, seconds=None):
        before = self.table
        waits = [121, 2800, 3601] if before and before.is_slow else [1, 5, 31, 61, 121, 121, 200, 1000]
        await self.world.wait(seconds or self.random.choice(waits))
        if before and self.table and before.seats == self.table.seats and before.host != self.table.host:
            self.reached.add("idle host")

    async def bar_or_lift(self, odds_of_someone_waiting=0.5):
        person = self.random.choice(self.with_ids(self.barred) if len(self.barred) == 2 else self.people)
        if self.table and self.table.group.waiting and self.random.random() < odds_of_someone_waiting:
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
        remover = self.random.choice([*hosts, *hosts, self.people[-1], self.anyone()])
        await self.send(remover, "remove", player=self.anyone(besides=[remover]).name)

    async def stranger_starts(self):
        await self.world.wait(self.random.choice([1, 121]))
        seated = self.with_ids([seat.user_id for seat in self.table.seats]) if self.table else []
        if len(seated) < len(self.people):
            await self.send(self.anyone(besides=seated), "start")

    async def play_properly(self):
        for person in self.people * self.random.randint(1, 3):
            if person.hand and "Clear" in labels(person.panel):
                await self.fire(self.aim(person, "Clear"))
                for label in taps_for_turn(person.panel.components) or ():
                    await self.fire(self.aim(person, label))
            await self.world.wait(0.5)

    async def queue_a_play(self):
        """Their highest card, once they have said whether the bot may pass for them."""
        for person in self.with_ids([seat.user_id for seat in self.table.seats if seat.attended]):
            await self.send(person, "hand", table="channel")
            for wanted in (
                self.random.choice(["Yes, pass", "No, call"]),
                *map(str, person.hand[-1:]),
                "Queue ",
            ):
                if person.panels and any(label.startswith(wanted) for label in labels(person.panel)):
                    await self.fire(self.aim(person, wanted))
                    await self.world.wait(1)

    async def move_on(self):
        """As those seated would: from a lobby to its deal, to the result, and to the next."""
        here = self.with_ids([seat.user_id for seat in self.table.seats if seat.attended])
        if self.table.phase is not Phase.PLAYING:
            await self.world.wait(2)
            shown = self.world.table(self.channel) if self.table else None
            for label in {"Deal", "Next deal", "Play again"}.intersection(labels(shown) if shown else []):
                await self.fire(*(self.aim(person, label, on=shown) for person in here))
            return
        for _ in range(TYPED_TURNS):
            if not ((table := self.table) and table.seats_to_act):
                return
            for seat in table.people_to_act:
                [person] = self.with_ids([table.seats[seat].user_id])
                await self.send(person, "hand", table="channel")
                await self.send(person, "play", cards=table.position.computer_move(seat, "easy"))
            await self.world.wait(1)
        if self.table and self.table.seats_to_act and not self.table.paused:
            await self.world.play_out(self.table, lambda position, seat: position.computer_move(seat, "easy"))

    async def use_a_feature(self):
        person, name = self.anyone(), self.random.choice(FEATURES_COMMANDS)
        await self.send(person, name)
        if name == "daily" and "Play today's deal" in labels(person.private[-1]):
            await self.fire(self.aim(person, "Play today's deal", on=person.private[-1]))
        if name == "puzzle" and (offered := await person.suggestions("")):
            await self.send(person, "play", cards=offered[-1]["value"])

    async def tap_a_private_table(self):
        """Any that they can scroll to, and then the panel that that brings down."""
        person = self.anyone()
        for message in self.random.sample(person.private[-4:], min(1, len(person.private))):
            for _ in range(self.random.randint(1, 3)):
                enabled = [
                    label for label, b in buttons_of(message.components).items() if not b.get("disabled")
                ]
                if choices := [label for label in enabled if label not in NOT_TAPPED and not cards_in(label)]:
                    await self.fire(self.aim(person, self.random.choice(choices), on=message))
                if not person.private:
                    return
                message = person.private[-1]

    async def type_to_any_table(self):
        person = self.anyone()
        if self.random.random() < 0.2:
            await self.send(person, "end")
        elif self.random.random() < 0.3:
            await self.send(person, "leave")
            if "Yes, leave" in labels(person.private[-1]):
                self.reached.add("asked first")
                if self.random.random() < 0.4:
                    await self.fire(self.aim(person, "Yes, leave", on=person.private[-1]))
        else:
            offered = [choice["value"] for choice in await person.suggestions("")]
            await self.send(person, "play", cards=self.random.choice(offered or ["pass"]))
            await self.world.wait(3)

    async def try_from_a_review(self):
        """By the button alone, since working out a review takes seconds."""
        person = self.anyone()
        own_moves = self.world.sql(
            "SELECT table_id, number FROM moves JOIN seats USING (table_id, seat) "
            "WHERE user_id = ? AND cause = 'player' AND table_id IN (SELECT table_id FROM results)",
            person.id,
        )
        if own_moves:
            page = (await person.command("help")).response
            await self.fire(self.aim_at(person, page, TryFromHere(*self.random.choice(own_moves)).custom_id))

    async def strike_or_restore(self):
        await self.send(self.admin, "strike", "bigtwo-admin", deal=1)
        for label in labels(self.admin.private[-1])[:1]:
            await self.admin.tap(label, on=self.admin.private[-1])  # It names a deal, and not its table.
            self.reached.add("strike")
        await self.admin.command("season", "bigtwo-admin")
        if "End the season" in labels(self.admin.private[-1]):
            await self.admin.tap("End the season", on=self.admin.private[-1])

    async def be_forgotten(self):
        person = self.anyone()
        await person.command("forget-me")
        if "Forget me" in labels(person.private[-1]):
            await person.tap("Forget me", on=person.private[-1])
            self.moves, self.dealt_to = (
                [],
                [],
            )  # Their private tables have gone, and their seats are nobody's.

    def aim(self, person, label, on=None):
        message = on or person.panel
        return self.aim_at(person, message, button_id(message.components, label))

    def aim_at(self, person, message, custom_id):
        click = self.world.simulator.aim_click(person.actor, message, custom_id)
        tapped = Tapped(text(message), message.ephemeral, custom_id)

        def fire():
            self.world.answers.append(answer := click())
            self.tapped[answer._interaction.id] = tapped

        return fire

    async def perhaps_twice(self, act):
        """Discord's round trip makes people send things twice. Returns the names of what changed."""
        async with only_named_tables_change(self.world, self.tapped) as changed:
            await act()
        if self.random.random() < SENT_TWICE:
            async with only_named_tables_change(self.world, self.tapped) as changed_again:
                await act()
            assert changed_again <= changed, "a repeat reaches no other table"
            self.reached.add("twice")
        self.reached |= changed
        return changed

    async def send(self, person, name, *group, **options):
        changed = await self.perhaps_twice(lambda: person.command(name, *group, **options))
        assert name not in ("end", "remove") or changed <= {CHANNELS}

    async def fire(self, *clicks):
        async def land(times):
            for click in clicks * times:
                click()
            await self.world.env.settle()
            self.world.checks.check_sight()  # Before their next command covers a hand that this has brought.

        await self.perhaps_twice(partial(land, 2 if self.random.random() < SENT_TWICE else 1))

    async def check(self):
        world = self.world
        tables = sorted(world.simulator.bot.tables, key=lambda table: table.id)
        idle = world.simulator.bot.tables.idle
        stored = await unfinished(world.simulator.database)
        for table, on_disk in zip(
            tables, [t for t in stored if t.phase is not Phase.CLOSED and t.id not in idle], strict=True
        ):
            # Just after a restart, a table's new deadlines have yet to be saved. And every restart clears
            # the time that a host has used up, so that needn't be.
            as_loaded = on_disk.with_arrangements(host_waited_for=0)
            assert table in (on_disk, as_loaded) or world.simulator.bot.tables.is_stopped(table)

        before, self.moves = self.moves, world.sql("SELECT * FROM moves")
        assert set(before) <= set(self.moves), "no move is lost"
        check_scores(world, where="number > 0")
        before = self.dealt_to
        self.dealt_to = world.sql("SELECT table_id, seat, user_id FROM seats JOIN deals USING (table_id)")
        assert set(before) <= set(self.dealt_to), "a dealt hand never changes its owner"

        for table in tables:
            self.check_places(table)
            assert sum(tally.net for tally in groups.evening(table)) == 0
            assert table.turn_seconds <= self.cap or not table.channel_id
            self.reached |= {name for name, shows in SIGNS.items() if shows(table)}

    async def check_that_all_ends(self):
        for seconds in (24 * 3600, 7 * 24 * 3600):
            await self.world.wait(seconds)
            assert not any(table.mode.has_clock for table in self.world.simulator.bot.tables), (
                "no table stalls"
            )
        assert {phase for phase, _ in self.world.endings()} == {"closed"}
        assert totals(self.world) == rebuilt(self.world)
        for leftovers in ("postings", "table_groups", "visits"):
            assert self.world.sql(f"SELECT * FROM {leftovers}") == []

    def check_places(self, table):
        seated, waiting = [seat.person for seat in table.seats if seat.person], table.group.waiting
        ids = [person.id for person in (*seated, *waiting)]
        assert len(set(ids)) == len(ids), "nobody has two places"
        assert not (waiting and table.phase is Phase.LOBBY and len(seated) < table.size)
        playing_on = [*waiting, *(seat.person for seat in table.seats if seat.may_play_again)]
        assert not any(groups.is_removed(table, person.id) for person in playing_on)
        here = [*waiting, *(seat.person for seat in table.seats if seat.attended)]
        assert not self.barred & {person.id for person in here}
