"""simcord, made to ignore the wall clock and to waste less. This uses private parts of its pinned version."""

import asyncio
from copy import deepcopy
from math import inf
from types import SimpleNamespace

import simcord
from simcord import _settlement, components, gateway
from simcord.backend.serializers import message_payload
from simcord.http import router
from simcord.interactions import base_payload
from simcord.results import ResponseMessage

from bot.app import BigTwoBot
from bot.demo.simulator import Simulator
from bot.storage.database import Database

_LOOK_AGAIN_SECONDS = 0.05
_ATOMS = {str, int, bool, float, type(None)}


def _copy_of_json(value):
    if type(value) is dict:
        return {key: each if type(each) in _ATOMS else _copy_of_json(each) for key, each in value.items()}
    if type(value) is list:
        return list(map(_copy_of_json, value))
    return value if type(value) in _ATOMS else deepcopy(value)


# simcord copies each message many times over, and `deepcopy` would be a quarter of a journey's work.
components.deepcopy = _copy_of_json
gateway.copy = router.copy = SimpleNamespace(deepcopy=_copy_of_json)


class _Env(simcord.Env):
    def _schedule_timer(self, *_timer):
        """simcord would also fire it by the wall clock, so a busy machine could make a call time out."""

    async def _settle_internal(self, **_limits):
        """Until all of the bot's work waits for time to pass.

        simcord's own gives a start-up five seconds, and polls while a thread or a worker is busy.
        """
        state, calm_turns = self._settlement_state(), 0
        stuck_at = self._loop.time() + self.settle_timeout
        while calm_turns < 2:
            if self._loop.time() > stuck_at:
                await super()._settle_internal(timeout=0)  # It raises, and names what is stuck.
            _settlement._run_due_virtual_callbacks(state, inf)
            await asyncio.sleep(0)
            if any((each.when or 0) <= state.virtual_time for each in _settlement._active_callbacks(state)):
                calm_turns = 0
            elif awaited := self._awaited(state):
                calm_turns = 0
                await asyncio.wait(awaited, timeout=_LOOK_AGAIN_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            else:
                calm_turns += 1

    def _awaited(self, state):
        """The futures that the bot's work waits for. Empty if only time can finish any of them."""
        work = self._work
        tasks = [task for task in work.tasks if not task.done() and task not in work.external_waits]
        # The newest is the likeliest to be busy, and asking is slow.
        if work.executors or not all(_settlement._is_parked(state, task, 0) for task in reversed(tasks)):
            return [*work.executors, *(task._fut_waiter or task for task in tasks)]
        return []


class _Message(ResponseMessage):
    @property
    def components(self):
        """Not simcord's deep copy: an edit replaces these, and a test only reads them."""
        return self._message.components


class QuickSimulator(Simulator):
    """The demo's simulator, with what only tests need."""

    env_type = _Env

    def __init__(self, path, computer_delay, new_seed, features):
        super().__init__(path, computer_delay)
        self._new_seed = new_seed
        self._features = features

    async def _new_bot(self):
        self.database = await Database.open(self.path)
        self.bot = BigTwoBot(
            self.database, self._computer_delay, self._clock, self._new_seed, features=self._features
        )

    async def restart(self):
        """A new bot, which knows only what is in the file."""
        old = self.database
        await self._new_bot()
        await self.env.restart_bot(self.bot)
        await old.close()

    async def bot_hears(self, event, *arguments):
        """Raise an event that simcord has no way to cause, such as a lost connection."""
        with self.env._bot_scope():
            self.bot.dispatch(event, *arguments)
        await self.env.settle()

    async def bot_runs(self, work):
        """Call into the bot as its own code would."""
        with self.env._bot_scope():
            task = asyncio.create_task(work())
        await self.env.settle()
        await task

    def serve_file(self, url, content):
        self.env.backend.cdn._blobs[url] = content

    def aim_click(self, actor, message, custom_id):
        """A click to fire later, even once its button has gone. Firing doesn't wait for the answer."""
        backend = self.env.backend
        snapshot = dict(message_payload(backend, backend.get_message(message.channel_id, message.id)))

        def fire():
            record, payload = base_payload(
                backend,
                type=3,
                channel_id=message.channel_id,
                guild_id=actor.guild.id,
                user_id=actor.id,
                data={"custom_id": custom_id, "component_type": 2},
            )
            record.source_message_id = message.id
            backend.emit("INTERACTION_CREATE", payload | {"message": snapshot})
            return simcord.InteractionResult(self.env, record)

        return fire

    def messages(self, channel_id, viewer_id=None):
        return [_Message(self.env, each._message) for each in super().messages(channel_id, viewer_id)]
