"""`python -m bot` is the `bigtwo` command, except that with no arguments it runs the bot."""

import sys

from bot.cli import main

if __name__ == "__main__":
    main(sys.argv[1:] or ["run"])
