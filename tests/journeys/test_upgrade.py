"""The present bot takes over from the release that had database format 1, with its tables still open.

tests/fixtures/upgrade-from-1 was written by that release, commit 40db57f, as `make.py` there played through
it on simcord. It holds the database, the messages that the release had left in each channel, and its
leaderboards and exports. It stands for what hosts have on their disks, so later code never writes it again.

| Channel | As the release left it |
|---|---|
| lobby | Cat and Dan, with every option changed, under rules that are no longer the server's |
| deal | Ann has one card; Bob has been pinged; Cat has queued a pass; Dan waits |
| match | two deals of three are over; Ann is ready for the last, and Bob isn't |
| duel | in the fourth trick, Bob has chosen, and Cat has been pinged |
| challenge | Ann has challenged Dan |

Before all that, a season ended, and Zed played and was forgotten.
"""

import csv
import json
import re
import shutil
from collections import Counter
from hashlib import sha256
from io import StringIO
from pathlib import Path
from unittest.mock import patch

import pytest
from simcord.backend.models import Message

from bot.demo.script import buttons_of, hand_of, text_of
from tests.standings import board_for, records_for, view
from tests.world import labels, text

FIXTURE = Path(__file__).parents[1] / "fixtures" / "upgrade-from-1"
RECORDING = json.loads((FIXTURE / "recording.json").read_text("utf-8"))
SECONDS_OFFLINE = 20
BOX = 17  # Discord's type of component.
# The recording names each view of the leaderboard by its game, order, season and deals.
SEASONS = {"0": "All time", "1": "Season 1", "2": "Season 2"}


def posted(channel, to=None):
    """The release's messages in a channel, oldest first: the public ones, or one person's private ones."""

    def reader(message):
        return message["interaction_metadata"]["user"]["username"] if message["flags"] & 64 else None

    return [message for message in RECORDING["messages"][channel] if reader(message) == to]


def old_panel(channel, name):
    return [message for message in posted(channel, name) if buttons_of(message["components"])][-1]


def old_table(channel):
    return [message for message in posted(channel) if "components" in message["components"][0]][-1]


def promised_hash(channel):
    return re.findall(r"hash: (\w{64})", text_of(old_table(channel)["components"]))[-1]


class Server:
    """The release's server, people, channels and messages, under the ids that they had."""

    def __init__(self, world, recording):
        self.world, backend = world, world.env.backend
        world.guild = world.env.create_guild(id=recording["server"])
        world.channel = world.guild.create_text_channel("new")
        self.admin = world.person("Admin", manage_guild=True, manage_messages=True)
        self.channels, self.people = {}, {}
        for name, user_id in recording["people"].items():
            with patch.object(backend, "snowflake", return_value=user_id):
                self.people[name] = world.person(name)
        for name, channel_id in recording["channels"].items():
            with patch.object(backend, "snowflake", return_value=channel_id):
                self.channels[name] = world.guild.create_text_channel(name)
            common = {"channel_id": channel_id, "author_id": backend.bot_user.id}
            for fields in json.loads(json.dumps(recording["messages"][name])):
                backend.messages[channel_id][fields["id"]] = Message(
                    **common, **fields, timestamp=backend.now_iso()
                )

    @classmethod
    async def upgraded(cls, world, fixture, recording):
        # Discord has to be as the release left it before a bot starts on the release's database.
        await world.wait(recording["stopped_at"] + SECONDS_OFFLINE - world.env.now().timestamp())
        server = cls(world, recording)
        world.path = world.simulator.path = world.path.with_name("upgraded.sqlite3")
        shutil.copyfile(fixture / "bigtwo.sqlite3", world.path)
        world.calls.clear()
        await world.simulator.restart()
        await world.wait(2)
        return server

    def at(self, channel, *names):
        return [self.people[name].at(self.channels[channel]) for name in names]

    async def tap_table(self, person, label):
        """On the table's public message, as the present bot has redrawn it. No notice is in a box."""
        boxed = [
            m for m in self.world.public(person.channel) if m.components and m.components[0]["type"] == BOX
        ]
        await person.tap(label, on=boxed[-1], scrolling=True)

    async def export(self):
        return self.world.files((await self.admin.command("export", "bigtwo-admin")).response)

    async def deals_in(self, channel):
        """Those finished there, as exported."""
        numbers = self.world.sql(
            "SELECT number FROM deals JOIN tables ON id = table_id WHERE channel_id = ?", channel.id
        )
        deals = json.loads((await self.export())["deals.json"])
        return [deal for deal in deals if (deal["deal"],) in numbers]

    async def is_free(self, channel):
        """Whether a newcomer can open a table there, as nobody can during a deal or a match."""
        tables = len(self.world.endings())
        await self.admin.at(channel).command("start")
        return len(self.world.endings()) > tables


