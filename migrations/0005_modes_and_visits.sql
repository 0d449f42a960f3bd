-- Every table has a mode, which keeps what it must remember in a record of its own.
DROP INDEX tables_by_kind;
ALTER TABLE tables RENAME COLUMN kind_name TO mode_name;
ALTER TABLE tables ADD COLUMN mode_state TEXT NOT NULL DEFAULT '{}'; -- JSON, which only that mode reads
CREATE INDEX tables_by_mode ON tables (mode_name, phase, deadline) WHERE mode_name != 'ordinary';
CREATE INDEX tables_by_owner ON tables (host_id, mode_name, phase) WHERE mode_name != 'ordinary';

UPDATE tables SET
    mode_state = CASE mode_name
        WHEN 'lesson' THEN json_object('part', json_extract(options, '$.part'))
        WHEN 'practice' THEN json_object('wins_before', json_extract(options, '$.wins_before'))
        ELSE json_object(
            'day', json_extract(options, '$.day'),
            'ends_at', json_extract(options, '$.ends_at'),
            'line', json('["' || replace(json_extract(options, '$.line'), '/', '","') || '"]')
        )
    END,
    options = json_remove(options, '$.part', '$.wins_before', '$.day', '$.ends_at', '$.line')
WHERE mode_name != 'ordinary' AND json_valid(options);

-- Computers that play at random become beginners. A deal on record keeps the level that it was played at.
UPDATE tables SET next_options = json_set(next_options, '$.level', 'beginner')
WHERE (phase != 'closed' OR id IN (SELECT table_id FROM postings))
    AND json_valid(options) AND json_valid(next_options)
    AND coalesce(json_extract(next_options, '$.level'), json_extract(options, '$.level')) = 'random';
UPDATE tables SET options = json_set(options, '$.level', 'beginner')
WHERE json_valid(options) AND json_extract(options, '$.level') = 'random'
    AND id NOT IN (SELECT table_id FROM deals WHERE number IS NOT NULL);
UPDATE settings SET value = 'beginner'
WHERE name IN ('last_bigtwo_level', 'last_bigtwo_practice_level') AND value = 'random';

UPDATE table_groups SET state = replace(state, '"gave_way":', '"sitting_out":');

-- The order in which someone who has a private table last went to each of their open tables.
CREATE TABLE visits (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    number   INTEGER NOT NULL, -- a later visit has a greater one
    PRIMARY KEY (table_id, user_id)
) WITHOUT ROWID;

-- The first later day that could be played, or NULL until there is one. Only missing that ends a streak.
ALTER TABLE daily_deals ADD COLUMN next_day TEXT;
UPDATE daily_deals SET next_day = date(day, '+1 day') WHERE stage = 'done' OR EXISTS (
    SELECT 1 FROM daily_deals AS later WHERE later.guild_id = daily_deals.guild_id AND later.day > daily_deals.day
);

-- Whether a computer finished it.
ALTER TABLE daily_tries ADD COLUMN stood_in INTEGER NOT NULL DEFAULT 0;
UPDATE daily_tries SET stood_in = 1 WHERE EXISTS (
    SELECT 1 FROM moves WHERE moves.table_id = daily_tries.table_id AND seat = 0 AND cause = 'computer'
);

-- The daily deal's time zone becomes the server's.
UPDATE settings SET name = 'time_zone' WHERE name = 'daily_zone';

-- Each month in which a server had a daily deal. Those that are long over are never announced.
CREATE TABLE daily_months (
    guild_id  INTEGER NOT NULL,
    first_day TEXT    NOT NULL, -- '2026-01-01'
    done      INTEGER NOT NULL DEFAULT 0, -- its winners have been posted, or never will be
    PRIMARY KEY (guild_id, first_day)
) WITHOUT ROWID;
INSERT INTO daily_months (guild_id, first_day)
SELECT DISTINCT guild_id, date(day, 'start of month') FROM daily_deals
WHERE stage != 'done' OR day >= date('now', 'start of month');
