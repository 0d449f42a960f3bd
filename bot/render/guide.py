"""The help, a page at a time."""

from bot.locales import _


def first_steps_text() -> str:
    return _(
        "## How to play here\n"
        "Be the first to play all of your cards.\n"
        "1. `/bigtwo start` sets up a table.\n"
        "2. Friends tap **Join**, and the host taps **Deal**. "
        "You can play alone: computers take the empty seats.\n"
        "3. Only you see your cards. Tap some, then **Play**. Or **Pass**.\n"
        "\n"
        "`/bigtwo hand` brings your cards back."
    )


def table_commands_text() -> str:
    return _(
        "## At the table\n"
        "`/bigtwo play` takes a typed move.\n"
        "`/bigtwo rules` explains the game.\n"
        "`/bigtwo leave` lets a computer play your cards. The penalty stays yours.\n"
        "### If you step away\n"
        "When your time runs out you pass, or make your weakest play. "
        "After twice running, a computer plays for you. Tap **My hand** to come back."
    )


def other_commands_text(of_features: str) -> str:
    return _(
        "## More commands\n"
        "{others}\n"
        "`/bigtwo duel` is a quick game for two.\n"
        "`/bigtwo settings`\n"
        "`/bigtwo forget-me` removes your id, name and settings."
    ).format(others=of_features)


def admin_commands_text(of_features: str) -> str:
    return _(
        "## Hosts and moderators\n"
        "`/bigtwo end` closes the table, and `/bigtwo remove` takes someone off it: "
        "for the host between deals, for a moderator at any time.\n"
        "### For admins\n"
        "`/bigtwo-admin settings`\n"
        "{others}\n"
        "`/bigtwo-admin check`"
    ).format(others=of_features)
