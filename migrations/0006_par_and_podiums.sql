-- Each season's podium is kept. Those of past seasons come from the old figures, in the server's first view.
CREATE TABLE podiums (
    guild_id INTEGER NOT NULL,
    season   INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    place    INTEGER NOT NULL, -- equal figures share one
    PRIMARY KEY (guild_id, season, user_id)
) WITHOUT ROWID;
ALTER TABLE seasons ADD COLUMN decided_by TEXT; -- the board's order; NULL if it ended before this format
ALTER TABLE seasons ADD COLUMN announce_in INTEGER; -- a channel, until its winners are posted

WITH first_views AS (
    SELECT guild_id, number AS season,
        coalesce((SELECT value FROM settings WHERE (owner_id, name) = (guild_id, 'board_order')), 'average') AS by,
        CASE (SELECT value FROM settings WHERE (owner_id, name) = (guild_id, 'board_deals'))
            WHEN 'competitive' THEN 1 WHEN 'all' THEN 3 ELSE 2
        END AS scope
    FROM seasons
), places AS (
    SELECT guild_id, season, user_id, rank() OVER (
        PARTITION BY guild_id, season
        ORDER BY CASE by
            WHEN 'total' THEN penalty WHEN 'wins' THEN -wins WHEN 'rating' THEN -rating WHEN 'net' THEN -net
            ELSE 1.0 * penalty / deals
        END
    ) AS place
    FROM first_views JOIN standings USING (guild_id, season, scope)
    WHERE game = 'bigtwo' AND user_id > 0
        AND (guild_id, user_id) NOT IN (SELECT guild_id, user_id FROM bars WHERE user_id IS NOT NULL)
        AND CASE by
            WHEN 'wins' THEN wins > 0 WHEN 'net' THEN 1 WHEN 'rating' THEN min(deals, rated) >= 5 ELSE deals >= 5
        END
)
INSERT INTO podiums SELECT * FROM places WHERE place <= 3;

UPDATE settings SET value = CASE WHEN value = 'wins' THEN 'rating' ELSE 'penalty' END
WHERE name = 'board_order' AND value IN ('average', 'total', 'wins');
DELETE FROM settings WHERE name = 'board_deals';

-- For a server whose seasons end by themselves.
CREATE TABLE season_plans (
    guild_id   INTEGER PRIMARY KEY,
    months     INTEGER NOT NULL, -- 1 or 3
    channel_id INTEGER NOT NULL, -- where the winners are posted
    next_start TEXT    NOT NULL  -- the next season's first day: '2027-01-01'
);

-- A deal is competitive if it has two or more people and offers no hints. It has no other marks.
CREATE TABLE new_deals (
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
    competitive INTEGER NOT NULL,
    struck      INTEGER NOT NULL DEFAULT 0,
    -- The rest are NULL unless it was scored.
    finished_at REAL,
    number      INTEGER,       -- in its server, in the order of finishing, from 1
    season      INTEGER
);
INSERT INTO new_deals
SELECT table_id, game, rules, seed, hands, deck, opener, free_lead, dealt_at, guild_id,
    game = 'bigtwo' AND (SELECT count(user_id) > 1 FROM seats WHERE seats.table_id = deals.table_id) AND NOT EXISTS (
        SELECT 1 FROM tables WHERE id = table_id AND iif(json_valid(options), json_extract(options, '$.hints'), 0) = 1
    ),
    struck, finished_at, number, season
FROM deals;
DROP TABLE deals;
ALTER TABLE new_deals RENAME TO deals;
CREATE UNIQUE INDEX finished_deals ON deals (guild_id, number) WHERE number IS NOT NULL;

-- Nobody competes alone, so nobody needs to turn their own hints off.
UPDATE tables SET options = replace(options, '"never"', 'false'), next_options = replace(next_options, '"never"', 'false')
WHERE instr(options || next_options, '"never"');

