"""The real bot and a real SQLite file on simcord, with people who see only what Discord would show them.

Every test that uses it also checks that each interaction is answered, that no public message holds a
card before the move that plays it is in the database, and that a player's cards are in sight when their turn
starts. People can tap only what a phone would show them.
"""

import asyncio
import json
import re
import sqlite3
from contextlib import asynccontextmanager, closing
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

import discord
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType
from simcord.http import FakeHTTPClient, FakeWebhookAdapter

from bot.demo.script import button_id, buttons_of, cards_in, flatten, hand_of, taps_for_turn, text_of
from bot.demo.simulator import Simulator
from bot.render.words import AS_TEXT
from engine import GameController, Play
from engine.cards import parse_cards
from engine.shuffle import as_seed
from tests import phone

SECONDS_TO_SURFACE = 5  # A panel waits a little for someone who was tapping it.
_PANELS_OWN = re.compile(
    r"'(play|leave|again|option|options|join|lesson|practice):|'hand:.*Refresh|You: |你："
)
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


def text(message):
    return message.content or text_of(message.components)


def labels(message):
    return list(buttons_of(message.components))


def seed_where(wanted):
    """The first seed whose fresh deal satisfies `wanted`."""
    return next(seed for seed in range(20_000) if wanted(GameController.deal(seed=seed)))


def seed_opened_by(seat):
    return seed_where(lambda game: game.turn == seat)


