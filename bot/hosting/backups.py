"""`bigtwo backup` and `bigtwo restore`. Neither ever overwrites anything."""

from pathlib import Path

from bot.errors import HostError
from bot.storage.backups import back_up, copy_database, restore
from bot.storage.files import PARTIAL, explained, sole_use
from bot.storage.schema import check_file, require_sqlite


def take_backup(database: Path, target: Path | None) -> Path:
    require_sqlite()
    if target is None:
        return back_up(database, "manual")
    if target.is_dir():
        return back_up(database, "manual", target)
    if target.exists():
        raise HostError(f"{target} exists already. Name a new file.")
    copy_database(database, target)
    return target


def restore_backup(database: Path, backup: Path) -> Path | None:
    """Returns where the database that was there now is."""
    require_sqlite()
    if not backup.is_file():
        raise HostError(f"There is no file {backup}.")
    if backup.suffix == PARTIAL:
        raise HostError(f"{backup} is a copy that was never finished. Choose another backup.")
    try:
        if not check_file(backup, thoroughly=True):
            raise HostError(f"{backup} is empty.")
    except HostError as error:
        cause = str(error).split(". ")[0].removesuffix(".")
        raise HostError(f"{cause}. Nothing was restored. Choose another backup.") from None
    with sole_use(database), explained(database):
        return restore(database, backup)
