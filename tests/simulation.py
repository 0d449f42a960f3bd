"""simcord, made to ignore the wall clock and to waste less. This uses private parts of its pinned version."""

import asyncio
from copy import deepcopy
from math import inf
from types import SimpleNamespace

import simcord
from simcord import _settlement, components, gateway
from simcord.http import router
from simcord.results import ResponseMessage

from bot.demo.simulator import Simulator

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
    env_type = _Env

    def messages(self, channel_id, viewer_id=None):
        return [_Message(self.env, each._message) for each in super().messages(channel_id, viewer_id)]