@pytest.fixture
async def server(world):
    return await Server.upgraded(world, FIXTURE, RECORDING)


async def call_up_hands(*people):
    for person in people:
        await person.command("hand")


async def gets_the_tracker(person):
    await person.tap("More")
    if "Show tracker" in labels(person.panel):
        await person.tap("Show tracker")
    return len(re.findall(r"\b(?:10|[2-9JQKA])\b", person.sees)) >= 30  # Near the start of a deal.


async def finish_by_typing(world, *people):
    """The suggestions are legal moves, so this needs to know no rules."""
    for _ in range(300):
        if not any(person.hand for person in people):
            return await world.wait(2)
        for person in people:
            if suggestions := await person.suggestions(""):
                await person.command("play", cards=suggestions[0]["value"])
        await world.wait(1)
    raise AssertionError("the deal did not end")


async def finish_duel(world, *people):
    for _ in range(26):
        for person in people:
            if person.hand:
                await person.tap(person.hand[0])
    await world.wait(2)


def new_posts(world):
    return [call for call in world.calls if call.method == "POST" and call.path.startswith("/channels/")]


def hash_of(deal):
    return sha256(bytes.fromhex(deal["seed"])).hexdigest()


def column(deal, field):
    return [seat[field] for seat in deal["seats"]]


def causes(deal, name):
    seat = column(deal, "name").index(name) + 1
    return {move["by"] for move in deal["moves"] if move["seat"] == seat}


def numbers_in(shown):
    return Counter(re.findall(r"\d+(?:\.\d+)?", shown))


def cut_to(released, present):
    """`present`, without the fields that have been added since the release."""
    if isinstance(released, dict):
        return {key: cut_to(value, present[key]) for key, value in released.items()}
    if isinstance(released, list):
        return [cut_to(*pair) for pair in zip(released, present, strict=True)]
    return present


async def test_every_table_is_open_and_every_hand_is_as_it_was(world, server):
    assert Counter(phase for phase, _ in world.endings() if phase != "closed") == {
        "lobby": 2,
        "playing": 2,
        "result": 1,
    }
    assert (world.sql("PRAGMA integrity_check"), world.sql("PRAGMA foreign_key_check")) == ([("ok",)], [])

    for channel, names in (("deal", ["Ann", "Bob", "Cat", "Dan"]), ("duel", ["Bob", "Cat"])):
        for person in server.at(channel, *names):
            old = old_panel(channel, person.name)
            await server.tap_table(person, "My hand")
            assert person.panel.id != old["id"]
            assert person.hand == hand_of(old["components"])  # In order: Cat sorts by suit.


async def test_nothing_is_posted_or_announced_again(world, server):
    await world.wait(40)  # Past the time for a ping, and short of a timeout.

    assert (new_posts(world), world.pings_sent()) == ([], [])
    for name, channel in server.channels.items():
        assert [message.id for message in world.public(channel)] == [old["id"] for old in posted(name)]


async def test_the_deal_goes_on_from_the_middle_of_its_trick(world, server):
    ann, bob, _, dan = people = server.at("deal", "Ann", "Bob", "Cat", "Dan")
    ping = posted("deal")[-1]

    await call_up_hands(*people)
    await bob.tap("9♥", "Play")
    await world.wait(2)
    assert ping["id"] not in [message.id for message in world.public(ann.channel)]
    assert new_posts(world) == [], "Ann's last card is old news"
    await dan.tap("Hint")
    await world.finish(people)

    [deal] = await server.deals_in(ann.channel)
    assert deal["moves"][31:34] == [
        {"seat": 1, "move": "9c", "by": "player"},
        {"seat": 2, "move": "9h", "by": "player"},
        {"seat": 3, "move": "pass", "by": "ordered"},
    ]
    assert not {move["by"] for move in deal["moves"]} - {"player", "ordered"}
    assert (hash_of(deal), column(deal, "used_hint")) == (promised_hash("deal"), [False, False, False, True])
    assert world.table(ann.channel).id == old_table("deal")["id"]
    assert deal["seed"] in await ann.details()


async def test_the_lobby_deals_with_its_own_rules_and_options(world, server):
    cat, dan = server.at("lobby", "Cat", "Dan")
    await dan.leave()
    await server.tap_table(dan, "Join")
    await server.tap_table(cat, "Deal")
    await world.wait(110)  # Within this table's turn clock, and well past the usual one.
    assert not await gets_the_tracker(cat)
    for person in (cat, dan):
        await person.command("hand")
        await person.tap("Hint")
    await finish_by_typing(world, cat, dan)

    [deal] = await server.deals_in(cat.channel)
    assert (hash_of(deal), deal["preset"]) == (promised_hash("lobby"), "taiwan")
    assert deal["switches"]["bombs"] is False
    assert (column(deal, "name"), column(deal, "computer")) == (["Cat", "Dan", None], [None, None, "expert"])
    assert causes(deal, "Cat") - {"ordered"} == causes(deal, "Dan") - {"ordered"} == {"player"}
    assert any(column(deal, "used_hint"))
    assert not await server.is_free(cat.channel), "it is a match"


