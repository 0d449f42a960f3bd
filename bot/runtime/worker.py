"""The process that does one of a `JobQueue`'s jobs. It imports little, since each module costs memory."""

import os
import pickle
import sys
import threading
import time
import traceback


def _work() -> None:
    try:
        job, most_cpu_seconds = pickle.load(sys.stdin.buffer)
        threading.Thread(target=_stop_after, args=[most_cpu_seconds], daemon=True).start()
        outcome = job()
    except Exception as error:
        # For the log, which must not have the error's own text: that could name cards.
        report = [type(error).__name__ + "\n", *traceback.format_tb(error.__traceback__)]
        sys.stdout.buffer.write("".join(report).encode())
        sys.exit(1)
    pickle.dump(outcome, sys.stdout.buffer)


def _stop_after(cpu_seconds: float) -> None:
    while (left := cpu_seconds - time.process_time()) > 0:
        time.sleep(left)
    os.write(sys.stdout.fileno(), b"TooMuchWork\n")
    os._exit(1)


if __name__ == "__main__":
    _work()
