"""A standing check of the walks: whoever loses a seat or a place either asked for that, or can see why."""

import re
from contextlib import asynccontextmanager
from unittest.mock import patch

from bot.demo.script import text_of
from bot.features.tournament.mode import spot_of
from bot.features.tournament.tournament import Status
from bot.storage.records import Presence
from bot.tables.steps import groups
from bot.ui.messages.messages import Messages
from tests.tournament import stored_tournaments

_ASKING = re.compile(r"Leave|RefuseChallenges|Forget|OpenSecondTable|'name': '(leave|end|start|duel)'")
_REASON = re.compile(
    "answer in time|lost most|were removed|are barred|closed|voided|match is over|declined|is closing"
    "|withdrawn"
)


def _places(world):
    """Each channel's table, by the channel and each person who has a place there and hasn't left it."""
    places = {}
    for table in filter(lambda table: table.channel_id and not spot_of(table), world.simulator.bot.tables):
        seated = [seat.person for seat in table.seats if seat.presence is not Presence.AWAY or seat.timeouts]
        left = table.arrangements.left_last_deal
        seated = [p for p in seated if p and groups.pseudonym(table, p.id) not in left]
        places |= {(table.channel_id, p.id): table for p in (*seated, *table.group.waiting) if p}
    return places


def _entries(world):
    """Who is in each tournament that is on. Someone whose time ran out keeps their seat for that deal."""
    entries = {
        each.id: set(each.who(Status.IN, Status.UNCONFIRMED))
        for each in stored_tournaments(world)
        if not each.is_over
    }
    for table in world.simulator.bot.tables:
        if (spot := spot_of(table)) and spot.tournament_id in entries and not table.scored:
            entries[spot.tournament_id] |= {seat.user_id for seat in table.seats if seat.timeouts}
    return entries


def _has_live_panel(world, table, user_id):
    [messages] = [service for service in world.simulator.bot._services if isinstance(service, Messages)]
    return messages.panels.is_live(table.id, user_id)


def _noting_who_asks(world, askers):
    """To give up their place, or for something that ends it."""
    emit = world.env.backend.emit

    def noting(event, payload, *more, **options):
        if event == "INTERACTION_CREATE" and _ASKING.search(str(payload["data"])):
            askers.add(int(payload["member"]["user"]["id"]))
        return emit(event, payload, *more, **options)

    return patch.object(world.env.backend, "emit", noting)


def _was_told(world, calls, person):
    """On a private message of theirs, by a ping, or by a public removal."""
    tokens = {a._interaction.token for a in world.answers if a._interaction.user_id == person.id}
    for call in calls:
        body = call.body.get("data") or call.body
        said = body.get("content") or text_of(body.get("components", []))
        is_theirs = f"<@{person.id}>" in said or not tokens.isdisjoint(call.path.split("/"))
        if (is_theirs and _REASON.search(said)) or f"removed {person.name} " in said:
            return True
    return False


async def _is_told_soon(world, first_call, person):
    if not _was_told(world, world.calls[first_call:], person):
        await world.wait(2)  # Pings go out one at a time.
    return _was_told(world, world.calls[first_call:], person)


@asynccontextmanager
async def nobody_loses_a_place_unawares(world, people):
    bot, before, calls, began = world.simulator.bot, _places(world), len(world.calls), world.env.now()
    had_panel = {key for key, table in before.items() if _has_live_panel(world, table, key[1])}
    entered = _entries(world)
    with _noting_who_asks(world, askers := set()):
        yield
    after = _places(world)
    out = {who for each, still in _entries(world).items() for who in entered.get(each, set()) - still}
    for person in [person for person in people if person.id in out - askers]:
        is_barred = world.simulator.bot.core.bars.is_barred(world.guild.id, person.id)
        assert is_barred or await _is_told_soon(world, calls, person), f"{person.name} is out, with no word"
    # A restart ends every panel, and a long wait may have.
    lasted = world.simulator.bot is bot and (world.env.now() - began).total_seconds() < 60
    for person in people:
        for key in [key for key in before.keys() - after.keys() if key[1] == person.id]:
            if person.id in askers or await _is_told_soon(world, calls, person):
                continue
            table, now = before[key], world.simulator.bot.tables.in_channel(key[0])
            others = [t for t in world.simulator.bot.tables if t.has_place(person.id) and t is not now]
            if any(t.arrangements.first_channel or t.arrangements.left_channel for t in others):
                continue  # They sat down at a second table, or their game went on in private.
            # With no panel, the channel shows that the table is over; and a bar is told at the next tap.
            is_over = now is None or now.group_id != table.group_id or now.opened_by != table.opened_by
            is_plain = is_over or bot.core.bars.is_barred(table.guild_id, person.id)
            assert is_plain, f"{person.name} lost their place with no word"
            is_deleted = key[0] not in world.env.backend.channels
            assert is_deleted or not (key in had_panel and lasted), f"{person.name}'s panel didn't say why"
