-- The secret that keyed markers are made with.
CREATE TABLE marker_key (key BLOB NOT NULL);
INSERT INTO marker_key VALUES (randomblob(32));

-- Standings gain net points, and a third scope: 0 is all deals, 1 competitive ones, 2 those with two or more people.
ALTER TABLE standings RENAME COLUMN competitive TO scope;
ALTER TABLE standings ADD COLUMN net INTEGER NOT NULL DEFAULT 0;

WITH
    whole_deals AS (
        SELECT table_id, count(user_id) AS people, iif(sum(penalty = 0) = 1, sum(penalty), 0) AS stake
        FROM results GROUP BY table_id
    ),
    sums AS (
        SELECT deals.guild_id, deals.game, season, competitive, people > 1 AS together, user_id,
            sum(penalty) AS penalty, count(*) AS deals, sum(won) AS wins, sum(drew) AS draws,
            sum(iif(penalty = 0, stake, iif(stake, -penalty, 0))) AS net
        FROM whole_deals CROSS JOIN deals USING (table_id) CROSS JOIN results USING (table_id)
        WHERE user_id IS NOT NULL GROUP BY 1, 2, 3, 4, 5, 6
    ),
    periods (is_season) AS (VALUES (0), (1)),
    scopes (scope) AS (VALUES (0), (1), (2))
INSERT INTO standings (guild_id, game, season, scope, user_id, penalty, deals, wins, draws, net)
SELECT guild_id, game, season * is_season, scope, user_id, sum(penalty), sum(deals), sum(wins), sum(draws), sum(net)
FROM sums CROSS JOIN periods CROSS JOIN scopes
WHERE scope = 0 OR (scope = 1 AND competitive) OR (scope = 2 AND together)
GROUP BY 1, 2, 3, 4, 5
ON CONFLICT (guild_id, game, season, scope, user_id) DO UPDATE SET net = excluded.net;

UPDATE standings SET (rating, rated) = (
    SELECT rating, rated FROM standings AS overall
    WHERE (overall.guild_id, overall.game, overall.season, overall.scope, overall.user_id)
        = (standings.guild_id, standings.game, standings.season, 0, standings.user_id)
) WHERE scope = 2;

-- Whether a deal is competitive is now stored as it is dealt. These are under way.
UPDATE deals SET competitive = game = 'bigtwo' AND (
    SELECT count(*) = 4 AND own_rules AND count(user_id) > 1 AND json_extract(options, '$.hints') IS NOT 1
        AND (count(user_id) = 4 OR coalesce(json_extract(options, '$.level'), '') NOT IN ('random', 'easy'))
    FROM tables JOIN seats ON seats.table_id = id WHERE id = deals.table_id
) WHERE table_id IN (SELECT id FROM tables WHERE phase = 'playing');

-- A struck deal is kept, and counts toward nothing.
ALTER TABLE deals ADD COLUMN struck INTEGER NOT NULL DEFAULT 0;

CREATE TABLE bars (
    guild_id INTEGER NOT NULL,
    marker   BLOB    NOT NULL,
    user_id  INTEGER, -- NULL once they are forgotten
    PRIMARY KEY (guild_id, marker)
) WITHOUT ROWID;

-- Each strike and bar, and each undoing of one. Someone who has been forgotten is NULL.
CREATE TABLE rulings (
    id       INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    made_at  REAL    NOT NULL,
    admin_id INTEGER,
    kind     TEXT    NOT NULL,
    deal     INTEGER, -- its number
    user_id  INTEGER
);
CREATE INDEX rulings_by_server ON rulings (guild_id);

-- The servers whose ratings and streaks have yet to be worked out again.
CREATE TABLE recounts (
    guild_id INTEGER PRIMARY KEY,
    version  INTEGER NOT NULL DEFAULT 1 -- goes up when a recount under way has to start again
);

-- What the people at a table carry from deal to deal: who waits, who was removed, and the evening's totals.
-- It holds names. The row moves on with the group, and goes once its last table has nothing more to show.
CREATE TABLE table_groups (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    state    TEXT NOT NULL -- JSON
);
