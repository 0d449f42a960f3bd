"""Tournaments: rounds at several tables at once, which run themselves."""