-- Ratings are by a new rule. The bot works them out, with each old deal's par, while play goes on.
ALTER TABLE results ADD COLUMN par REAL; -- the net points that the cards were worth
ALTER TABLE results ADD COLUMN remark TEXT;
ALTER TABLE recounts ADD COLUMN season_due INTEGER NOT NULL DEFAULT 1; -- until the present season's deals are done
INSERT OR REPLACE INTO recounts (guild_id) SELECT DISTINCT guild_id FROM standings WHERE game = 'bigtwo';

CREATE TABLE rating_sheets (
    guild_id INTEGER NOT NULL,
    season   INTEGER NOT NULL, -- 0 for all time
    user_id  INTEGER NOT NULL,
    sheet    TEXT    NOT NULL, -- JSON: what the rating is worked out from
    PRIMARY KEY (guild_id, season, user_id)
);

-- One row has both all of someone's deals and the competitive ones.
CREATE TABLE new_standings (
    guild_id      INTEGER NOT NULL,
    game          TEXT    NOT NULL,
    season        INTEGER NOT NULL, -- 0 for all time
    user_id       INTEGER NOT NULL,
    deals         INTEGER NOT NULL,
    wins          INTEGER NOT NULL,
    draws         INTEGER NOT NULL,
    penalty       INTEGER NOT NULL,
    net           INTEGER NOT NULL,
    rated         INTEGER NOT NULL DEFAULT 0, -- competitive deals
    rated_penalty INTEGER NOT NULL DEFAULT 0,
    rated_net     INTEGER NOT NULL DEFAULT 0,
    rating        INTEGER,
    PRIMARY KEY (guild_id, game, season, user_id)
) WITHOUT ROWID;
INSERT INTO new_standings (guild_id, game, season, user_id, deals, wins, draws, penalty, net)
SELECT guild_id, game, season, user_id, deals, wins, draws, penalty, net FROM standings WHERE scope = 0;
DROP TABLE standings;
ALTER TABLE new_standings RENAME TO standings;

WITH sums AS (
    SELECT deals.guild_id, season, user_id, count(*) AS rated, sum(penalty) AS penalty,
        sum(iif(penalty, -penalty, (SELECT sum(penalty) FROM results AS lost WHERE lost.table_id = deals.table_id))) AS net
    FROM deals CROSS JOIN results USING (table_id)
    WHERE competitive AND NOT struck AND deals.number IS NOT NULL AND user_id IS NOT NULL
    GROUP BY 1, 2, 3
), periods (is_season) AS (VALUES (0), (1))
INSERT INTO standings (guild_id, game, season, user_id, deals, wins, draws, penalty, net, rated, rated_penalty, rated_net)
SELECT guild_id, 'bigtwo', season * is_season, user_id, sum(rated), 0, 0, 0, 0, sum(rated), sum(penalty), sum(net)
FROM sums CROSS JOIN periods WHERE true GROUP BY 1, 3, 4
ON CONFLICT (guild_id, game, season, user_id) DO UPDATE SET
    rated = excluded.rated, rated_penalty = excluded.rated_penalty, rated_net = excluded.rated_net;

-- A career has luck and personal bests in place of a rating. Each best has the number of its deal.
CREATE TABLE new_careers (
    guild_id  INTEGER NOT NULL,
    user_id   INTEGER NOT NULL,
    winning   INTEGER NOT NULL, -- deals running, up to now
    most_won  INTEGER NOT NULL,
    losing    INTEGER NOT NULL,
    most_lost INTEGER NOT NULL,
    caught    INTEGER NOT NULL,
    deals     INTEGER NOT NULL DEFAULT 0,
    par       REAL    NOT NULL DEFAULT 0, -- the sum for those deals
    run       INTEGER NOT NULL DEFAULT 0, -- competitive wins running, up to now
    longest_run    INTEGER,
    longest_run_in INTEGER,
    biggest_win    INTEGER,
    biggest_win_in INTEGER,
    worst_cards    REAL, -- the lowest par that won
    worst_cards_in INTEGER,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
INSERT INTO new_careers (guild_id, user_id, winning, most_won, losing, most_lost, caught)
SELECT guild_id, user_id, winning, most_won, losing, most_lost, caught FROM careers;
DROP TABLE careers;
ALTER TABLE new_careers RENAME TO careers;
