"""Everyone's panels. A person has at most one in a channel, and it follows them from deal to deal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from bot.tables.table import Table
from bot.ui.messages.panel import Panel, PanelKit


class Panels:
    def __init__(self, kit: PanelKit) -> None:
        self.on_dead: Callable[[Table], None] = lambda _table: None  # Its owner may now need a ping.
        self._kit = kit
        self._by_channel: dict[int, dict[int, Panel]] = {}

    def in_channel(self, channel_id: int) -> list[Panel]:
        return list(self._by_channel.get(channel_id, {}).values())

    def is_live(self, channel_id: int, user_id: int) -> bool:
        panel = self._by_channel.get(channel_id, {}).get(user_id)
        return panel is not None and panel.live

    def publish(self, table: Table) -> None:
        for panel in self.in_channel(table.channel_id):
            # A panel follows its own table, and goes on by itself to a match's next deal.
            if panel.table and panel.table.match_id == table.match_id and panel.table.id <= table.id:
                panel.follow(table)
                panel.refresh()

    @contextmanager
    def answering(self, channel_id: int, user_id: int) -> Iterator[Panel]:
        """The person's panel, with pushes held back: the answer will usually carry the change."""
        panels = self._by_channel.setdefault(channel_id, {})
        if user_id not in panels:
            on_rest = partial(self._at_rest, channel_id, user_id)
            panels[user_id] = Panel(user_id, self._kit, on_rest)
        panel = panels[user_id]
        panel.clicks += 1
        try:
            yield panel
        finally:
            panel.clicks -= 1
            panel.refresh()

    def _at_rest(self, channel_id: int, user_id: int) -> None:
        panels = self._by_channel.get(channel_id, {})
        if (panel := panels.get(user_id)) is None:
            return
        if not panel.needed:
            del panels[user_id]
            if not panels:
                del self._by_channel[channel_id]
        elif panel.table and not panel.live:
            self.on_dead(panel.table)
