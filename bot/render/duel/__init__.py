"""Duel in words and pictures, for Discord and for the terminal."""