async def test_the_match_is_played_to_its_last_deal(world, server):
    ann, bob = server.at("match", "Ann", "Bob")
    assert not await server.is_free(ann.channel)

    await server.tap_table(bob, "Next deal")
    assert len(bob.hand) == 13, "Ann was ready already"
    assert await gets_the_tracker(bob)
    await call_up_hands(ann, bob)
    await world.finish([ann, bob])

    deals = await server.deals_in(ann.channel)
    assert (len(deals), hash_of(deals[-1])) == (3, promised_hash("match"))
    totals = [sum(seat) for seat in zip(*(column(deal, "penalty") for deal in deals), strict=True)]
    assert Counter(map(str, totals)) <= numbers_in(text(world.table(ann.channel)))
    assert await server.is_free(ann.channel)


async def test_the_duel_goes_on_with_the_card_already_chosen(world, server):
    bob, cat = server.at("duel", "Bob", "Cat")
    await cat.command("hand")
    await cat.tap("3♠")
    await server.tap_table(bob, "My hand")
    await finish_duel(world, bob, cat)

    [duel] = await server.deals_in(bob.channel)
    assert [move["move"] for move in duel["moves"][6:8]] == ["3d", "3s"]
    assert (hash_of(duel), len(duel["moves"])) == (promised_hash("duel"), 52)
    assert causes(duel, "Bob") == causes(duel, "Cat") == {"player"}


async def test_the_challenge_is_accepted_and_played(world, server):
    ann, dan = server.at("challenge", "Ann", "Dan")
    await server.tap_table(dan, "Accept")
    await ann.command("hand")
    await finish_duel(world, ann, dan)

    [duel] = await server.deals_in(ann.channel)
    assert (hash_of(duel), duel["game"], len(duel["moves"])) == (promised_hash("challenge"), "duel", 52)
    assert causes(duel, "Ann") == causes(duel, "Dan") == {"player"}


async def test_a_new_table_has_the_servers_rules_and_counts_in_its_season(world, server):
    for person in await world.deal([server.admin, world.person("Fay")]):
        await person.leave()
    await world.wait(2)

    [deal] = await server.deals_in(world.channel)
    assert (deal["preset"], deal["season"], deal["competitive"]) == ("hong-kong", 2, True)


async def test_every_period_has_the_releases_penalties_and_deals_and_duel_its_page(world, server):
    reader = server.admin.at(server.channels["leaderboard"])
    board = await board_for(reader)

    def rows_shown():
        _heading, *parts = re.split(r"\b(Ann|Bob|Cat|Dan|Zed|Someone)\b", text(board))
        return dict(zip(parts[::2], parts[1::2], strict=True))

    for season, label in SEASONS.items():
        await view(reader, label, board)
        released = RECORDING["leaderboards"][f"page:0:0:bigtwo.average.{season}.0"]
        assert rows_shown().keys() == {name for name, *_ in released}
        for name, _average, total, deals, _wins in released:
            assert f"total {total} · {deals} deal" in rows_shown()[name]

    await reader.tap("Duel", on=board)
    [duels] = [rows for name, rows in RECORDING["leaderboards"].items() if "duel" in name]
    assert list(rows_shown()) == [name for name, *_ in duels]
    assert all(Counter(figures) <= numbers_in(rows_shown()[name]) for name, *figures in duels)


async def test_the_past_season_keeps_its_champion(server):
    assert "Season 1 🥇 **" in text(await records_for(server.admin))


async def test_the_exports_have_all_that_the_releases_had(server):
    def sheet(content):
        return list(csv.DictReader(StringIO(content.decode("utf-8-sig"))))

    files = await server.export()

    for name, read in (("deals.json", json.loads), ("deals.csv", sheet)):
        released = read((FIXTURE / name).read_bytes())
        assert released
        for row in [*released, *(seat for deal in released for seat in deal.get("seats", []))]:
            for by_the_present_rules in ("rating", "competitive"):
                row.pop(by_the_present_rules, None)
        assert cut_to(released, read(files[name])) == released


async def test_someone_forgotten_stays_forgotten(world, server):
    files = await server.export()
    stored = b"".join(file.read_bytes() for file in world.path.parent.glob("upgraded.sqlite3*"))
    assert b"Zed" not in stored + b"".join(files.values())
    seat = json.loads(files["deals.json"])[0]["seats"][3]
    assert (seat["user_id"], seat["name"], seat["computer"]) == (None, None, None)
