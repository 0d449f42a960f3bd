CREATE TABLE tournaments (
    id       INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    number   INTEGER,          -- in its server, from 1; NULL until it begins
    is_over  INTEGER NOT NULL,
    state    TEXT    NOT NULL, -- JSON: its plan, its entries and each round's seats
    posted   TEXT    NOT NULL DEFAULT '{}', -- JSON: its messages in the channel
    is_shown INTEGER NOT NULL DEFAULT 0     -- whether those show how it ended
);
CREATE INDEX tournaments_by_server ON tournaments (guild_id, number);
CREATE UNIQUE INDEX one_tournament_a_server ON tournaments (guild_id) WHERE NOT is_over;

CREATE TABLE tournament_scores (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    round         INTEGER NOT NULL,
    deal          INTEGER NOT NULL,
    table_number  INTEGER NOT NULL,
    user_id       INTEGER NOT NULL,
    net           INTEGER NOT NULL,
    tenths        INTEGER NOT NULL, -- the score, in tenths of a point
    table_id      INTEGER,          -- NULL if computers played it when the round's time was up
    PRIMARY KEY (tournament_id, round, deal, user_id)
) WITHOUT ROWID;

CREATE TABLE tournament_titles (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    user_id       INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, user_id)
) WITHOUT ROWID;
