"""The help page."""

from bot.locales import _


def help_text() -> str:
    return _(
        "## How to play here\n"
        "1. `/bigtwo start` opens a table in this channel.\n"
        "2. Friends tap **Join**, and the host taps **Deal**. Computers fill the empty seats.\n"
        "3. Only you see your hand. "
        "Pick a play from the menu, or tap cards. Then **Play**, or **Pass**.\n"
        "### Commands\n"
        "`/bigtwo hand` brings your cards back.\n"
        "`/bigtwo play` takes a typed move.\n"
        "`/bigtwo settings` has your sorting, pings and language.\n"
        "`/bigtwo duel` starts Duel, a quick game for two.\n"
        "`/bigtwo rules` explains the game.\n"
        "`/bigtwo leaderboard` shows this server's standings.\n"
        "`/bigtwo stats` shows a player's record and form.\n"
        "`/bigtwo history` replays recent deals.\n"
        "`/bigtwo forget-me` removes your id, name and settings.\n"
        "`/bigtwo leave` lets a computer play your cards. The penalty stays yours.\n"
        "`/bigtwo end` closes the table: for the host between deals, for a moderator at any time.\n"
        "`/bigtwo-admin` has the server's settings, seasons and exports.\n"
        "### If you step away\n"
        "When your time runs out you pass, or make your weakest legal play. "
        "After twice running, a computer stands in. Tap any button to take your seat back."
    )
