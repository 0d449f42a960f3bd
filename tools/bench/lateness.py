"""How far each channel's public messages are behind what its players have done."""

import time
from collections import defaultdict

from tests.standin.crowd import Crowd, Party
from tests.standin.server import Message


class Lateness:
    def __init__(self, crowd: Crowd) -> None:
        self.seconds: dict[str, list[float]] = defaultdict(list)  # By the kind of message.
        self._first_unshown_move: dict[int, float] = {}  # These four by channel.
        self._last_move: dict[int, float] = {}
        self._turn_began: dict[int, float] = {}
        self._asked_for_lobby: dict[int, float] = {}
        self._results: set[int] = set()
        self._channels_at_a_result: set[int] = set()
        self._crowd_sees, crowd.standin.on_message = crowd.standin.on_message, self._see
        crowd.on_tap = self._tapped

    def finish(self) -> None:
        """What has not come yet is at least this late."""
        self.seconds["table"] += [time.perf_counter() - when for when in self._first_unshown_move.values()]

    def _tapped(self, party: Party, custom_id: str) -> None:
        if custom_id.startswith(("PlayMove:", "PassTurn:")):
            self._last_move[party.channel_id] = time.perf_counter()
            self._first_unshown_move.setdefault(party.channel_id, time.perf_counter())
        elif custom_id.startswith("PlayAgain:") and party.channel_id in self._channels_at_a_result:
            self._asked_for_lobby.setdefault(party.channel_id, time.perf_counter())
        if custom_id.startswith(("PlayMove:", "PassTurn:", "PlayAgain:", "Join")):  # The last two can deal.
            self._turn_began[party.channel_id] = time.perf_counter()

    def _see(self, message: Message) -> None:
        self._crowd_sees(message)
        if message.viewer is not None:
            return
        channel, shown = message.channel_id, str(message.components)
        if "<@" in message.content:
            self._note("ping", self._turn_began.get(channel))
        elif "'PlayAgain:" in shown and message.id not in self._results:
            self._results.add(message.id)
            self._channels_at_a_result.add(channel)
            self._note("result", self._last_move.get(channel))
        elif message.nonce and message.changed_at - message.created_at < 0.01 and not message.content:
            self._channels_at_a_result.discard(channel)
            self._note("lobby", self._asked_for_lobby.pop(channel, None))
        if ("'ShowHand:" in shown and not message.content) or "'PlayAgain:" in shown:
            self._note("table", self._first_unshown_move.pop(channel, None))

    def _note(self, kind: str, since: float | None) -> None:
        if since is not None:
            self.seconds[kind].append(time.perf_counter() - since)
