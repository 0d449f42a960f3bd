"""Puzzles: positions from which a person can go out, whatever the others hold."""
