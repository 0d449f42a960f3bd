"""What a feature stores beside the core's rows."""

from sqlite3 import Connection

from bot.storage.records import TableRecord


class Store:
    """Each method is called inside the core's own transaction, so both are written or neither is."""

    def table_opened(self, connection: Connection, table: TableRecord) -> None: ...

    def deal_scored(self, connection: Connection, table: TableRecord, number: int | None) -> None:
        """`number` is the deal's in its server, or None if it isn't on record."""

    def forget(self, connection: Connection, user_id: int, alias: int) -> None:
        """In every server. What must stay for other people's sake goes to `alias`."""

    def erase(self, connection: Connection, guild_id: int) -> None: ...
