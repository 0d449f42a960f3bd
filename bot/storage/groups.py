"""A table's group, match seats and arrangements. They have a row apart, so that a move doesn't write it."""

import json
from sqlite3 import Connection
from typing import Any

from pydantic import TypeAdapter

from bot.storage.records import NEW_GROUP, NEW_MATCH, NO_ARRANGEMENTS, Phase, TableRecord

_NEW = {"group": NEW_GROUP, "match_seats": NEW_MATCH, "arrangements": NO_ARRANGEMENTS}
_DELETE_CLOSED = "DELETE FROM table_groups WHERE (SELECT phase FROM tables WHERE id = table_id) = 'closed'"
_FORMS: dict[str, TypeAdapter[Any]] = {name: TypeAdapter(type(new)) for name, new in _NEW.items()}


def group_fields(state: str | None) -> dict[str, Any]:
    """The three records share one JSON object."""
    return {name: form.validate_json(state or "{}") for name, form in _FORMS.items()}


def save_group(connection: Connection, before: TableRecord | None, after: TableRecord) -> None:
    stored = {name: getattr(before, name, new) for name, new in _NEW.items()}
    # A closed table keeps them only for the channel's sake.
    is_needed = after.phase is not Phase.CLOSED or after.channel_id
    records = {name: getattr(after, name) for name in _NEW} if is_needed else _NEW
    if all(records[name] is stored[name] for name in _NEW):
        return
    if records == _NEW:
        connection.execute("DELETE FROM table_groups WHERE table_id = ?", [after.id])
        return
    state: dict[str, object] = {}
    for name, record in records.items():
        state |= _FORMS[name].dump_python(record, mode="json")
    insert = "INSERT OR REPLACE INTO table_groups (table_id, state) VALUES (?, ?)"
    connection.execute(insert, [after.id, json.dumps(state, ensure_ascii=False)])


def delete_closed_group(connection: Connection, table_id: int) -> None:
    connection.execute(f"{_DELETE_CLOSED} AND table_id = ?", [table_id])


def delete_closed_groups_naming(connection: Connection, user_id: int) -> None:
    connection.execute(f"{_DELETE_CLOSED} AND instr(state, ?)", [str(user_id)])
