"""`bigtwo export` and `bigtwo rebuild`."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path

from filelock import FileLock

from bot.errors import HostError
from bot.features.history import export
from bot.features.standings import totals
from bot.storage import archive
from bot.storage.files import PARTIAL, beside, create_private, explained, inspecting, put_in_place, sole_use
from bot.storage.schema import check_file, migration_scripts


def export_deals(database: Path, folder: Path, server_id: int | None) -> int:
    """Of one server, or with None of all. Returns how many."""
    _require_present_format(database)
    with explained(database), inspecting(database, rows_by_name=True) as connection:
        connection.execute("BEGIN")  # One moment's deals, though the bot plays on.
        servers = archive.servers_with_deals(connection)
        if server_id is not None and server_id not in servers:
            known = ", ".join(map(str, servers)) or "none"
            raise HostError(f"Server {server_id} has no finished deal. Servers that have: {known}.")
        chosen = [server_id] if server_id else servers
        counts = {guild_id: archive.deals_finished(connection, guild_id) for guild_id in chosen}
        deals = chain.from_iterable(archive.numbered(connection, each, 1, counts[each]) for each in chosen)
        with (
            FileLock(beside(database.resolve(), ".exporting.lock")),  # Two at once would share their files.
            _both_whole(folder / export.JSON_FILE, folder / export.CSV_FILE) as (json_path, csv_path),
            csv_path.open("w", encoding=export.CSV_ENCODING, newline="") as as_csv,
            json_path.open("w", encoding="utf-8") as as_json,
        ):
            return export.write_deals(deals, as_csv, as_json)


@contextmanager
def _both_whole(first: Path, second: Path) -> Iterator[list[Path]]:
    """Two empty files to fill, which get these names once both are whole."""
    partials = [beside(first, PARTIAL), beside(second, PARTIAL)]
    made = []
    try:
        if [path.exists() for path in (*partials, second)] == [False, True, False]:
            first.unlink(missing_ok=True)  # An export was killed between its two renamings.
        if taken := next((path for path in (second, first) if path.exists()), None):
            raise HostError(f"{taken} exists already. Name another folder.")
        made = [*partials, first, second]
        for partial in partials:
            create_private(partial)
        yield partials
        put_in_place((partials[0], first), (partials[1], second))
        made = []
    except OSError as error:
        raise HostError(f"Can't write to {first.parent} ({error}). Name another folder.") from None
    finally:
        for path in filter(Path.is_file, reversed(made)):
            path.unlink()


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
