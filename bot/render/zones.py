"""Reads a typed time zone. A zone is tzdata's name for it, or a fixed offset such as "UTC+5:30"."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta, timezone, tzinfo
from difflib import get_close_matches
from functools import cache
from importlib import resources
from zoneinfo import ZoneInfo

from bot.locales import LANGUAGES, speaking
from bot.render.zone_names import OTHER_NAMES, main_places

UTC = "UTC"
_OFFSET = re.compile(r"(etc/)?(?:utc|gmt)?([+-])?(\d{1,2})(?:[:.]?(00|30|45)|\.(0|5|75))?h?")
_MINUTES = {"30": 30, "45": 45, "5": 30, "75": 45}
_FARTHEST = {"+": 14 * 60, "-": 12 * 60}
# tzdata's other folders hold names that are no city's, such as Australia/West.
_REGIONS = ("Africa/", "America/", "Asia/", "Atlantic/", "Europe/", "Pacific/")
_MOST_OFFERED = 12


def zones_meant(typed: str) -> list[str]:
    """One if it can mean only that, or else the likeliest first. A zone means itself."""
    wanted = _plain(typed.partition("·")[0])  # Discord may send a suggestion's label.
    return _offsets(wanted) or _index().get(wanted, [])


def zones_like(typed: str) -> list[str]:
    """To pick from: what it can mean, or else what it resembles."""
    wanted, index = _plain(typed), _index()
    if not wanted:
        return [UTC, *main_places()]
    meant = zones_meant(typed)
    names = [name for name in index if name.startswith(wanted)]
    if not (meant or names):
        names = [name for name in index if wanted in name or (len(name.encode()) > 3 and name in wanted)]
        names = sorted(names, key=len, reverse=True) or get_close_matches(wanted, index, cutoff=0.75)
    found = dict.fromkeys([*meant, *(zone for name in names for zone in index[name])])
    return list(found)[: max(_MOST_OFFERED, len(meant))]


def zone_label(zone: str, now: float) -> str:
    """With the reader's name for it, and its present offset."""
    name = zone.replace("_", " ")
    own = main_places().get(zone, "").partition(",")[0]
    offset = datetime.fromtimestamp(now, clocks_of(zone)).utcoffset() or timedelta()
    parts = [name, *([] if own in name else [own]), _offset_name(offset // timedelta(minutes=1))]
    return " · ".join(dict.fromkeys(parts))


def clocks_of(zone: str) -> tzinfo:
    if fixed := re.fullmatch(r"UTC([+-])(\d+)(?::(\d+))?", zone):
        sign, hours, minutes = fixed.groups("0")
        return timezone(timedelta(hours=int(sign + hours), minutes=int(sign + minutes)))
    return ZoneInfo(zone if zones_meant(zone) else UTC)  # tzdata may have dropped it.


def _offsets(wanted: str) -> list[str]:
    """GMT+8 is ahead of UTC. tzdata's Etc/GMT+8 is behind it, so whoever types that may mean either."""
    if not (match := _OFFSET.fullmatch(wanted)):
        return []
    etc, sign, hours, minutes, fraction = match.groups()
    size = 60 * int(hours) + _MINUTES.get(minutes or fraction, 0)
    signs = [sign] if sign and not etc else ["-", "+"] if sign == "-" else ["+", "-"]
    names = (_offset_name(int(f"{each}{size}")) for each in signs if size <= _FARTHEST[each])
    return list(dict.fromkeys(names))


def _offset_name(minutes: int) -> str:
    hours, rest = divmod(abs(minutes), 60)
    name = f"{UTC}{'-' if minutes < 0 else '+'}{hours}" + (f":{rest}" if rest else "")
    return name if minutes else UTC


@cache
def _index() -> dict[str, list[str]]:
    """By every name. From tzdata, and not the system, so that a database means the same on any machine."""
    known = [zone for zone in _tzdata("zones").decode().split() if not re.match("Etc/GMT.|Factory", zone)]
    countries = {code: name for code, name, *_rest in _rows("iso3166.tab")}
    in_country = [(countries[code], zone) for code, _place, zone, *_rest in _rows("zone.tab")]
    best_known = {*main_places(), *OTHER_NAMES}
    in_country.sort(key=lambda pair: pair[1] not in best_known)
    cities = [zone for _country, zone in in_country] + [zone for zone in known if zone.startswith(_REGIONS)]
    places = [(re.sub(r" \(.*", "", country), zone) for country, zone in in_country]
    places += [(zone.rpartition("/")[2], zone) for zone in cities]
    lists = list(OTHER_NAMES.items())
    for language in LANGUAGES:
        with speaking(language):
            lists += main_places().items()
    ours = [(name, zone) for zone, names in lists for name in names.split(",")]
    index = _by_name(ours)
    for pairs in (places, [(zone, zone) for zone in known]):
        index |= {name: zones for name, zones in _by_name(pairs).items() if name not in index}
    return index


def _by_name(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = defaultdict(list)
    for name, zone in pairs:
        namesakes = found[_plain(name)]
        if not any(_rule(zone) == _rule(other) for other in namesakes):
            namesakes.append(zone)
    return dict(found)


@cache
def _rule(zone: str) -> bytes:
    """The last line of a zone's file says how its clocks run from now on."""
    return _tzdata(f"zoneinfo/{zone}").splitlines()[-1]


def _rows(name: str) -> list[list[str]]:
    lines = _tzdata(f"zoneinfo/{name}").decode().splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def _tzdata(path: str) -> bytes:
    return resources.files("tzdata").joinpath(path).read_bytes()


def _plain(name: str) -> str:
    """Without case, accents, spaces or a closing "time"."""
    letters = unicodedata.normalize("NFKD", name).casefold().replace("&", "and").replace("臺", "台")
    letters = re.sub("[\u2010-\u2015\u2212]", "-", re.sub("[\u0300-\u036f\\s_'()]", "", letters))
    return re.sub(r"(?<=.)(standard|daylight|標準|标准)?(time|時間|时间)$|-(?!\d)|\.(?!\d)", "", letters)
