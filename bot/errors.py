"""Faults that the person who hosts the bot can mend."""


class HostError(Exception):
    """Its message names the cause and the fix, and is shown without a traceback."""

    exit_code = 2


class TransientHostError(HostError):
    """One that may be gone at the next start, so a service manager should try again."""

    exit_code = 1
