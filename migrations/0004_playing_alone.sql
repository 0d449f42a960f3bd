-- 'ordinary', or a kind that one person plays in private, such as 'practice'.
-- Such a deal gets no number, and its results name nobody, so no history or total holds it.
ALTER TABLE tables ADD COLUMN kind_name TEXT NOT NULL DEFAULT 'ordinary';
CREATE INDEX tables_by_kind ON tables (kind_name, phase, deadline) WHERE kind_name != 'ordinary';

-- A server's deal for one day. The row is written when somebody first asks for it.
CREATE TABLE daily_deals (
    guild_id INTEGER NOT NULL,
    day      TEXT    NOT NULL, -- '2026-01-31'
    ends_at  REAL    NOT NULL, -- a later change of time zone doesn't move it
    stage    TEXT    NOT NULL,
    game     TEXT    NOT NULL,
    rules    TEXT    NOT NULL, -- JSON
    seed     BLOB    NOT NULL,
    hands    TEXT    NOT NULL, -- as dealt, with '/' between seats
    opener   INTEGER,
    line     TEXT    NOT NULL, -- JSON: each seat and move, with the expert in the player's seat, the first
    net      INTEGER NOT NULL, -- the expert's points
    PRIMARY KEY (guild_id, day)
);
CREATE INDEX daily_deals_not_done ON daily_deals (guild_id) WHERE stage != 'done';

CREATE TABLE daily_tries (
    guild_id INTEGER NOT NULL,
    day      TEXT    NOT NULL,
    user_id  INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    net      INTEGER, -- NULL until it is scored
    shared   INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, day, user_id),
    FOREIGN KEY (guild_id, day) REFERENCES daily_deals ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX daily_tries_by_person ON daily_tries (user_id, guild_id, day);

-- Those who had their try and then asked to be forgotten. The rows go when the day ends.
CREATE TABLE daily_markers (
    guild_id INTEGER NOT NULL,
    day      TEXT    NOT NULL,
    marker   BLOB    NOT NULL,
    PRIMARY KEY (guild_id, day, marker),
    FOREIGN KEY (guild_id, day) REFERENCES daily_deals ON DELETE CASCADE
) WITHOUT ROWID;

-- Whether a deal's scoring was not the server's when it was dealt. Nobody knows that of earlier deals, so they all count.
ALTER TABLE deals ADD COLUMN other_scoring INTEGER NOT NULL DEFAULT 0;

-- Standings gain a fourth scope: 3 is all deals under the server's scoring.
INSERT INTO standings (guild_id, game, season, scope, user_id, penalty, deals, wins, draws, rating, rated, net)
SELECT guild_id, game, season, 3, user_id, penalty, deals, wins, draws, rating, rated, net
FROM standings WHERE scope = 0;
