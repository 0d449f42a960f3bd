"""The games in a terminal, and checking a deal."""
