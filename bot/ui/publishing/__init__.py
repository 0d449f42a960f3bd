"""Keeping each channel up to date with its table."""
