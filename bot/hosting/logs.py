"""A log that can't hold up the bot, and holds no token and no card."""

import logging
import os
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Full, Queue

_LINES_HELD = 2000
_SECRETS = re.compile(
    r"""
      (?<=/)[\w\-]{40,}                       # an interaction's token, in a URL
    | [\w\-]{20,}\.[\w\-]{5,}\.[\w\-]{20,}    # a bot's token
    | (?:10|[2-9JQKA])[♦♣♥♠]                  # a card
    | (?<=Card\.parse\(')\w+ | (?<=Play\.parse\(')[\w\ ]+
    """,
    re.VERBOSE,
)


class _Console(logging.Handler):
    """Hands lines to a thread, because a click in a Windows console, or a full pipe, blocks the writer."""

    def __init__(self, descriptor: int, encoding: str) -> None:
        super().__init__()
        self._descriptor = descriptor
        self._encoding = encoding
        self._lines: Queue[str | None] = Queue(_LINES_HELD)
        self._dropped = 0
        self._writer = threading.Thread(target=self._write, name="log", daemon=True)
        self._writer.start()

    def emit(self, record: logging.LogRecord) -> None:
        gap = f"({self._dropped} lines were dropped while the log was blocked)\n" if self._dropped else ""
        try:
            self._lines.put_nowait(f"{gap}{_SECRETS.sub('…', self.format(record))}\n")
            self._dropped = 0
        except Full:
            self._dropped += 1
        except Exception:
            self.handleError(record)

    def close(self) -> None:
        with suppress(Full):
            self._lines.put_nowait(None)
        self._writer.join(timeout=1)
        super().close()

    def _write(self) -> None:
        # Its own stream: Python can't exit while a blocked thread holds the lock of sys.stdout.
        with suppress(OSError), os.fdopen(self._descriptor, "wb", buffering=0, closefd=False) as stream:
            while (line := self._lines.get()) is not None:
                stream.write(line.encode(self._encoding, errors="replace"))


@contextmanager
def console_log(level: str) -> Iterator[None]:
    sys.stdout.flush()
    handler = _Console(sys.stdout.fileno(), sys.stdout.encoding)
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)-7s %(message)s", "%Y-%m-%d %H:%M:%S"))
    # The libraries stay at WARNING whatever is asked for: their debug lines hold tokens and hands.
    logging.root.setLevel(logging.ERROR if level == "error" else logging.WARNING)
    logging.getLogger("bot").setLevel(level.upper())
    logging.getLogger("bot.hosting").setLevel(logging.INFO)  # The invite link must always show.
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)
        handler.close()
