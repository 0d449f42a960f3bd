"""The process that does one of a `JobQueue`'s jobs. It imports little, since each module costs memory."""

import os
import pickle
import sys
import traceback


def _work() -> None:
    if sys.platform != "win32":
        os.nice(15)
    try:
        outcome = pickle.load(sys.stdin.buffer)()
    except Exception as error:
        # For the log, which must not have the error's own text: that could name cards.
        report = [type(error).__name__ + "\n", *traceback.format_tb(error.__traceback__)]
        sys.stdout.buffer.write("".join(report).encode())
        sys.exit(1)
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _work()
