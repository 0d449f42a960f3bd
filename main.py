"""For hosting panels: `python main.py` runs the bot, and keeps its data in `data`, beside this file.

With arguments, such as `python main.py doctor`, it is the `bigtwo` command.
"""

import os
import sys

if sys.version_info < (3, 11):  # noqa: UP036 (a panel may start this with any Python)
    sys.stderr.write("bigtwo needs Python 3.11 or newer. Choose one in your panel's start-up settings.\n")
    sys.exit(2)

from pathlib import Path

if __name__ == "__main__":
    # This folder is the one place that every panel keeps, and shows in its file manager.
    os.chdir(Path(__file__).parent)
    os.environ["XDG_DATA_HOME"] = str(Path("data").absolute())
    try:
        from bot.cli import main
    except ModuleNotFoundError as error:
        sys.stderr.write("%s. Upload all of bigtwo, and run: pip install -r requirements.txt\n" % error)  # noqa: UP031
        sys.exit(2)
    main(sys.argv[1:] or ["run", "--back-off"])  # A panel restarts a bot that stops.
