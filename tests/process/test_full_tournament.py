"""The largest tournament, on the real process, with Discord's rate limits."""

import asyncio
import re
import sqlite3
from contextlib import closing

import discord

from bot.demo.script import button_id, buttons_of, flatten, text_of
from tests.standin.crowd import Crowd
from tests.standin.interactions import PATIENCE_SECONDS
from tests.standin.process import until
from tests.standin.server import Conditions
from tests.standin.traffic import busiest_second

GUILD, CHANNEL, ORGANISER = 1000, 50, 7
PEOPLE = range(101, 165)
TURN_SECONDS = 300  # The longest on offer, so that a busy machine times nobody out.
# With no deadline for an answer, which a busy machine could miss.
LIMITED = Conditions(latency=(0.02, 0.1), answer_seconds=PATIENCE_SECONDS)


class Hall:
    """The channel, and a party of the crowd for each thread that is made in it."""

    def __init__(self, standin):
        self.standin = standin
        self.crowd = Crowd(standin, tables=len(PEOPLE) // 4, patience=PATIENCE_SECONDS)
        self.pings = {}  # By id.
        standin.on_message = self._see

    def _see(self, message):
        if "<@" in message.content:
            self.pings.setdefault(message.id, message)
        if message.channel_id != CHANNEL:
            self.party_in(message.channel_id).see(message)

    def party_in(self, thread_id):
        return self.crowd.parties[list(self.standin.threads).index(thread_id)]

    def messages(self, viewer=None):
        return [message for message in self.standin.channels[CHANNEL].values() if message.viewer == viewer]

    def shows(self, words):
        return any(words in text_of(message.components) for message in self.messages())

    async def tap(self, user, label):
        message = self.messages()[-1]
        await self.standin.click(GUILD, user, message, button_id(message.components, label))

    async def choose(self, **plan):
        await self.tap(ORGANISER, "Options")
        await until(lambda: any(page.components for page in self.messages(ORGANISER)))
        [page] = self.messages(ORGANISER)
        for name, value in plan.items():
            [menu] = [part for part in flatten(page.components) if f":{name}" in part.get("custom_id", "")]
            await self.standin.click(GUILD, ORGANISER, page, menu["custom_id"], [str(value)])

    async def play_from(self, ping):
        party = self.party_in(ping.channel_id)
        await asyncio.gather(*(party.tap(user, "My hand", on=ping) for user in mentioned(ping)))

        def is_over():
            return any("Standings" in buttons_of(panel.components) for panel in party.panels.values())

        while await party.until(lambda: is_over() or party.next_to_act()) and not is_over():
            await party.act()


def mentioned(ping):
    return [int(user) for user in re.findall(r"<@(\d+)>", ping.content)]


def read(bigtwo, query):
    with closing(sqlite3.connect(bigtwo.database)) as connection:
        return connection.execute(query).fetchall()


async def test_sixty_four_people_play_one_within_discords_limits(bigtwo, standin):
    await bigtwo.start()
    standin.add_guild(GUILD)
    standin.permissions[ORGANISER] = discord.Permissions(manage_events=True).value
    standin.set_conditions(LIMITED)
    hall = Hall(standin)
    await standin.command(GUILD, CHANNEL, ORGANISER, "tournament")
    await until(lambda: hall.shows("Nobody has joined"))
    await hall.choose(rounds=1, deals=1, turn=TURN_SECONDS)

    await asyncio.gather(*(hall.tap(user, "Join") for user in PEOPLE))
    await until(lambda: hall.shows("64 players"))
    await hall.tap(ORGANISER, "Start")
    await until(lambda: len(hall.pings) >= len(hall.crowd.parties))

    pings = list(hall.pings.values())
    seated = read(bigtwo, "SELECT user_id, channel_id FROM seats JOIN tables ON id = table_id ORDER BY 1")
    assert [user for user, _ in seated] == list(PEOPLE)
    assert sorted((user, ping.channel_id) for ping in pings for user in mentioned(ping)) == seated
    assert {channel_id for _, channel_id in seated} == standin.threads.keys()

    await asyncio.gather(*(hall.play_from(ping) for ping in pings))
    await until(lambda: hall.shows("🥇") and len(hall.messages()) == 1)

    assert hall.shows("And 58 more")
    assert len(hall.pings) == len(standin.threads) == 16
    assert read(bigtwo, "SELECT * FROM moves WHERE cause IN ('timeout', 'computer')") == []
    assert set(hall.crowd.audit(bigtwo.database).values()) == {0}
    assert busiest_second([request.time for request in standin.requests]) <= 50
    assert standin.refusals == {}
