"""Everyone's panels. A person has one at each of their tables, and it goes on from deal to deal."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from bot.storage.records import Ending, Phase, Presence
from bot.tables.table import Table
from bot.ui.messages.live import MessageServices
from bot.ui.messages.panel import Panel
from bot.ui.messages.sight import Height


class Panels:
    def __init__(
        self,
        services: MessageServices,
        *,
        on_dead: Callable[[Table], None],  # A panel there can't be reached, so its owner may need a ping.
        table_is_coming: Callable[[int], bool],
    ) -> None:
        self.table_is_coming = table_is_coming
        self._on_dead = on_dead
        self._services = services
        self._core = services.core
        self._by_table: dict[int, dict[int, Panel]] = {}
        self._by_channel: dict[int, set[Panel]] = {}

    def is_live(self, table_id: int, user_id: int) -> bool:
        panel = self._by_table.get(table_id, {}).get(user_id)
        return panel is not None and panel.live

    def is_being_tapped(self, table_id: int) -> bool:
        now = self._core.clock.now()
        panels = self._by_table.get(table_id, {}).values()
        return any(panel.sight.is_tapping(now) and not panel.clicks for panel in panels)

    def publish(self, table: Table) -> None:
        """The watcher: every commit arrives here."""
        if table.phase is not Phase.CLOSED:
            for panel in self._left_over_before(table):
                self._hand_on(panel, table)
        for panel in list(self._by_table.get(table.id, {}).values()):
            if (shown := panel.content.table) and _concerns(panel.user_id, shown, table):
                panel.follow(table)
                panel.refresh()

    def retire(self, table_id: int, user_id: int) -> None:
        """They have gone to another table."""
        if panel := self._by_table.get(table_id, {}).get(user_id):
            panel.retire()

    def let_go(self, table_id: int) -> None:
        """The table has left memory. Its messages stay as they are, and a tap on one brings it back."""
        for panel in list(self._by_table.get(table_id, {}).values()):
            panel.let_go()

    def refresh(self, table_id: int) -> None:
        for panel in list(self._by_table.get(table_id, {}).values()):
            panel.refresh()

    def refresh_for(self, user_id: int) -> None:
        for panel in [panels[user_id] for panels in self._by_table.values() if user_id in panels]:
            panel.refresh()

    def note_message(
        self, channel_id: int, message_id: int, height: Height, reader_id: int | None = None
    ) -> None:
        """A private message has a reader."""
        for panel in list(self._by_channel.get(channel_id, ())):
            if reader_id in (None, panel.user_id):
                panel.sight.note(message_id, height)
                panel.refresh()

    def note_table(self, table: Table, message_id: int) -> None:
        """Its own panels go below it. To any others in the channel it is only another message."""
        for panel in list(self._by_channel.get(table.channel_id or 0, ())):
            panel.sight.note(message_id, Height.TABLE if panel.table_id == table.id else Height.UNKNOWN)
            panel.refresh()

    def note_deleted(self, channel_id: int, message_ids: Collection[int]) -> None:
        for panel in self._by_channel.get(channel_id, ()):
            panel.sight.forget(message_ids)

    @contextmanager
    def answering(self, table_id: int, user_id: int, channel_id: int, tap_id: int) -> Iterator[Panel]:
        """The person's panel, with pushes held back: the answer will usually carry the change."""
        panels = self._by_table.setdefault(table_id, {})
        if user_id not in panels:
            panels[user_id] = Panel(table_id, user_id, tap_id, self._services, self)
        panel = panels[user_id]
        if not panel.channel_id:
            self.place(panel, channel_id)
        panel.clicks += 1
        try:
            yield panel
        finally:
            panel.clicks -= 1
            panel.refresh()

    def place(self, panel: Panel, channel_id: int) -> None:
        """A private table's panel can be called up in any channel."""
        if panel.channel_id != channel_id:
            self._leave_channel(panel)
            panel.channel_id = channel_id
            self._by_channel.setdefault(channel_id, set()).add(panel)

    def on_idle(self, panel: Panel) -> None:
        if panel.finished and not panel.needed:
            self._leave_channel(panel)
            self._leave_table(panel)
        elif panel.content.table and not panel.live:
            self._on_dead(panel.content.table)

    def _left_over_before(self, table: Table) -> set[Panel]:
        """Those of the table whose place it took, and of any that closed in its channel or left it."""
        left_over = set(self._by_table.get(table.previous_id or -1, {}).values())
        for panel in self._by_channel.get(table.channel_id or 0, ()):
            shown = panel.content.table
            if not shown:
                continue
            has_closed = shown.phase is Phase.CLOSED and shown.channel_id and panel.table_id < table.id
            has_left = (
                shown.arrangements.left_channel and table.channel_id and not shown.includes(panel.user_id)
            )
            if has_closed or has_left:
                left_over.add(panel)
        return left_over

    def _hand_on(self, panel: Panel, table: Table) -> None:
        self._leave_table(panel)
        content, included = panel.content, table.includes(panel.user_id)
        content.stranded = not included and _was_cut_short(panel.user_id, content.table)
        has_another = panel.user_id in self._by_table.get(table.id, {})
        if not (included or content.stranded) or has_another or table.arrangements.moved_here:
            panel.retire()
        else:
            panel.table_id = table.id
            self._by_table.setdefault(table.id, {})[panel.user_id] = panel

    def _leave_table(self, panel: Panel) -> None:
        panels = self._by_table.get(panel.table_id, {})
        if panels.get(panel.user_id) is panel:
            del panels[panel.user_id]
        if not panels:
            self._by_table.pop(panel.table_id, None)

    def _leave_channel(self, panel: Panel) -> None:
        neighbours = self._by_channel.get(panel.channel_id, set())
        neighbours.discard(panel)
        if not neighbours:
            self._by_channel.pop(panel.channel_id, None)


def _was_cut_short(user_id: int, closed: Table | None) -> bool:
    """Whether they were waiting there, or were still seated when another table took its channel."""
    if closed is None or not closed.channel_id:
        return False
    seated = closed.presence_of(user_id) in (Presence.HERE, Presence.RESERVED)
    return closed.is_waiting(user_id) or (seated and closed.ending is Ending.REPLACED)


def _concerns(user_id: int, shown: Table, table: Table) -> bool:
    """A move changes nothing for someone with no seat."""
    if table.seat_of(user_id) is not None or shown.seat_of(user_id) is not None:
        return True
    same_deal = shown.id == table.id and shown.phase is table.phase is Phase.PLAYING
    same_people = shown.group is table.group and shown.arrangements is table.arrangements
    return not (same_deal and same_people and shown.away == table.away)
