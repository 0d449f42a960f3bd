"""A club at a tournament, in a journey."""

import re
import sqlite3
from contextlib import closing
from functools import partial

from bot.features.tournament import store
from bot.features.tournament.mode import spot_of
from bot.features.tournament.tournament import TournamentStage
from tests.night import thread_of
from tests.world import text


class Club:
    def __init__(self, world, people, names=None):
        self.world = world
        self.organiser = world.person("Org", manage_events=True)
        self.people = [world.person(names[n] if names else f"Player {n + 1}") for n in range(people)]
        world.seed_step = 1

    @classmethod
    async def signed_up(cls, world, people, *options, names=None):
        club = cls(world, people, names)
        await club.organiser.command("tournament")
        await club.set_options(*options)
        for person in club.people:
            await club.tap(person, "Join")
        await world.wait(2)
        return club

    @classmethod
    async def playing(cls, world, people, *options, names=None):
        club = await cls.signed_up(world, people, *options, names=names)
        await club.tap(club.organiser, "Start")
        await world.wait(2)
        return club

    @property
    def messages(self):
        return tournament_messages(self.world)

    @property
    def message(self):
        return self.messages[-1]

    @property
    def shown(self):
        return text(self.message)

    async def tap(self, person, label):
        """On the tournament's message. Returns the text of the answer."""
        await person.at(self.world.channel).tap(label, on=self.message, scrolling=True)
        return person.at(self.world.channel).told

    async def set_options(self, *choices):
        if choices:
            await self.tap(self.organiser, "Options")
        for choice in choices:
            await self.organiser.choose(choice, on=self.organiser.private[-1])

    async def organise(self, *labels):
        """From Options."""
        await self.tap(self.organiser, "Options")
        for label in labels:
            await self.organiser.tap(label, on=self.organiser.private[-1])

    async def board(self):
        """Of the latest to have been opened, of those that have begun if any has."""
        [(latest,)] = self.world.sql("SELECT id FROM tournaments ORDER BY number DESC, id DESC LIMIT 1")
        return await self.world.simulator.database.snapshot(
            partial(store.read_scoreboard, tournament_id=latest)
        )

    async def state(self):
        return (await self.board()).tournament

    @property
    def tables(self):
        """The open ones, in the order of their numbers."""
        tables = [table for table in self.world.simulator.bot.tables if spot_of(table)]
        return sorted(tables, key=lambda table: spot_of(table).table)

    def table_of(self, person):
        return next((table for table in self.tables if table.seat_of(person.id) is not None), None)

    def thread_of(self, table):
        return thread_of(self.world, table.channel_id)

    def seated(self, table):
        """Its people, in its thread."""
        by_id = {person.id: person for person in self.people}
        return [
            by_id[seat.user_id].at(self.thread_of(table)) for seat in table.seats if seat.user_id in by_id
        ]

    def in_thread(self, person):
        return person.at(self.thread_of(self.table_of(person)))

    def pings(self, person):
        """Those that are in their thread."""
        return [m for m in self.world.public(person.channel) if f"<@{person.id}>" in m.content]

    async def arrive(self, person):
        """By their ping, if they have no hand showing. Returns them, in their thread."""
        person = self.in_thread(person)
        if not person.hand:
            await person.tap("My hand", on=self.pings(person)[-1], scrolling=True)
        return person

    async def skip_deals(self, tables=None):
        """End the deals that are under way, each in one step."""
        for table in self.tables if tables is None else tables:
            if not table.scored:
                await self.world.skip_to_result(self.seated(table))

    async def play_until(self, is_done):
        for _ in range(200):
            if is_done(await self.state()):
                return await self.world.wait(3)
            await self.skip_deals()
            await self.world.wait(8)
        raise AssertionError("the tournament is stuck")

    async def finish_round(self):
        await self.play_until(lambda tournament: tournament.stage is not TournamentStage.ROUND)

    async def next_round(self):
        present = (await self.state()).round
        await self.play_until(lambda tournament: tournament.round > present)

    async def finish(self):
        await self.play_until(lambda tournament: tournament.is_over)


def tournament_messages(world):
    """The bot's in the channel that are drawn with components: there should be one a tournament."""
    drawn = [message for message in world.public() if message.components and not message.content]
    return [
        message for message in drawn if re.match(r"\W*(Tournament|Turnamen|第 \d+ [屆届])", text(message))
    ]


def stored_tournaments(world):
    with closing(sqlite3.connect(world.path)) as connection:
        ids = connection.execute("SELECT id FROM tournaments ORDER BY id").fetchall()
        return [store.read(connection, each) for (each,) in ids]


def rows(shown):
    """Each as its place or medal, its name, its leading figure and the one beside it."""
    found = re.findall(r"^(?:\*\*(\d+)\.\*\*|([🥇🥈🥉])) (.+?) \*\*(\S+)\*\* \((\S+)\)", shown, re.MULTILINE)
    return [
        (int(place or "🥇🥈🥉".index(medal) + 1), name, *(float(each.replace("−", "-")) for each in figures))
        for place, medal, name, *figures in found
    ]
