"""A table's group. It has a row of its own, so that a move doesn't write it."""

from sqlite3 import Connection

from pydantic import TypeAdapter

from bot.storage.records import NEW_GROUP, Group, Phase, TableRecord

_GROUP = TypeAdapter(Group)


def group_from(state: str | None) -> Group:
    return NEW_GROUP if state is None else _GROUP.validate_json(state)


def save_group(connection: Connection, before: TableRecord | None, after: TableRecord) -> None:
    stored = before.group if before else NEW_GROUP
    # A closed table keeps it only for the channel's sake.
    group = NEW_GROUP if after.phase is Phase.CLOSED and not after.channel_id else after.group
    if group is stored:
        return
    if group == NEW_GROUP:
        connection.execute("DELETE FROM table_groups WHERE table_id = ?", [after.id])
    else:
        connection.execute(
            "INSERT OR REPLACE INTO table_groups (table_id, state) VALUES (?, ?)",
            [after.id, _GROUP.dump_json(group).decode()],
        )


def delete_closed_group(connection: Connection, table_id: int) -> None:
    connection.execute(
        "DELETE FROM table_groups WHERE table_id = (SELECT id FROM tables WHERE id = ? AND phase = 'closed')",
        [table_id],
    )


def delete_closed_groups_naming(connection: Connection, user_id: int) -> None:
    connection.execute(
        "DELETE FROM table_groups WHERE instr(state, ?) "
        "AND (SELECT phase FROM tables WHERE id = table_id) = 'closed'",
        [str(user_id)],
    )
