ALTER TABLE seats RENAME COLUMN passing_since TO queued_at;
ALTER TABLE seats ADD COLUMN queued_move TEXT; -- 'pass', or a play's cards
UPDATE seats SET queued_move = 'pass' WHERE queued_at IS NOT NULL;
