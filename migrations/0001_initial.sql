-- Times are seconds since 1970. Cards are text, such as '3d 10h'.

PRAGMA application_id = 1112098610; -- "BIG2"

-- The only place that holds a name.
CREATE TABLE people (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    name     TEXT    NOT NULL,
    avatar   TEXT, -- its address
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

CREATE TABLE settings (
    owner_id INTEGER NOT NULL, -- a server or a person
    name     TEXT    NOT NULL,
    value    TEXT    NOT NULL,
    PRIMARY KEY (owner_id, name)
) WITHOUT ROWID;

-- A table is one lobby, its deal and its result. Playing again opens another.
CREATE TABLE tables (
    id           INTEGER PRIMARY KEY, -- when it opened, in milliseconds
    guild_id     INTEGER NOT NULL,
    channel_id   INTEGER NOT NULL,
    opened_by    INTEGER,
    host_id      INTEGER,
    level        TEXT    NOT NULL,
    turn_seconds INTEGER NOT NULL,
    phase        TEXT    NOT NULL,
    deadline     REAL    NOT NULL,
    paused_until REAL,
    pauses       INTEGER NOT NULL,
    ending       TEXT,
    ended_by     INTEGER,
    tracker      INTEGER NOT NULL,
    locale       TEXT    NOT NULL, -- the server's, as Discord gave it
    game_name    TEXT    NOT NULL,
    rules        TEXT    NOT NULL, -- JSON
    size         INTEGER NOT NULL,
    seed         BLOB    NOT NULL, -- drawn early, so that its hash can be shown before the deal
    next_seed    BLOB    NOT NULL,
    opener       INTEGER,          -- the last winner's seat, if they are to open
    goal         TEXT    NOT NULL, -- 'deals 3' or 'points 50'
    match_id     INTEGER NOT NULL, -- the first table of its match
    earlier      TEXT    NOT NULL  -- JSON: the penalties of the match's earlier deals
);
CREATE UNIQUE INDEX one_open_table_a_channel ON tables (channel_id) WHERE phase != 'closed';

CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat     INTEGER NOT NULL,
    user_id  INTEGER, -- NULL for a computer
    presence TEXT    NOT NULL,
    timeouts INTEGER NOT NULL,
    passing_since INTEGER, -- the move at which a pass was queued
    ready    INTEGER NOT NULL, -- for a match's next deal
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;

CREATE TABLE deals (
    table_id    INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    game        TEXT NOT NULL,
    rules       TEXT NOT NULL, -- JSON
    seed        BLOB NOT NULL,
    hands       TEXT NOT NULL, -- as dealt, with '/' between seats
    deck        TEXT NOT NULL, -- as shuffled, if the game draws from it
    opener      INTEGER,       -- the seat that made the first move
    free_lead   INTEGER NOT NULL, -- whether it opened as the last winner
    dealt_at    REAL NOT NULL,
    finished_at REAL           -- NULL unless it was scored
);

CREATE TABLE moves (
    table_id INTEGER NOT NULL REFERENCES deals ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    move     TEXT    NOT NULL, -- cards, or 'pass'
    cause    TEXT    NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

CREATE TABLE results (
    table_id INTEGER NOT NULL REFERENCES deals ON DELETE CASCADE,
    seat     INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    user_id  INTEGER, -- NULL for a computer
    penalty  INTEGER NOT NULL,
    won      INTEGER NOT NULL,
    drew     INTEGER NOT NULL,
    game     TEXT    NOT NULL,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE INDEX results_by_person ON results (guild_id, game, user_id, penalty, won, drew) WHERE user_id IS NOT NULL;

-- What the channel has been shown of a table. The row goes once there is nothing more to show.
CREATE TABLE postings (
    table_id    INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    message_id  INTEGER,
    ping_id     INTEGER,
    pinged_turn INTEGER,
    pinged_seats INTEGER NOT NULL DEFAULT 0, -- a bit a seat
    pinged_deadline REAL NOT NULL DEFAULT 0,
    announced   TEXT NOT NULL DEFAULT ''
);
