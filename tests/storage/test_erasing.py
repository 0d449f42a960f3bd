"""SQLite leaves copies of the rows that it moves between pages, which deleting the row doesn't reach."""

from random import Random

import pytest

from bot.storage.database import Database
from bot.storage.erasing import erase_server, forget_person, note_server


@pytest.mark.parametrize("whole_servers", [False, True])
async def test_no_name_stays_in_the_files_unused_space(tmp_path, whole_servers):
    database, chance = await Database.open(tmp_path / "bigtwo.sqlite3"), Random(1)
    ids = chance.sample(range(10**5, 10**6), 3000)
    rows = [(each, each, f"Name{each}" + "x" * chance.randrange(20), "a" * 60) for each in ids]
    await database.transact(lambda writer: writer.executemany("INSERT INTO people VALUES (?, ?, ?, ?)", rows))
    await database.empty_log()
    stored = database.path.read_bytes()
    copied = [each for each in ids if stored.count(b"Name%d" % each) > 1][:10]
    try:
        assert copied
        for each in copied:
            if whole_servers:
                await note_server(database, each, 1)
                await erase_server(database, each, [])
            else:
                await forget_person(database, each, -each, [])
        await database.empty_log()
        stored = database.path.read_bytes()
        assert [each for each in copied if b"Name%d" % each in stored] == []
        left = await database.read("SELECT * FROM people")
        assert set(map(tuple, left)) == {row for row in rows if row[0] not in copied}
    finally:
        await database.close()
