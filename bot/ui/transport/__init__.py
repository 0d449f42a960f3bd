"""Calls to Discord. This is the only folder that reaches below discord.py's public interface."""
