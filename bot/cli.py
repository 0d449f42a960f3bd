"""The `bigtwo` command. Each subcommand imports what it needs, so that none pays for the others."""

import io
import logging
import os
import secrets
import signal
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option, Typer

from bot.errors import HostError

app = Typer(
    help="Big Two with friends on Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # They would print variables, and one holds the token.
)


def main(arguments: list[str] | None = None) -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The expert's sums are too small to share out.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # Not every Windows code page has the suits.
    logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in record.getMessage())
    try:
        app(arguments)
    except HostError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_code)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib import metadata

        print(f"bigtwo {metadata.version('bigtwo')}")
        raise Exit


@app.callback()
def _options(
    version: Annotated[
        bool, Option("--version", help="Show the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    pass


@app.command()
def run(
    back_off: Annotated[
        bool, Option("--back-off", help="For automatic restarts: wait longer after each recent start.")
    ] = False,
) -> None:
    """Run the bot on Discord."""
    from bot.config import load_config
    from bot.hosting.serve import serve

    serve(load_config(), back_off=back_off)


@app.command()
def demo(
    auto: Annotated[bool, Option("--auto", help="No browser: play a scripted deal and print it.")] = False,
    keep: Annotated[bool, Option("--keep", help="Keep the demo's scores from run to run.")] = False,
) -> None:
    """Try the bot in a browser, on a simulated Discord. Needs no token."""
    if auto and keep:
        raise HostError("--keep is for the demo in a browser. Leave out --auto or --keep.")
    if not find_spec("simcord"):
        raise HostError(
            'The demo needs more packages. In the bigtwo folder, run `make demo` or: pip install ".[demo]"'
        )
    from bot.config import load_config
    from bot.demo.show import show_demo

    show_demo(load_config().computer_delay, auto=auto, keep=keep)


Preset = Annotated[Literal["classic", "hong-kong", "taiwan", "pusoy-dos"], Option(help="Big Two's rules.")]
Switches = Annotated[list[str] | None, Option(help="A house rule, such as bombs=on. May be repeated.")]
Level = Literal["random", "beginner", "easy", "normal", "expert"]
Seats = Annotated[int, Option(min=2, max=4, help="How many play Big Two.")]
_STRATEGIES = "beginner, easy, normal, expert, lowest, random, or module:factory."


@app.command()
def play(
    game: Annotated[Literal["bigtwo", "duel"], Argument(help="The game.")] = "bigtwo",
    rules: Preset = "classic",
    switch: Switches = None,
    seats: Seats = 4,
    level: Annotated[Level, Option(help="The computers' level.")] = "normal",
    seed: Annotated[int | None, Option(min=0, help="A whole number that repeats a deal.")] = None,
    auto: Annotated[bool, Option("--auto", help="Watch computers play every seat.")] = False,
    laid_open: Annotated[bool, Option("--open", help="Show a duel's deck and hands.")] = False,
) -> None:
    """Play against computers in this terminal."""
    from bot.arena.entrants import rules_from_flags
    from bot.terminal import play_big_two, play_duel

    if seed is not None and seed >= 2**256:
        raise HostError("That seed is too large: it must be below 2**256.")
    if game == "duel" and (rules, seats) != ("classic", 4):
        raise HostError("--rules and --seats are for Big Two, not Duel.")
    if game == "duel" and switch:
        raise HostError("--switch is for Big Two, not Duel.")
    if game == "duel":
        play_duel(seed, laid_open=laid_open, auto=auto)
    elif laid_open:
        raise HostError("--open is for Duel: bigtwo play duel --open")
    else:
        play_big_two(rules_from_flags(rules, switch or []), seats, level, seed, auto=auto)


@app.command()
def arena(
    strategies: Annotated[list[str], Argument(help=f"{_STRATEGIES} The last fills the other seats.")],
    rules: Preset = "classic",
    switch: Switches = None,
    seats: Seats = 4,
    games: Annotated[int, Option(min=1, max=10**7, help="Rounded up to whole rotations.")] = 2000,
    seed: Annotated[int | None, Option(min=0, help="Repeats a run. By default, a fresh one.")] = None,
    jobs: Annotated[int | None, Option(min=1, max=61, help="Processes. By default, one a core.")] = None,
) -> None:
    """Play strategies against each other, and print their scores."""
    from bot.arena.contest import Contest
    from bot.arena.entrants import line_up, rules_from_flags
    from bot.arena.report import run_arena

    seed = secrets.randbits(32) if seed is None else seed
    run_arena(Contest(line_up(strategies, seats), rules_from_flags(rules, switch or []), seed), games, jobs)


@app.command()
def verify(
    seed: Annotated[str, Argument(help="The seed, from the result's Details.")],
    rules: Preset = "classic",
    switch: Switches = None,
    seats: Seats = 4,
    duel: Annotated[bool, Option("--duel", help="It was a duel.")] = False,
) -> None:
    """Print a seed's hash and the hands that it deals."""
    from bot import terminal
    from bot.arena.entrants import rules_from_flags

    terminal.verify(seed, rules_from_flags(rules, switch or []), seats, duel=duel)


@app.command()
def doctor() -> None:
    """Check the settings, the token and the database."""
    from bot.hosting.doctor import Verdict, examine

    verdicts = set()
    for verdict, text in examine():
        print(f"{verdict:8}{text}")
        verdicts.add(verdict)
    raise Exit(int(Verdict.FAULT in verdicts))


@app.command()
def backup(
    file: Annotated[Path | None, Argument(help="A new file. By default, one in the backups folder.")] = None,
) -> None:
    """Copy the database. Safe while the bot runs."""
    from bot.config import load_config
    from bot.hosting.backups import take_backup

    print(f"Backed up to {take_backup(load_config().database, file)}")


@app.command()
def export(
    folder: Annotated[Path, Argument(help="Where deals.csv and deals.json go.")] = Path(),
    server: Annotated[int | None, Option(help="A server's id. By default, every server.")] = None,
) -> None:
    """Write the finished deals as CSV and JSON. Safe while the bot runs."""
    from bot.config import load_config
    from bot.hosting.records import export_deals

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Clear up, as after Ctrl+C.
    deals = export_deals(load_config().database, folder, server)
    print(f"Wrote deals.csv and deals.json in {folder.absolute()}. Deals: {deals:,}")


@app.command()
def rebuild() -> None:
    """Work out ratings and totals afresh from the stored deals. Stop the bot first."""
    from bot.config import load_config
    from bot.hosting.records import rebuild_totals

    print(f"Rebuilt the ratings and totals. Deals: {rebuild_totals(load_config().database):,}")


@app.command()
def restore(file: Annotated[Path, Argument(help="The backup.")]) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    from bot.config import load_config
    from bot.hosting.backups import restore_backup

    database = load_config().database
    replaced = restore_backup(database, file)
    print(f"Restored {file} to {database}")
    if replaced:
        print(f"The database that it replaced is kept as {replaced}")
