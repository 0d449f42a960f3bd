-- The secret that keyed markers are made with.
CREATE TABLE marker_key (key BLOB NOT NULL);
INSERT INTO marker_key VALUES (randomblob(32));
