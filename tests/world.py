"""The real bot and a real SQLite file on simcord. Every journey runs in one, under `checks.py`."""

import asyncio
import json
import sqlite3
from contextlib import asynccontextmanager, closing
from functools import partial
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

import discord
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType
from simcord.http import FakeHTTPClient, FakeWebhookAdapter

from bot.demo.script import flatten
from bot.tables.games.bigtwo import encode_move
from bot.tables.steps.moves import person_moves
from bot.tables.thinking import think
from bot.ui.transport import time_limit
from engine import GameController, Play
from engine.shuffle import as_seed
from tests import phone
from tests.checks import Checks, check_scores
from tests.person import Person, labels, text
from tests.simulation import QuickSimulator

__all__ = ["Person", "World", "check_scores", "http_error", "labels", "seed_opened_by", "seed_where", "text"]

NAMES = ("Ann", "Bob", "Cat", "Dan")


def http_error(status, code=0):
    return discord.HTTPException(SimpleNamespace(status=status, reason=""), {"code": code, "message": ""})


class Call(NamedTuple):
    time: float
    method: str
    path: str
    body: dict

    @property
    def is_table_edit(self):
        return self.method == "PATCH" and self.path.startswith("/channels/")


def seed_where(wanted):
    """The first seed whose fresh deal satisfies `wanted`."""
    return next(seed for seed in range(20_000) if wanted(GameController.deal(seed=seed)))


def seed_opened_by(seat):
    return seed_where(lambda game: game.turn == seat)


def _simple_move(position, seat):
    """The one that `World.finish` would tap."""
    view = position.view(seat)
    if view.may_pass:
        return encode_move(next(iter(view.legal_plays), None))
    lowest = [play for play in view.legal_plays if min(view.hand) in play.cards]
    return encode_move(max(lowest or view.legal_plays, key=len))


def _played_out(table, choose):
    while table.seats_to_act:
        if table.computers_to_act:
            table = think(table)
        else:
            seat = table.people_to_act[0]
            move = choose(table.position, seat)
            table = person_moves(table, table.seats[seat].user_id, table.turn_token, move)
    return table


