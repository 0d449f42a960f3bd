"""Discord's markdown as plain text, for a terminal."""

import re

from bot.render.names import SEAT_MARKS
from bot.render.words import AS_TEXT


def plain_text(markdown: str) -> str:
    text = re.sub(r"^-# ", "  ", markdown, flags=re.MULTILINE)
    text = re.sub(rf"^#+ |\*\*|{AS_TEXT}|\u200b|[{SEAT_MARKS}] ", "", text, flags=re.MULTILINE)
    return re.sub(r"\\(\W|_)", r"\1", text)
