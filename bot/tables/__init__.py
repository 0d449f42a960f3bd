"""Lobbies, running tables, their clocks and their recovery. Knows nothing of Discord but ids."""
