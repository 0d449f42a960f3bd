"""Practice: deals against computers, which can be taken back and tried again."""

from bot.tables.kinds.contract import Kind


class Practice(Kind):
    name = "practice"
    replays = True


PRACTICE = Practice()
