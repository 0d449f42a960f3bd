-- What the people at a table carry from deal to deal: who waits, who was removed, and the evening's totals.
-- It holds names. The row moves on with the group, and goes once its last table has nothing more to show.
CREATE TABLE table_groups (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    state    TEXT NOT NULL -- JSON
);
