"""`interrupted.py HOW STEP PORT ARGUMENTS…`: `bigtwo`, cut short at one step of its work on files.

HOW is `kill`, `fail` (as a disk does), or `pause` (until its input is closed).
STEP is a number, or a step's name.
"""

import errno
import os
import runpy
import sys
from itertools import count
from pathlib import Path

STEPS = ("sqlite3.connect", "shutil.copyfile", "os.utime", "os.rename", "os.remove")
how, chosen = sys.argv.pop(1), sys.argv.pop(1)
folder, numbers = str(Path.cwd()), count(1)


def before_step(event, arguments):
    if event not in STEPS or folder not in str(arguments[0]) or chosen not in (event, str(next(numbers))):
        return
    print("interrupted", flush=True)
    if how == "kill":
        os._exit(9)
    if how == "fail":
        raise OSError(errno.EIO, "Input/output error")
    sys.stdin.read()


sys.addaudithook(before_step)
runpy.run_path(str(Path(__file__).with_name("launcher.py")), run_name="__main__")
