-- A table may have no channel, and keeps its options as one value. SQLite can't alter a column, so it is made anew.
CREATE TABLE new_tables (
    id           INTEGER PRIMARY KEY, -- when it opened, in milliseconds
    guild_id     INTEGER NOT NULL,
    channel_id   INTEGER,          -- NULL for a private table
    opened_by    INTEGER,
    host_id      INTEGER,
    game_name    TEXT    NOT NULL,
    rules        TEXT    NOT NULL, -- JSON
    own_rules    INTEGER NOT NULL, -- whether its rules were the server's when it took them
    options      TEXT    NOT NULL, -- JSON: each option's value, by its name
    next_options TEXT    NOT NULL DEFAULT '{}', -- those changed between deals, for the next one
    next_rules   TEXT,
    rules_outdated INTEGER NOT NULL DEFAULT 0,  -- whether the server's have changed since the last deal
    locale       TEXT    NOT NULL, -- the server's, as Discord gave it
    phase        TEXT    NOT NULL,
    deadline     REAL    NOT NULL,
    paused_until REAL,
    pauses       INTEGER NOT NULL,
    ending       TEXT,
    ended_by     INTEGER,
    seed         BLOB    NOT NULL, -- drawn early, so that its hash can be shown before the deal
    next_seed    BLOB    NOT NULL,
    opener       INTEGER,          -- the last winner's seat, if they are to open
    previous_id  INTEGER,          -- the table whose place it took
    match_id     INTEGER NOT NULL, -- the first table of its match
    earlier      TEXT    NOT NULL  -- JSON: the points of the earlier deals of its match, or of these seats
);
INSERT INTO new_tables (
    id, guild_id, channel_id, opened_by, host_id, game_name, rules, own_rules, locale, phase, deadline,
    paused_until, pauses, ending, ended_by, seed, next_seed, opener, match_id, earlier, options
)
SELECT
    id, guild_id, channel_id, opened_by, host_id, game_name, rules, own_rules, locale, phase, deadline,
    paused_until, pauses, ending, ended_by, seed, next_seed, opener, match_id, earlier,
    json_object(
        'size', size, 'level', level, 'goal', goal, 'turn', turn_seconds,
        'tracker', json(iif(tracker, 'true', 'false')), 'hints', json(iif(hints, 'true', 'false'))
    )
FROM tables;
DROP TABLE tables;
ALTER TABLE new_tables RENAME TO tables;
CREATE INDEX tables_by_server ON tables (guild_id);
CREATE UNIQUE INDEX one_open_table_a_channel ON tables (channel_id) WHERE phase != 'closed';

-- Whether a deal counts toward ratings, streaks and rivalries.
ALTER TABLE deals ADD COLUMN rated INTEGER NOT NULL DEFAULT 1;
UPDATE deals SET rated = 0 WHERE game != 'bigtwo';

-- Each table's public message. The row goes once there is nothing more to show.
CREATE TABLE new_postings (
    table_id   INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    message_id INTEGER
);
INSERT INTO new_postings SELECT table_id, message_id FROM postings;

-- The announcements and pings that a table has sent.
CREATE TABLE notices (
    table_id   INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    key        TEXT    NOT NULL,
    message_id INTEGER, -- NULL for one that is to stay
    deadline   REAL,    -- the one that a ping was sent for
    channel_id INTEGER, -- if it is not the table's
    PRIMARY KEY (table_id, key)
) WITHOUT ROWID;
WITH keys (key) AS (VALUES ('void'), ('duel'), ('end'), ('last0'), ('last1'), ('last2'), ('last3'))
INSERT INTO notices (table_id, key) SELECT table_id, key FROM postings JOIN keys ON instr(announced, key);
INSERT INTO notices (table_id, key, message_id, deadline)
SELECT table_id, 'p' || pinged_turn || '.' || seat, ping_id, pinged_deadline
FROM postings JOIN seats USING (table_id) WHERE ping_id IS NOT NULL AND pinged_seats >> seat & 1;

DROP TABLE postings;
ALTER TABLE new_postings RENAME TO postings;
