"""Commands and clicks: sending one, its one answer, and the life of its token."""

import asyncio
import time
from dataclasses import dataclass, field

from tests.standin.messages import Message, new_id
from tests.standin.wire import APPLICATION_ID, Refused, user_json

TOKEN_SECONDS = 15 * 60
PATIENCE_SECONDS = 200  # For what is sure to come. Only so that a hang fails, and a busy machine does not.


@dataclass
class Interaction:
    guild_id: int
    channel_id: int
    user_id: int
    message: Message | None  # The one that was clicked, until an answer makes another.
    id: int = field(default_factory=new_id)
    sent_at: float = field(default_factory=time.perf_counter)
    permissions: int = 0
    answered: bool = False
    follow_ups: set = field(default_factory=set)

    @property
    def token(self):
        return f"interaction-token-{self.id}-{'x' * 40}"

    @property
    def age(self):
        return time.perf_counter() - self.sent_at

    def json(self):
        return {
            "id": str(self.id),
            "application_id": str(APPLICATION_ID),
            "token": self.token,
            "version": 1,
            "guild_id": str(self.guild_id),
            "member": {
                "user": user_json(self.user_id, avatar="face"),
                "roles": [],
                "flags": 0,
                "permissions": str(self.permissions),
            },
            "app_permissions": "309237697536",
            "locale": "en-US",
            "attachment_size_limit": 10_000_000,
        } | ({"message": self.message.json()} if self.message else {})


class Interactions:
    def __init__(self, gateway, traffic, token_seconds):
        self._gateway, self._traffic, self._token_seconds = gateway, traffic, token_seconds
        self._by_token, self._waiting = {}, {}
        gateway.on_drop = self._give_up

    async def send(self, interaction, payload):
        """Returns the seconds until the answer. Raises TimeoutError, or ConnectionError if the bot goes."""
        if not self._gateway.is_connected(self._gateway.shard_of(interaction.guild_id)):
            raise ConnectionError
        token, conditions = interaction.token, self._traffic.conditions
        self._by_token[token] = interaction
        answer = asyncio.Future()
        self._waiting[token] = (interaction, answer)
        self._gateway.dispatch(interaction.guild_id, "INTERACTION_CREATE", interaction.json() | payload)
        try:
            async with asyncio.timeout(conditions.answer_seconds if conditions else PATIENCE_SECONDS):
                return await answer
        finally:
            del self._waiting[token]

    def answer(self, token):
        """Take an interaction's one answer."""
        interaction, conditions = self._by_token.get(token), self._traffic.conditions
        if interaction and interaction.answered:
            raise Refused(400, 40060, "Interaction has already been acknowledged.")
        if not interaction or (conditions and interaction.age > conditions.answer_seconds):
            raise Refused(404, 10062, "Unknown interaction")
        interaction.answered = True
        _, answer = self._waiting.get(token, (None, None))
        if answer and not answer.done():
            answer.set_result(interaction.age)
        return interaction

    def holder_of(self, token):
        interaction = self._by_token.get(token)
        if not interaction or interaction.age > self._token_seconds:
            raise Refused(401, 50027, "Invalid Webhook Token")
        if not interaction.answered:
            raise Refused(404, 10015, "Unknown Webhook")
        return interaction

    def expire_tokens(self, user_id=None):
        """One person's, or everyone's, as if their time had run out."""
        for token, interaction in list(self._by_token.items()):
            if interaction.answered and user_id in (None, interaction.user_id):
                del self._by_token[token]

    def _give_up(self, shard):
        for interaction, answer in self._waiting.values():
            if self._gateway.shard_of(interaction.guild_id) == shard and not answer.done():
                answer.set_exception(ConnectionError())
