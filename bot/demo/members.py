"""Simulated members, who fill a tournament's other seats. They read their own screens, and tap."""

import asyncio
from collections.abc import Sequence

from simcord.backend.models import Message

from bot.demo.channels import Channels, Guest, pings
from bot.demo.script import NextTap, id_of, next_tap
from bot.features.tournament.joining import JoinTournament
from bot.features.tournament.organising import StartTournament
from bot.ui.actions.playing import ShowHand

_GLANCE_SECONDS = 0.1
_SECONDS_AFTER_A_BUTTON = 0.8  # Any sooner, the bot would take the next for a double tap.


async def take_part(channels: Channels, member: Guest, thinking_seconds: float) -> None:
    """For ever. They think only where a guest is, so that the other tables finish first."""
    while True:
        await asyncio.sleep(_GLANCE_SECONDS)
        if due := _due(channels.messages_for(member), member.id):
            message, tap = due
            channels.tap(member, message.id, *tap)
            if tap.choice is None:
                await asyncio.sleep(_SECONDS_AFTER_A_BUTTON)
            elif channels.has_a_guest(message.channel_id):
                await asyncio.sleep(thinking_seconds)


def _due(messages: Sequence[Message], member_id: int) -> tuple[Message, NextTap] | None:
    """A move, or else a sign-up or a ping. One with a private message below it has been answered."""
    answered: set[int] = set()  # Channels.
    for message in reversed(messages):
        parts = message.components
        if message.is_ephemeral:
            answered.add(message.channel_id)
            if tap := next_tap(parts):
                return message, tap
        elif message.channel_id not in answered:
            is_for_them = pings(message, member_id) or id_of(parts, StartTournament)
            if is_for_them and (custom_id := id_of(parts, ShowHand) or id_of(parts, JoinTournament)):
                return message, NextTap(custom_id)
    return None
