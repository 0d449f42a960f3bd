"""Running the bot as a process: its token, its log, its upkeep and its diagnosis."""
