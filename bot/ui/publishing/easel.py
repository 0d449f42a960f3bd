"""What a table's public message should hold now: its screen, and its picture where Discord will take one."""

from typing import NamedTuple

from bot.locales import speaking
from bot.tables.table import Table
from bot.ui.publishing.outlet import Outlet
from bot.ui.publishing.painter import Painter
from bot.ui.screens.duel import record_file
from bot.ui.screens.parts import PICTURE_FILE, RECORD_FILE, Screen
from bot.ui.screens.public import has_picture, table_screen
from bot.ui.transport.calls import Content


class Drawing(NamedTuple):
    table: Table
    language: str
    illustrated: bool
    screen: Screen


class Easel:
    def __init__(self, outlet: Outlet, painter: Painter) -> None:
        self.handed_over: Drawing | None = None  # The one that `content` last gave.
        self.uploads_refused = False
        self._outlet = outlet
        self._painter = painter
        self._may_attach = True  # Until a click says otherwise.
        self._latest: Drawing | None = None
        self._picture: tuple[Table, bytes] | None = None

    def allow_pictures(self, allowed: bool) -> bool:
        """Returns whether that is news."""
        if news := allowed != self._may_attach:
            self._may_attach, self.uploads_refused = allowed, False
        return news

    def latest(self, *, text_only: bool = False) -> Drawing:
        table, language = self._outlet.table, self._outlet.language
        illustrated = has_picture(table) and self._may_attach and not (self.uploads_refused or text_only)
        if self._latest is None or self._latest[:3] != (table, language, illustrated):
            with speaking(language):
                self._latest = Drawing(table, language, illustrated, table_screen(table, illustrated))
        return self._latest

    async def content(self) -> Content:
        drawing = self.handed_over = self.latest()
        if not drawing.illustrated:
            return Content(drawing.screen)
        if self._picture is None or self._picture[0] is not drawing.table:
            self._picture = (drawing.table, await self._painter.paint(drawing.table))
        with speaking(drawing.language):
            record = record_file(drawing.table)
        return Content(
            drawing.screen, {PICTURE_FILE: self._picture[1]} | ({RECORD_FILE: record} if record else {})
        )

    def put_away(self) -> None:
        self._picture = None
