"""Reading `.env` as people really save it.

Not python-dotenv, which reads the `\\n` of "C:\\new" as a line break and only warns of a line that it skips.
"""

import re
from pathlib import Path

import webencodings

from bot.errors import HostError

_SETTING = re.compile(r"(?:(?:export|set)\s+|\$env:)?(?P<name>[\w.]+)\s*[=＝]\s*(?P<value>.*)", re.IGNORECASE)
_QUOTES = "\"'`“”„‘’"
_QUOTED = re.compile(rf"[{_QUOTES}](?P<value>.*?)[{_QUOTES}]\s*;?\s*(?:#.*)?")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_INVISIBLE = dict.fromkeys(map(ord, "\0\x1a\ufeff\u200b\u200e\u200f\u202a\u202c\u2060"))
_ENCODING_HINT = "The file may mix encodings, as after adding a line with >>. If so, write it anew in UTF-8."


def read_env_file(path: Path) -> dict[str, str]:
    """Names in capitals, and only those with a value. Empty if there is no such file."""
    try:
        data = path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise HostError(f"Can't read {path}: {error.strerror}. Check the file's permissions.") from None
    text, _encoding = webencodings.decode(data, "utf-8", errors="replace")  # A byte order mark wins.
    values = {}
    for number, raw in enumerate(text.translate(_INVISIBLE).splitlines(), start=1):
        if not (line := raw.strip()) or line.startswith("#"):
            continue
        where = f"Line {number} of {path}"  # The line itself is never quoted back: it may be the token.
        if not (setting := _SETTING.fullmatch(unquoted(line))):
            advice = "Mend it, or put # before it." + ("" if line.isascii() else f" {_ENCODING_HINT}")
            raise HostError(f"{where} isn't NAME=value. {advice}")
        value = setting["value"]
        if value.startswith(tuple(_QUOTES)) and not _QUOTED.fullmatch(value):
            raise HostError(f"{where} opens a quote and doesn't close it.")
        value = unquoted(value) if _QUOTED.fullmatch(value) else _COMMENT.sub("", value).strip()
        if "\ufffd" in value:
            raise HostError(f"{where} has letters that can't be read. Save the file as UTF-8.")
        if value:
            values[setting["name"].upper()] = value
    return values


def unquoted(text: str) -> str:
    quoted = _QUOTED.fullmatch(text.strip())
    return (quoted["value"] if quoted else text).strip()
