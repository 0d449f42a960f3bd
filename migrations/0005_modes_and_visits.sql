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

-- Whether a table's deal was its match's last. That is settled as it is scored, and no strike changes it.
ALTER TABLE tables ADD COLUMN ends_match INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tables_by_match ON tables (match_id) WHERE match_id != id;

WITH in_matches AS (
    SELECT id AS its_id, earlier AS sheet, iif(json_valid(options), json_extract(options, '$.goal'), NULL) AS goal
    FROM tables WHERE goal != 'deals 1' AND json_valid(earlier)
)
UPDATE tables SET ends_match = 1 WHERE id IN (
    SELECT its_id FROM in_matches CROSS JOIN results ON table_id = its_id
    WHERE CAST(substr(goal, 7) AS INTEGER) <= iif(
        goal LIKE 'deals %',
        json_array_length(sheet) + 1,
        penalty + (SELECT total(json_extract(value, '$[' || seat || ']')) FROM json_each(sheet))
    )
);

-- Whoever sat, at a match's last deal, in a seat with the lowest total. Struck deals aren't counted.
CREATE TABLE match_winners (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, -- the match's last
    seat     INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    user_id  INTEGER, -- NULL for a computer
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE INDEX match_winners_by_person ON match_winners (guild_id, user_id);

WITH parts AS (
    SELECT id AS last_id, id AS part_id FROM tables WHERE ends_match AND match_id = id
    UNION ALL
    SELECT id, match_id FROM tables WHERE ends_match AND match_id != id
    UNION ALL
    SELECT ended.id, part.id FROM tables AS ended
    CROSS JOIN tables AS part ON part.match_id = ended.match_id AND part.match_id != part.id
    WHERE ended.ends_match
), places AS (
    SELECT last_id AS table_id, seat, rank() OVER (PARTITION BY last_id ORDER BY sum(penalty)) AS place
    FROM parts CROSS JOIN deals ON table_id = part_id CROSS JOIN results USING (table_id)
    WHERE NOT struck GROUP BY last_id, seat
)
INSERT INTO match_winners
SELECT table_id, seat, guild_id, user_id FROM places CROSS JOIN results USING (table_id, seat) WHERE place = 1;

-- Each evening's summary that has been posted, so that a strike can put it right.
CREATE TABLE summaries (
    table_id   INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE, -- its group's last
    first_id   INTEGER NOT NULL, -- its group's first table
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    posted_at  REAL    NOT NULL
);
