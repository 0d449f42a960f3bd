"""Ways to spoil a database file, as a failing disk would."""

import sqlite3
from contextlib import closing

PAGE = 4096


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def first_page_of(path, table):
    [(page,)] = sql(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    return page


def overwrite(path, page, content=b"\xff" * PAGE, offset=0):
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE + offset)
        file.write(content)


def lose_a_row(path, table):
    """Lower a page's count of rows. No query fails, and SQLite copies what is left without complaint."""
    [(rows,)] = sql(path, f"SELECT count(*) FROM {table}")
    overwrite(path, first_page_of(path, table), (rows - 1).to_bytes(2), offset=3)


def spoil_while_open(path, table):
    """A later write by another connection makes the open ones forget the pages that they hold."""
    sql(path, "PRAGMA wal_checkpoint(TRUNCATE)")
    overwrite(path, first_page_of(path, table))
    sql(path, "INSERT INTO servers (guild_id) VALUES (NULL)")
