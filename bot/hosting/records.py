"""`bigtwo export` and `bigtwo rebuild`."""

import sqlite3
from contextlib import closing
from itertools import chain
from pathlib import Path

from bot.errors import HostError
from bot.features.history import export
from bot.features.standings import totals
from bot.storage import archive
from bot.storage.files import create_private, explained, inspecting, sole_use
from bot.storage.schema import check_file, migration_scripts


def export_deals(database: Path, folder: Path, server_id: int | None) -> int:
    """Of one server, or with None of all. Returns how many."""
    _require_present_format(database)
    paths = folder / export.CSV_FILE, folder / export.JSON_FILE
    if taken := next((path for path in paths if path.exists()), None):
        raise HostError(f"{taken} exists already. Name another folder.")
    with explained(database), inspecting(database, rows_by_name=True) as connection:
        connection.execute("BEGIN")  # One moment's deals, though the bot plays on.
        servers = archive.servers_with_deals(connection)
        if server_id is not None and server_id not in servers:
            known = ", ".join(map(str, servers)) or "none"
            raise HostError(f"Server {server_id} has no finished deal. Servers that have: {known}.")
        chosen = [server_id] if server_id else servers
        counts = {guild_id: archive.deals_finished(connection, guild_id) for guild_id in chosen}
        deals = chain.from_iterable(archive.numbered(connection, each, 1, counts[each]) for each in chosen)
        try:
            for path in paths:
                create_private(path)
            with (
                paths[0].open("w", encoding=export.CSV_ENCODING, newline="") as as_csv,
                paths[1].open("w", encoding="utf-8") as as_json,
            ):
                return export.write_deals(deals, as_csv, as_json)
        except BaseException as error:
            for path in filter(Path.is_file, paths):
                path.unlink()  # Half an export would pass for a whole one.
            if isinstance(error, OSError):
                raise HostError(f"Can't write to {folder} ({error}). Name another folder.") from None
            raise


def rebuild_totals(database: Path) -> int:
    """Returns how many deals were counted."""
    _require_present_format(database)
    with sole_use(database), explained(database), closing(sqlite3.connect(database)) as writer, writer:
        return totals.rebuild(writer)


def _require_present_format(database: Path) -> None:
    version = check_file(database)
    if not version:
        raise HostError(f"There is no database at {database}. Check BIGTWO_DATABASE, or run the bot first.")
    if version < len(migration_scripts()):
        raise HostError(f"{database} is from an earlier release. Run the bot once, which upgrades it.")