class World:
    def __init__(self, path, features=None):
        self.path = path
        self.seed = seed_opened_by(0)
        self.simulator = QuickSimulator(path, computer_delay=1, new_seed=self._new_seed, features=features)
        self.seed_step = 0  # Added to the seed each time that one is drawn.
        self.calls = []
        self.before_call = None  # An async function of a Call, to stall or fail it.
        self.after_call = None  # The same, to hold back its response.
        self.answers = []
        self.checks = Checks(self)
        self.leaks, self.out_of_sight = self.checks.leaks, self.checks.out_of_sight
        self.locales = {}  # Discord's, by the id of a person or a server.

    @classmethod
    @asynccontextmanager
    async def running(cls, path, features=None):
        world = cls(path, features)
        with world._watching(FakeHTTPClient), world._watching(FakeWebhookAdapter):
            async with world.simulator.running():
                world.env = world.simulator.env
                world.env.backend.emit = world._with_locales(world.env.backend.emit)
                world.guild = world.env.create_guild()
                world.channel = world.guild.create_text_channel("cards")
                yield world
                assert all(answer.acknowledged for answer in world.answers)
                assert world.leaks == []
                assert world.out_of_sight == [], world.out_of_sight

    def _new_seed(self):
        seed = self.seed
        if self.seed_step:
            self.seed += self.seed_step
        return as_seed(seed)

    def _watching(self, transport):
        request = transport.request

        async def watched(transport, route, *arguments, **options):
            body = options.get("json") or options.get("payload") or {}
            body = body if isinstance(body, dict) else {"list": body}
            for part in options.get("form") or options.get("multipart") or []:
                body = json.loads(part["value"]) if part["name"] == "payload_json" else body
            call = Call(self.simulator.env.now().timestamp(), route.method, route.url.split("/v10")[1], body)
            self.calls.append(call)
            if call.path.startswith("/channels/"):
                self.checks.check_for_leaks(call)
            time_limit.request_sent()  # simcord has no HTTP for the bot to trace.
            await asyncio.sleep(0)  # simcord's calls never yield, which would hide races.
            if self.before_call:
                await self.before_call(call)
            response = await request(transport, route, *arguments, **options)
            if self.after_call:
                await self.after_call(call)
            return response

        return patch.object(transport, "request", watched)

    def _with_locales(self, emit):
        def localised(event, payload, *more, **options):
            if event == "INTERACTION_CREATE":  # simcord always says en-US.
                payload["locale"] = self.locales.get(
                    int(payload.get("member", payload)["user"]["id"]), "en-US"
                )
                if "guild_id" in payload:
                    payload["guild_locale"] = self.locales.get(int(payload["guild_id"]), "en-US")
            return emit(event, payload, *more, **options)

        return localised

    def sql(self, statement, *parameters):
        with closing(sqlite3.connect(self.path, isolation_level=None)) as connection:
            return connection.execute(statement, parameters).fetchall()

    def moves(self):
        return self.sql("SELECT seat, move, cause FROM moves ORDER BY table_id, number")

    def replay(self, game):
        for seat, move, _ in self.moves():
            game.apply(seat, None if move == "pass" else Play.parse(move, game.rules))

    def endings(self):
        return self.sql("SELECT phase, ending FROM tables ORDER BY id")

    def person(self, name, channel=None, avatar=None, **permissions):
        channel = channel or self.channel
        roles = (
            [channel.guild.create_role(name, permissions=discord.Permissions(**permissions))]
            if permissions
            else []
        )
        return Person(
            self, channel.guild.add_member(self.env.create_user(name, avatar=avatar), roles=roles), channel
        )

    async def lobby(self, people=4, channel=None):
        people = (
            [self.person(name, channel) for name in NAMES[:people]] if isinstance(people, int) else people
        )
        await people[0].command("start")
        for person in people[1:]:
            await person.tap("Join", on=self.table(person.channel))
        return people

    async def deal(self, people=4, channel=None, seed=None):
        """Seat 0 opens, unless another seed is given."""
        self.seed = self.seed if seed is None else seed
        people = await self.lobby(people, channel)
        await people[0].tap("Deal")
        await self.wait(1)
        return people

    async def wait(self, seconds):
        await self.env.advance_time(seconds)
        self.checks.check_sight()

    async def sleep(self, seconds):
        """For `before_call`, which runs inside the bot."""
        await self.env.external_wait(asyncio.sleep(seconds), reason="a slow call")

    def set_bot_permissions(self, **permissions):
        allow, deny = discord.PermissionOverwrite(**permissions).pair()
        overwrite = Overwrite(self.env.bot.user.id, OverwriteType.MEMBER, allow.value, deny.value)
        self.env.backend.get_channel(self.channel.id).overwrites[:] = [overwrite]

    async def finish(self, *tables):
        """Play by clicks until each list of people has no cards showing."""
        people = [person for table in tables for person in table]
        for _ in range(400):
            if not any(person.hand for person in people):
                return await self.wait(2)
            for person in people:
                await person.take_turn()
            await self.wait(1)
        raise AssertionError("the deal did not end")

    async def skip_to_result(self, people):
        """End their deal of Big Two in one step, for a test that is not about the play."""
        [table] = [
            table
            for table in self.simulator.bot.tables
            if table.seats_to_act
            and table.channel_id in (people[0].channel.id, None)
            and table.seat_of(people[0].id) is not None
        ]
        assert {seat.user_id for seat in table.seats if seat.attended} <= {person.id for person in people}
        await self.play_out(table, _simple_move)

    async def play_out(self, table, choose):
        """In one step, of any game. `choose` gives a person's move, from the position and their seat."""
        step = partial(_played_out, choose=choose)
        await self.simulator.bot_runs(partial(self.simulator.bot.tables.change, table, step))
        await self.wait(2)

    def public(self, channel=None):
        return self.simulator.messages((channel or self.channel).id)

    def table(self, channel=None):
        """The newest public message that is a lobby, a deal or a result."""
        others = ("Leaderboard", "opened a table", "Winners of", "one card left", " removed ")
        drawn = [m for m in self.public(channel) if m.components and not m.content]
        return [message for message in drawn if not any(word in text(message) for word in others)][-1]

    def notices(self, channel=None):
        return [text(m) for m in self.public(channel) if phone.is_notice(m) or "opened a table" in text(m)]

    def files(self, message):
        stored = self.env.backend.get_message(message.channel_id, message.id).attachments
        return {file["filename"]: self.env.backend.cdn._blobs[file["url"]] for file in stored}

    def options(self, message):
        return [option for part in flatten(message.components) for option in part.get("options", [])]

    def pings_sent(self):
        return [
            int(user)
            for call in self.calls
            for user in call.body.get("allowed_mentions", {}).get("users", [])
        ]

    def edits(self, channel=None):
        return [
            call
            for call in self.calls
            if call.is_table_edit and str((channel or self.channel).id) in call.path
        ]