class World:
    def __init__(self, path):
        self.path = path
        self.seed = seed_opened_by(0)
        self.simulator = Simulator(path, computer_delay=1, new_seed=self._new_seed)
        self.seed_step = 0  # Added to the seed each time that one is drawn.
        self.calls = []
        self.before_call = None  # An async function of a Call, to stall or fail it.
        self.after_call = None  # The same, to hold back its response.
        self.answers = []
        self.leaks = []
        self.out_of_sight = []
        self._turns = {}  # For each person's turn: since when their cards have been out of sight.
        self._turns_seen = set()
        self.locales = {}  # Discord's, by the id of a person or a server.

    @classmethod
    @asynccontextmanager
    async def running(cls, path):
        world = cls(path)
        with world._watching(FakeHTTPClient), world._watching(FakeWebhookAdapter):
            async with world.simulator.running():
                world.env = world.simulator.env
                world.env.backend.emit = world._with_locales(world.env.backend.emit)
                world.guild = world.env.create_guild()
                world.channel = world.guild.create_text_channel("cards")
                yield world
                assert all(answer.acknowledged for answer in world.answers)
                assert world.leaks == []
                assert world.out_of_sight == []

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
                self._check_for_leaks(call)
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
                payload["locale"] = self.locales.get(int(payload["member"]["user"]["id"]), "en-US")
                payload["guild_locale"] = self.locales.get(int(payload["guild_id"]), "en-US")
            return emit(event, payload, *more, **options)

        return localised

    def _check_for_leaks(self, call):
        shown = json.dumps(call.body, ensure_ascii=False)
        if not (cards := set(cards_in(shown))):
            return
        channel_id = int(call.path.split("/")[2])
        if "🏆" in shown:
            allowed = self.sql(
                "SELECT 1 FROM results JOIN tables ON id = table_id WHERE channel_id = ?", channel_id
            )
        else:
            moves = self.sql(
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
        now, bot = self.env.now().timestamp(), self.simulator.bot
        if self.before_call or self.after_call or self.env.backend.faults:
            return
        for table in bot.tables:
            for seat in table.people_to_act if table.channel_id and not bot.tables.is_stopped(table) else ():
                user_id = table.seats[seat].user_id
                turn = (table.id, table.turn_token, user_id)
                seen = self.simulator.messages(table.channel_id, user_id)
                if self._has_cards_in_sight(turn, seen):
                    self._turns_seen.add(turn)
                    self._turns.pop(turn, None)
                elif now - self._turns.setdefault(turn, now) > SECONDS_TO_SURFACE:
                    name = table.seats[seat].person.name
                    self.out_of_sight.append((name, [text(m)[:40] for m in seen[-4:]]))

    def _has_cards_in_sight(self, turn, seen):
        table_id, _, user_id = turn
        if any(f"<@{user_id}>" in m.content and f"'hand:{table_id}:" in str(m.components) for m in seen):
            return True
        hands = [
            m for m in seen if m.ephemeral and f":{table_id}:" in str(m.components) and hand_of(m.components)
        ]
        if turn in self._turns_seen:  # Chat and their own pages may cover it now, but not the bot's notices.
            return not hands or sum(phone.is_notice(m) for m in seen if m.id > hands[-1].id) <= 1
        return bool(hands) and phone.is_in_sight(seen, hands[-1])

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
        self.check_sight()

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


class Person:
    def __init__(self, world, actor, channel):
        self.world, self.actor, self.channel = world, actor, channel
        self.id, self.name = actor.id, actor.name

    def at(self, channel):
        return Person(self.world, self.actor, channel)

    @property
    def private(self):
        return [m for m in self.world.simulator.messages(self.channel.id, self.id) if m.ephemeral]

    @property
    def panels(self):
        """Their private messages that are about a table, and are not pages with a way back to it."""
        return [message for message in self.private if _PANELS_OWN.search(str(message.components))]

    @property
    def panel(self):
        return self.panels[-1]

    @property
    def table_id(self):
        return self.world.simulator.bot.tables.in_channel(self.channel.id).id

    @property
    def sees(self):
        return text(self.panel)

    @property
    def told(self):
        """The newest private message."""
        return text(self.private[-1])

    @property
    def hand(self):
        return hand_of(self.panel.components) if self.panels else []

    @property
    def selected(self):
        return [
            label
            for label, b in buttons_of(self.panel.components).items()
            if b["style"] == 1 and cards_in(label)
        ]

    async def command(self, name, group="bigtwo", **options):
        return self._noted(await self.actor.slash(self.channel, f"{group} {name}", **options))

    async def tap(self, *labels, on=None, scrolling=False):
        for label in labels:
            message = on or self.panel
            custom_id = button_id(message.components, str(label))
            assert scrolling or self.can_see(message, custom_id), (
                f"{self.name} would have to scroll to {label}"
            )
            answer = self._noted(await self.actor.click(message, custom_id=custom_id))
        return answer

    def can_see(self, message, custom_id):
        return phone.shows(self.world.simulator.messages(self.channel.id, self.id), message, custom_id)

    async def set_options(self, *choices):
        await self.tap("Options")
        for choice in choices:
            await self.choose(choice)
        await self.tap("Done")

    async def details(self, on=None):
        page = (await self.tap("Details", on=on or self.world.table(self.channel), scrolling=True)).response
        first = text(page)
        if "More" not in labels(page):
            return first
        await self.tap("More", on=page)
        return f"{first}\n{text(page)}"

    async def choose(self, label, on=None):
        on = on or self.panel
        matches = [
            (menu, option)
            for menu in flatten(on.components)
            for option in menu.get("options", [])
            if label in option["label"].replace(AS_TEXT, "")
        ]
        menu, option = next((match for match in matches if match[1]["label"] == label), matches[0])
        assert self.can_see(on, menu["custom_id"]), f"{self.name} would have to scroll to {label}"
        return self._noted(await self.actor.select(on, [option["value"]], custom_id=menu["custom_id"]))

    def aim(self, label, on=None):
        """A tap on the button as it is now, to be fired later without waiting for its answer."""
        message = on or self.panel
        fire = self.world.simulator.aim_click(self.actor, message, button_id(message.components, str(label)))
        return lambda: self._noted(fire())

    async def pick_move(self):
        """Select a legal move, and return the label that would make it."""
        *cards, last = taps_for_turn(self.panel.components)
        for label in cards:
            await self.tap(label)
        return last

    async def take_turn(self):
        if self.panels and taps_for_turn(self.panel.components):
            await self.tap(await self.pick_move())

    def options(self, on=None):
        return [option["label"].replace(AS_TEXT, "") for option in self.world.options(on or self.panel)]

    async def suggestions(self, typed):
        return await self.actor.autocomplete(self.channel, "bigtwo play", "cards", typed)

    def _noted(self, answer):
        self.world.answers.append(answer)
        self.world.check_sight()
        return answer


def check_scores(world):
    """Count each seat's cards from the stored moves, without the engine, and compare the stored penalties."""
    scored = world.sql("SELECT table_id FROM deals WHERE finished_at IS NOT NULL AND game = 'bigtwo'")
    for (table_id,) in scored:
        left = [13] * 4
        for seat, move in world.sql(
            "SELECT seat, move FROM moves WHERE table_id = ? AND move != 'pass'", table_id
        ):
            left[seat] -= len(move.split())
        assert left.count(0) == 1
        expected = [(cards * (3 if cards == 13 else 2 if cards >= 10 else 1), cards == 0) for cards in left]
        assert (
            world.sql("SELECT penalty, won FROM results WHERE table_id = ? ORDER BY seat", table_id)
            == expected
        )
    assert world.sql("SELECT count(*) FROM results WHERE game = 'bigtwo'") == [(4 * len(scored),)]
    return len(scored)
