"""The small print that lets anyone check a deal."""

from bot.locales import _
from bot.tables.table import Table
from engine.shuffle import seed_hash


def hash_line(table: Table) -> str:
    return "-# " + _("Seed's hash: {hash}").format(hash=seed_hash(table.seed))


def seed_lines(table: Table) -> str:
    """For a finished deal. The next one may have no lobby, so its hash is shown here."""
    lines = [_("Seed: {seed}").format(seed=table.seed.hex())]
    if table.may_play_again:
        lines.append(_("Next deal's hash: {hash}").format(hash=seed_hash(table.next_seed)))
    return "\n".join(f"-# {line}" for line in lines)
