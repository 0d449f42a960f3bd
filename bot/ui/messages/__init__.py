"""Keeping messages up to date: each table's own, its notices, and the private panels."""
