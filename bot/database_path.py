"""Reading BIGTWO_DATABASE. Any text can name a file, so a slip there would quietly make an empty database."""

import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path

_VARIABLE = re.compile(r"\$env:(\w+)|\$\{(\w+)\}|\$(\w+)|%([A-Z_]\w*)%", re.IGNORECASE)
_NO_PATHS = {
    r"^[\w+.-]{2,}:|^:memory:|^[\w ]+=": "must be the path of a file, such as data/bot.db, not an address",
    r"\$[{(]|\{\{": "has a part that can't be filled in. Name a variable as $NAME, or write the path in full",
    r"[/\\]$": "is a folder. Add a file's name, such as bigtwo.sqlite3",
    r"^~": "starts with a home folder that can't be found. Write the path in full",
}
if sys.platform != "win32":
    _NO_PATHS[r"^[A-Za-z]:[/\\]"] = "is a path on Windows, and this is another system"


def database_path(text: str, variables: Mapping[str, str]) -> Path:
    """A ValueError's text follows the setting's name. It quotes no address, which may hold a password."""
    # os.path, since Path's own methods can raise.
    as_before = os.path.normpath(os.path.expandvars(os.path.expanduser(text)))  # noqa: PTH111
    stranded = ""
    if os.path.isfile(as_before):  # noqa: PTH113
        stranded = f". An earlier release kept its data in {Path(as_before).absolute()}, so move that there"
    try:
        path = _meant(text, variables)
    except ValueError as error:
        raise ValueError(f"{error}{stranded}") from None
    if stranded and not os.path.exists(path):  # noqa: PTH110
        raise ValueError(f"means {path}{stranded}")
    return path


def _meant(text: str, variables: Mapping[str, str]) -> Path:
    if text.isupper() and text in variables:
        raise ValueError(f"is a variable's name. For its value, write ${text}")
    path = os.path.expanduser(_filled_in(text, variables, ()))  # noqa: PTH111
    for pattern, fault in _NO_PATHS.items():
        if re.search(pattern, path):
            raise ValueError(fault)
    try:
        os.fsencode(path)
    except UnicodeEncodeError:
        raise ValueError("has letters that this system's locale lacks. Set LC_ALL to C.UTF-8") from None
    return Path(path).absolute()


def _filled_in(text: str, variables: Mapping[str, str], within: tuple[str, ...]) -> str:
    def value(variable: re.Match[str]) -> str:
        name = variable[variable.lastindex or 0]
        if name in within:
            raise ValueError(f"uses {name}, which names itself")
        if not (found := variables.get(name) or variables.get(name.upper())):
            raise ValueError(f"uses {name}, which isn't set. Set it, or write the path in full")
        return _filled_in(found, variables, (*within, name))

    return _VARIABLE.sub(value, text)
