"""`bigtwo doctor`: checks what the bot needs, changes nothing, and says the fix for each fault."""

import asyncio
import os
import shutil
from collections.abc import Iterator
from enum import StrEnum

from bot.config import Config, likely_mistakes, load_config, proxy_address
from bot.errors import HostError
from bot.hosting.login import ONLY_THE_OWNER_INVITES, PORTAL, known_token, look_up, no_token
from bot.storage.files import beside
from bot.storage.integrity import require_log_kept, require_not_lost
from bot.storage.schema import check_file, migration_scripts
from bot.ui.access import invite_link

_LITTLE_ROOM_MB = 100


class Verdict(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAULT = "FAULT"


Finding = tuple[Verdict, str]


def examine() -> Iterator[Finding]:
    try:
        config = load_config()
    except HostError as error:
        yield Verdict.FAULT, f"{error} The other checks need the settings, so run this again afterwards."
        return
    yield Verdict.OK, "The settings can be read."
    for note in likely_mistakes():
        yield Verdict.WARNING, note
    for check in (_token, _folder, _database):
        try:
            yield from check(config)
        except HostError as error:
            yield Verdict.FAULT, str(error)


def _token(config: Config) -> Iterator[Finding]:
    if not (token := known_token(config)):
        raise no_token()
    application = asyncio.run(look_up(token, proxy_address(config)))
    yield Verdict.OK, f"Discord knows the token as {application.name}. Invite: {invite_link(application.id)}"
    if application.bot_public:
        risk = "Strangers can invite this bot to their servers."
        fix = "under Installation set Install Link to None, then under Bot turn off Public Bot."
        yield Verdict.WARNING, f"{risk} Once it is in all of yours, you can stop that at {PORTAL}: {fix}"
    else:
        yield Verdict.OK, ONLY_THE_OWNER_INVITES
    if application.bot_require_code_grant:
        fix = "under Bot, turn off Requires OAuth2 Code Grant."
        yield Verdict.FAULT, f"The invite link won't work. At {PORTAL}, {fix}"
    if application.interactions_endpoint_url:
        fix = "under General Information, empty Interactions Endpoint URL."
        yield Verdict.FAULT, f"Commands go to a web address, not to this bot. At {PORTAL}, {fix}"


def _folder(config: Config) -> Iterator[Finding]:
    path = config.database
    nearest = next(folder for folder in path.parents if os.path.exists(folder))  # noqa: PTH110 (Path's can raise)
    if not nearest.is_dir():
        raise HostError(f"{nearest} is a file, not a folder. Set BIGTWO_DATABASE to another place.")
    for place in (nearest, path, beside(path, "-wal")):
        if os.access(place, os.F_OK) and not os.access(place, os.W_OK):
            raise HostError(f"You may not write to {place}. Change its permissions, or set BIGTWO_DATABASE.")
    free = shutil.disk_usage(nearest).free // 1_000_000
    if free < _LITTLE_ROOM_MB:
        yield Verdict.WARNING, f"Only {free} MB is free in {nearest}. Free some space."
    else:
        yield Verdict.OK, f"{nearest} can be written to, and has {free:,} MB free."


def _database(config: Config) -> Iterator[Finding]:
    if not (latest := len(migration_scripts())):
        raise HostError("This installation has lost its migrations. Install bigtwo again.")
    path = config.database
    version = check_file(path, thoroughly=True)
    require_log_kept(path)
    if version == 0:
        require_not_lost(path)
        yield Verdict.OK, f"{path} will be created at the first start."
    elif version < latest:
        yield Verdict.OK, f"{path} is sound. The next start backs it up and upgrades it to format {latest}."
    else:
        yield Verdict.OK, f"{path} is sound, and has every migration (format {latest})."
