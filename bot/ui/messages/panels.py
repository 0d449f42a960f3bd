"""Everyone's panels. A person has one at each of their tables, and it goes on from deal to deal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.tables.table import Table
from bot.ui.messages.live import MessageServices
from bot.ui.messages.panel import Panel

BURIED_UNDER = 8  # Chat messages: about a phone's screenful.


class Panels:
    def __init__(self, services: MessageServices) -> None:
        self.on_dead: Callable[[Table], None] = lambda _table: None  # Its owner may now need a ping.
        self._services = services
        self._by_table: dict[int, dict[int, Panel]] = {}
        self._by_channel: dict[int, set[Panel]] = {}

    def is_live(self, table_id: int, user_id: int) -> bool:
        panel = self._by_table.get(table_id, {}).get(user_id)
        return panel is not None and panel.live

    def publish(self, table: Table) -> None:
        """The watcher: every commit arrives here."""
        if table.previous_id:
            for panel in self._by_table.pop(table.previous_id, {}).values():
                panel.table_id = table.id
                self._by_table.setdefault(table.id, {})[panel.user_id] = panel
        for panel in list(self._by_table.get(table.id, {}).values()):
            # A panel follows its own table, and goes on by itself to a match's next deal.
            if panel.table and panel.table.match_id == table.match_id:
                panel.follow(table)
                panel.refresh()

    def note_chat(self, channel_id: int, messages: int) -> None:
        for panel in self._by_channel.get(channel_id, ()):
            panel.depth += messages

    @contextmanager
    def answering(self, table_id: int, user_id: int, channel_id: int) -> Iterator[Panel]:
        """The person's panel, with pushes held back: the answer will usually carry the change."""
        panels = self._by_table.setdefault(table_id, {})
        if user_id not in panels:
            panels[user_id] = Panel(table_id, user_id, self._services, self._on_idle)
        panel = panels[user_id]
        if panel.channel_id != channel_id:
            self._leave_channel(panel)
            panel.channel_id = channel_id
            self._by_channel.setdefault(channel_id, set()).add(panel)
        panel.clicks += 1
        try:
            yield panel
        finally:
            panel.clicks -= 1
            panel.refresh()

    def _on_idle(self, panel: Panel) -> None:
        if panel.finished and not panel.needed:
            self._leave_channel(panel)
            panels = self._by_table.get(panel.table_id, {})
            if panels.get(panel.user_id) is panel:
                del panels[panel.user_id]
            if not panels:
                self._by_table.pop(panel.table_id, None)
        elif panel.table and not panel.live:
            self.on_dead(panel.table)

    def _leave_channel(self, panel: Panel) -> None:
        neighbours = self._by_channel.get(panel.channel_id, set())
        neighbours.discard(panel)
        if not neighbours:
            self._by_channel.pop(panel.channel_id, None)
