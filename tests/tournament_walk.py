"""A walk through tournaments, with every other step taken in their channel and in their threads."""

from bot.features.tournament.mode import spot_of
from bot.features.tournament.organising import RemoveEntrant
from bot.features.tournament.rounds import PAUSE, time_limit
from bot.features.tournament.tournament import Status, TournamentStage, Why
from tests.double_taps import buttons_by_spot, counts_every_tap, tap_twice
from tests.night import thread_of
from tests.tournament import stored_tournaments, tournament_messages
from tests.tournament_checks import check_each_deal_counts_once, check_messages, check_seats
from tests.walk import Walk
from tests.world import labels

SIGNS = {
    "round": lambda each: each.round,
    "second round": lambda each: each.round > 1,
    "two tables": lambda each: len(each.seatings) > 1,
    "podium": lambda each: each.stage is TournamentStage.FINISHED,
    "paused": lambda each: each.paused and each.stage is TournamentStage.BREAK,
    "called off": lambda each: each.why_off is Why.ORGANISER and each.round,
    "withdrawn": lambda each: each.who(Status.WITHDRAWN),
    "entrant removed": lambda each: each.who(Status.REMOVED) and each.round,
    "entrant barred": lambda each: each.who(Status.BARRED),
}


class TournamentWalk(Walk):
    def __init__(self, world, seed, plan, people=7):
        super().__init__(world, seed, 2, 0, (), people, away_from_the_table=0.4)
        self.plan, self.organiser = plan, world.person("Org", manage_events=True)
        self.people[-1] = self.organiser  # Who plays too.
        self.withdrawn = set()

    @property
    def tournament(self):
        return next((each for each in stored_tournaments(self.world) if not each.is_over), None)

    @property
    def deals(self):
        return [table for table in self.world.simulator.bot.tables if spot_of(table) and not table.scored]

    @property
    def threads(self):
        tournament = self.tournament
        ids = {
            *(tournament.threads.values() if tournament else ()),
            *(each.channel_id for each in self.deals),
        }
        return [
            thread_of(self.world, each) for each in sorted(ids) if each in self.world.env.backend.channels
        ]

    def go_to(self, channel):
        self.channel, self.people = channel, [person.at(channel) for person in self.people]

    async def any_step(self):
        self.go_to(self.world.channel)
        tournament = self.tournament
        weights = {super().any_step: 4, self.in_a_thread: 6 * bool(self.threads), self.read_the_message: 1}
        if tournament is None:
            weights[self.hold_one] = 6
        elif not tournament.has_begun:
            weights |= {self.sign_up_and_start: 5, self.come_or_go: 2, self.organise: 1}
        else:
            weights |= {
                self.play_on: 5,
                self.follow_pings: 2,
                self.come_or_go: 3,
                self.organise: 2,
                self.delete_a_thread: 0.7 * bool(self.threads),
                self.world.simulator.restart: 0.7,
                self.strike_or_restore: 0.5,
                self.bar_or_lift: 0.3,
                self.be_forgotten: 0.3,
            }
        await self.random.choices(list(weights), list(weights.values()))[0]()

    async def in_a_thread(self):
        self.go_to(self.random.choice(self.threads))
        await super().any_step()

    async def time_passes(self, seconds=None):
        """Seldom so long that everyone is withdrawn."""
        await super().time_passes(seconds or self.random.choice([1, 5, 16, 16, 31, 31, 61, 121, 200, 400]))

    async def tap(self, person, label, on=None):
        """If it is there, on their newest private message unless another is given. Perhaps twice."""
        on = on or next(reversed(person.private), None)
        if on is None or label not in labels(on):
            return
        spots = [spot for spot, button in buttons_by_spot(on).items() if button.get("label") == label]
        if self.random.random() < 0.8 or not spots or counts_every_tap(buttons_by_spot(on)[spots[0]]):
            await self.fire(self.aim(person, label, on=on))
        elif await tap_twice(self, person, spots[0], on):
            self.reached.add("double tap at a tournament")

    async def on_the_message(self, person, label):
        """Or on their own copy of it."""
        await self.world.wait(2)  # So that it is not the second tap of a pair.
        if self.random.random() < 0.2:
            await self.send(person, "tournament")
            await self.tap(person, label)
        else:
            await self.tap(person, label, on=tournament_messages(self.world)[-1])

    async def hold_one(self):
        await self.send(self.organiser, "tournament")
        await self.world.wait(2)
        await self.fire(self.aim(self.organiser, "Options", on=tournament_messages(self.world)[-1]))
        for choice in self.plan:
            await self.organiser.choose(choice, on=self.organiser.private[-1])

    async def sign_up_and_start(self):
        await self.world.wait(2)
        people = self.random.sample(self.people, len(self.people) - self.random.randint(0, 2))
        if "Join" in labels(message := tournament_messages(self.world)[-1]):
            await self.fire(*(self.aim(person, "Join", on=message) for person in people))
        await self.on_the_message(self.organiser, "Start")
        await self.tap(self.organiser, "Start now")

    async def come_or_go(self):
        tournament = self.tournament
        out = [person for person in self.people if tournament.status_of(person.id) is not Status.IN]
        for person in self.random.sample(out, min(len(out), self.random.randint(0, 3))):
            await self.on_the_message(person, "Join")
        person, label = self.anyone(), self.random.choice(["Join", "Leave", "Standings", "Options"])
        await self.on_the_message(person, label)
        if label == "Leave":
            await self.tap(person, "Yes, leave")

    async def organise(self, what=None):
        what = what or self.random.choices(["pause", "remove", "call off"], [6, 3, 1])[0]
        organiser, tournament = self.organiser, self.tournament
        await self.on_the_message(organiser, "Options")
        if what == "pause":
            offered = [
                label for label in labels(organiser.private[-1]) if "ause" in label or "Go on" in label
            ]
            await self.tap(organiser, next(iter(offered), None))
        elif what == "remove":
            await self.tap(organiser, "Remove someone")
            page, chosen = organiser.private[-1], RemoveEntrant(tournament.id, self.anyone().id).custom_id
            for option in [each for each in self.world.options(page) if each["value"] == chosen]:
                await organiser.choose(option["label"], on=page)
                await self.tap(organiser, "Remove")
        else:
            for _ in range(2):
                await self.tap(organiser, "Call it off")
                await self.world.wait(2)

    async def follow_pings(self):
        for channel in [self.world.channel, *self.threads]:
            self.go_to(channel)
            for person in self.people:
                pings = [
                    m for m in self.world.public(channel) if f"<@{person.id}>" in m.content and labels(m)
                ]
                if pings and self.random.random() < 0.8:
                    await self.fire(self.aim(person, labels(pings[-1])[0], on=pings[-1]))
                    self.reached |= {"ping followed"} if person.hand and self.deals else set()

    async def play_on(self):
        """Most of its deals, to their end."""
        if self.tournament.paused and not self.deals:
            await self.organise("pause")
        for table_id in [table.id for table in self.deals if self.random.random() < 0.8]:
            for table in [each for each in self.deals if each.id == table_id and each.seats_to_act]:
                await self.world.play_out(table, lambda position, seat: position.computer_move(seat, "easy"))
        await self.world.wait(self.random.choice([1, 16, 31, 31]))

    async def delete_a_thread(self):
        channel = self.random.choice(self.threads)
        self.reached |= {"thread deleted"} if any(t.channel_id == channel.id for t in self.deals) else set()
        self.aimed = []  # Discord would send none from there.
        self.world.env.backend.delete_channel(channel.id)
        await self.world.wait(self.random.choice([0, 3]))

    async def read_the_message(self):
        for _ in range(5):  # Until nothing has happened for as long as an edit may take.
            before = self.world.sql("SELECT state FROM tournaments"), self.deals
            await self.world.wait(3)
            if before == (self.world.sql("SELECT state FROM tournaments"), self.deals):
                known = dict(self.world.sql("SELECT user_id, name FROM people"))
                check_messages(self.world, {who: known[who] for who in known.keys() - self.barred})
                self.reached.add("message read")
                return

    async def check(self):
        await super().check()
        check_seats(self.world)
        check_each_deal_counts_once(self.world)
        for each in stored_tournaments(self.world):
            self.reached |= {name for name, shows in SIGNS.items() if shows(each)}
            if any((each.id, who) in self.withdrawn for who in each.who(Status.IN)):
                self.reached.add("came back")
            self.withdrawn |= {(each.id, who) for who in each.who(Status.WITHDRAWN)}

    async def check_that_all_ends(self):
        """A sign-up may wait for ever, and a weekly one comes round again, so those are called off."""
        self.go_to(self.world.channel)
        if (tournament := self.tournament) and tournament.has_begun:
            await self.world.wait(tournament.plan.rounds * (time_limit(tournament.plan) + PAUSE))
            assert not self.tournament or self.tournament.id != tournament.id, "left alone, it ends"
        await self.read_the_message()
        while self.tournament:
            await self.organise("call off")
        await super().check_that_all_ends()
        await self.read_the_message()
        assert self.world.sql("SELECT id FROM tournaments WHERE NOT is_shown") == []
