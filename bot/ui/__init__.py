"""Commands, screens, click routing and publishing: all of the discord.py code."""
