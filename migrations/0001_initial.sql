-- Times are seconds since 1970. Cards are text, such as '3d 10h'.

PRAGMA application_id = 1112098610; -- "BIG2"

CREATE TABLE servers (
    guild_id   INTEGER PRIMARY KEY,
    removed_at REAL -- when the bot was found to be no longer in it
);

-- The only place that holds a name. Elsewhere, an id below zero stands for someone who asked to be forgotten.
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
    hints        INTEGER NOT NULL, -- whether the host allows them
    own_rules    INTEGER NOT NULL, -- whether its rules were the server's when it opened
    earlier      TEXT    NOT NULL  -- JSON: the penalties of the match's earlier deals
);
CREATE INDEX tables_by_server ON tables (guild_id);
CREATE UNIQUE INDEX one_open_table_a_channel ON tables (channel_id) WHERE phase != 'closed';

CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat     INTEGER NOT NULL,
    user_id  INTEGER, -- NULL for a computer
    presence TEXT    NOT NULL,
    timeouts INTEGER NOT NULL,
    passing_since INTEGER, -- the move at which a pass was queued
    ready    INTEGER NOT NULL, -- for a match's next deal
    hinted   INTEGER NOT NULL,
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
    guild_id    INTEGER NOT NULL,
    -- The rest are NULL unless it was scored.
    finished_at REAL,
    number      INTEGER,       -- in its server, in the order of finishing, from 1
    season      INTEGER,
    competitive INTEGER
);
CREATE UNIQUE INDEX finished_deals ON deals (guild_id, number) WHERE number IS NOT NULL;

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
    caught   INTEGER NOT NULL, -- with every card still in hand
    game     TEXT    NOT NULL,
    number   INTEGER NOT NULL, -- the deal's
    total    INTEGER,          -- the person's penalty for the season, with this deal
    rating   INTEGER,          -- after this deal, if it was rated
    rating_change INTEGER,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE INDEX results_by_person ON results (guild_id, user_id, number) WHERE user_id IS NOT NULL;

-- Those that have ended. The one under way has the next number.
CREATE TABLE seasons (
    guild_id INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    ended_at REAL    NOT NULL,
    PRIMARY KEY (guild_id, number)
) WITHOUT ROWID;

-- The next three are running totals, which can be rebuilt from the deals and their results.
CREATE TABLE standings (
    guild_id    INTEGER NOT NULL,
    game        TEXT    NOT NULL,
    season      INTEGER NOT NULL, -- 0 for all time
    competitive INTEGER NOT NULL, -- 1 for competitive deals alone, 0 for all
    user_id     INTEGER NOT NULL,
    penalty     INTEGER NOT NULL,
    deals       INTEGER NOT NULL,
    wins        INTEGER NOT NULL,
    draws       INTEGER NOT NULL,
    rating      INTEGER,
    rated       INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, game, season, competitive, user_id)
) WITHOUT ROWID;

CREATE TABLE careers (
    guild_id  INTEGER NOT NULL,
    user_id   INTEGER NOT NULL,
    mu        REAL    NOT NULL,
    sigma     REAL    NOT NULL,
    rating    INTEGER,
    rated     INTEGER NOT NULL DEFAULT 0, -- deals
    winning   INTEGER NOT NULL DEFAULT 0, -- deals running, up to now
    most_won  INTEGER NOT NULL DEFAULT 0,
    losing    INTEGER NOT NULL DEFAULT 0,
    most_lost INTEGER NOT NULL DEFAULT 0,
    caught    INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

CREATE TABLE rivalries (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    rival_id INTEGER NOT NULL,
    deals    INTEGER NOT NULL,
    ahead    INTEGER NOT NULL, -- deals with the lower penalty
    behind   INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id, rival_id)
) WITHOUT ROWID;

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
