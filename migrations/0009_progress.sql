-- What each person has done alone, in each server. Only they are shown it.
CREATE TABLE practice_records (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    level    TEXT    NOT NULL,
    deals    INTEGER NOT NULL, -- finished with no hint and no going back
    wins     INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, level)
) WITHOUT ROWID;

CREATE TABLE puzzle_records (
    user_id      INTEGER NOT NULL,
    guild_id     INTEGER NOT NULL,
    tried        INTEGER NOT NULL DEFAULT 0,
    solved       INTEGER NOT NULL DEFAULT 0, -- with no wrong move and no hint
    longest      INTEGER NOT NULL DEFAULT 0, -- of those, in plays
    rung         INTEGER NOT NULL DEFAULT 0, -- on the ladder, which sets the next one's length
    looked_until REAL    NOT NULL DEFAULT 0, -- deals that ended by then were searched for missed wins
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;

CREATE TABLE reviews (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL, -- the table itself may be gone
    choices  INTEGER NOT NULL,
    sound    INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, table_id)
) WITHOUT ROWID;
