"""The clock, background tasks and slow jobs. Knows no game, and nothing of Discord."""
