"""The `bigtwo` command. Each subcommand imports what it needs, so that none pays for the others."""

import asyncio
import io
import logging
import sys
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot.problem import Problem

app = typer.Typer(
    help="Big Two with friends on Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # They would print variables, and one holds the token.
)


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # Not every Windows code page has the suits.
    logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in record.getMessage())
    try:
        app()
    except Problem as problem:
        print(problem, file=sys.stderr)
        sys.exit(problem.exit_code)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"bigtwo {metadata.version('bigtwo')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    pass


@app.command()
def run(
    back_off: Annotated[
        bool, typer.Option("--back-off", help="For automatic restarts: wait longer after each recent start.")
    ] = False,
) -> None:
    """Run the bot on Discord."""
    from bot.config import load_settings
    from bot.hosting.serve import serve

    serve(load_settings(), back_off=back_off)


@app.command()
def demo(
    auto: Annotated[
        bool, typer.Option("--auto", help="No browser: play a scripted deal and print it.")
    ] = False,
) -> None:
    """Try the bot in a browser, on a simulated Discord. Needs no token."""
    if not all(map(find_spec, ("simcord", "markdown_it", "linkify_it"))):
        raise Problem(
            'The demo needs more packages. In the bigtwo folder, run `make demo` or: pip install ".[demo]"'
        )
    from bot.config import load_settings
    from bot.demo.show import show_demo

    asyncio.run(show_demo(load_settings().computer_delay, auto=auto))


@app.command()
def play(
    level: Annotated[str, typer.Option(help="The computers' level: random, easy or normal.")] = "normal",
    seed: Annotated[
        int | None, typer.Option(min=0, max=2**256 - 1, help="Repeats a deal.", metavar="N")
    ] = None,
) -> None:
    """Play a deal against three computers in this terminal."""
    from bot.tables.lobby import LEVELS
    from bot.terminal import play_in_terminal

    if level not in LEVELS:
        raise Problem(f'There is no level "{level}". Choose from {", ".join(LEVELS)}.')
    play_in_terminal(level, seed)


@app.command()
def doctor() -> None:
    """Check the settings, the token and the database."""
    from bot.hosting.doctor import Verdict, examine

    verdicts = set()
    for verdict, text in examine():
        print(f"{verdict:8}{text}")
        verdicts.add(verdict)
    raise typer.Exit(int(Verdict.FAULT in verdicts))


@app.command()
def backup(
    file: Annotated[
        Path | None, typer.Argument(help="A new file. By default, one in the backups folder.")
    ] = None,
) -> None:
    """Copy the database. Safe while the bot runs."""
    from bot.config import load_settings
    from bot.hosting.safekeeping import take_backup

    print(f"Backed up to {take_backup(load_settings().database, file)}")


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="The backup.")]) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    from bot.config import load_settings
    from bot.hosting.safekeeping import restore_backup

    database = load_settings().database
    replaced = restore_backup(database, file)
    print(f"Restored {file} to {database}")
    if replaced:
        print(f"The database that it replaced is kept as {replaced}")
