"""Finished deals as JSON, a deal an entry, and as CSV for a spreadsheet, a seat a row."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from io import StringIO
from pathlib import Path
from typing import Any, TextIO

from bot.features.tournament.mode import spot_of
from bot.storage.archive import FinishedDeal, numbered
from bot.storage.files import inspecting
from bot.storage.records import DealRecord, net_points
from bot.ui.games.registry import SCREENS

CSV_FILE, JSON_FILE = "deals.csv", "deals.json"
CSV_ENCODING = "utf-8-sig"  # Without a byte order mark, Excel misreads Chinese.

_OF_THE_DEAL = ("server_id", "deal", "finished_at", "season", "game", "preset", "competitive")
_WHO_SAT = ("seat", "user_id", "name", "computer")
_OF_THE_SEAT = (*_WHO_SAT, "penalty", "won", "drew", "used_hint", "rating", "hand")
_COLUMNS = (
    *_OF_THE_DEAL,
    *_OF_THE_SEAT,
    "seed",
    "score",
    "net",
    "struck",
    "par",
    "tournament",
    "round",
    "table",
)
_FREE_TEXT = ("server_id", "user_id", "name", "seed")
# Only what starts with a letter, and is no truth value or date, is sure to stay text.
_STAYS_TEXT = re.compile(r"(?!(true|false)\s*$|[a-z]{3,9}[ ./-]*\d[\d ,./-]*$)[^\W\d_]", re.IGNORECASE)

Entry = dict[str, Any]


def write_deals(deals: Iterable[FinishedDeal], as_csv: TextIO, as_json: TextIO) -> int:
    """One at a time, however many there are. Returns how many."""
    sheet = csv.writer(as_csv, quoting=csv.QUOTE_NONNUMERIC)
    sheet.writerow(_COLUMNS)
    as_json.write("[")
    written = 0
    for finished in deals:
        entry = _entry(finished)
        sheet.writerows(_rows(entry))
        as_json.write((",\n" if written else "\n") + json.dumps(entry, ensure_ascii=False))
        written += 1
    as_json.write("\n]\n")
    return written


def files_of(database: Path, guild_id: int, first: int, last: int) -> dict[str, bytes]:
    """Of a server's deals with these numbers and those between."""
    as_csv, as_json = StringIO(), StringIO()
    with inspecting(database, rows_by_name=True) as connection:
        write_deals(numbered(connection, guild_id, first, last), as_csv, as_json)
    return {CSV_FILE: as_csv.getvalue().encode(CSV_ENCODING), JSON_FILE: as_json.getvalue().encode()}


def record_of(finished: FinishedDeal) -> bytes:
    return json.dumps(_entry(finished), ensure_ascii=False, indent=1).encode()


def _entry(finished: FinishedDeal) -> Entry:
    """Ids are text, since a spreadsheet or JavaScript would round them. Seats count from 1."""
    deal, rules, spot = finished.deal, json.loads(finished.deal.rules), spot_of(finished)
    scores, net = _scores(deal), net_points([result.penalty for result in deal.results])
    return {
        "server_id": str(finished.guild_id),
        "deal": finished.number,
        "finished_at": f"{datetime.fromtimestamp(finished.finished_at, UTC):%Y-%m-%d %H:%M:%S}",
        "season": finished.season,
        "game": deal.game,
        "preset": rules.pop("preset", None),
        "switches": rules,
        "competitive": deal.competitive,
        "seed": deal.seed.hex(),
        "deck": deal.deck or None,
        "free_lead": deal.free_lead,
        "seats": [
            {
                "seat": number + 1,
                "user_id": str(seat.person.id) if seat.person and not seat.person.forgotten else None,
                "name": seat.person.name or None if seat.person else None,
                "computer": None if seat.person else finished.level,
                "penalty": result.penalty,
                "won": result.won,
                "drew": result.drew,
                "used_hint": seat.hinted,
                "rating": result.rating,
                "hand": deal.hands[number],
                "score": scores[number] if scores else None,
                "net": net[number],
                "par": result.par,
            }
            for number, (seat, result) in enumerate(zip(finished.seats, deal.results, strict=True))
        ],
        "moves": [{"seat": seat + 1, "move": move, "by": cause.value} for seat, move, cause in deal.moves],
        "struck": finished.struck,
        "tournament": spot.number if spot else None,
        "round": spot.round if spot else None,
        "table": spot.table if spot else None,
    }


def _rows(entry: Entry) -> Iterator[list[object]]:
    for seat in entry["seats"]:
        fields = entry | seat
        yield [_cell(fields[name], free_text=name in _FREE_TEXT) for name in _COLUMNS]


def _cell(value: object, *, free_text: bool) -> object:
    if isinstance(value, bool):
        return int(value)
    # An apostrophe first keeps a spreadsheet from running it as a formula or reading it as a number.
    return f"'{value}" if free_text and value and not _STAYS_TEXT.match(str(value)) else value


def _scores(deal: DealRecord) -> tuple[int, ...]:
    """Only its game can work them out. A deal that can't be replayed has none, and is still exported."""
    try:
        return SCREENS[deal.game].records.scores(deal) if deal.game in SCREENS else ()
    except ValueError:
        return ()
