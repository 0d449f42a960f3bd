-- Each server's next daily deal, chosen ahead.
CREATE TABLE daily_spares (
    guild_id INTEGER PRIMARY KEY,
    rules    TEXT NOT NULL,
    seed     BLOB NOT NULL,
    deal     TEXT NOT NULL -- JSON: the cards, and the expert's line
);
