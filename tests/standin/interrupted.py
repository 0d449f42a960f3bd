"""`interrupted.py HOW STEP PORT ARGUMENTS…`: `bigtwo`, cut short at one step of its work on files.

HOW is `kill`, `fail` (as a disk does), or `pause` (until its input is closed).
STEP is a step's name, perhaps with `:FILE`, or `each`: then the command is run for each line of input,
and cut short one step later each time. Each run is a fork, which spares it the imports, and is followed by
a line with its exit code.
"""

import errno
import os
import runpy
import sys
from importlib import import_module
from itertools import count
from pathlib import Path

STEPS = ("sqlite3.connect", "shutil.copyfile", "open", "os.utime", "os.rename", "os.remove")
how, chosen = sys.argv.pop(1), sys.argv.pop(1)
folder, numbers = str(Path.cwd()), count(1)


def before_step(event, arguments):
    if event == "open" and "deals." not in str(arguments[0]):
        return
    if event not in STEPS or folder not in str(arguments[0]):
        return
    if chosen not in (event, f"{event}:{Path(str(arguments[0])).name}", str(next(numbers))):
        return
    print("interrupted", flush=True)
    if how == "kill":
        os._exit(9)
    if how == "fail":
        raise OSError(errno.EIO, "Input/output error")
    sys.stdin.read()


def fork_for_each_step():
    """Returns in each child, with the number of its step."""
    for module in ("bot.cli", "bot.config"):
        import_module(module)
    for step, _line in enumerate(sys.stdin.buffer, 1):
        if not os.fork():
            return str(step)
        print("exit code", os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
    sys.exit()


if chosen == "each":
    chosen = fork_for_each_step()
sys.addaudithook(before_step)
runpy.run_path(str(Path(__file__).with_name("launcher.py")), run_name="__main__")
