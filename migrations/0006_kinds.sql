-- 'ordinary', or a kind that one person plays in private, such as 'practice'.
-- Such a deal gets no number, and its results name nobody, so no history or total holds it.
ALTER TABLE tables ADD COLUMN kind_name TEXT NOT NULL DEFAULT 'ordinary';
CREATE INDEX tables_by_kind ON tables (kind_name, phase, deadline) WHERE kind_name != 'ordinary';
