"""Duel's screens and its command."""
