"""Each server's next daily deal, chosen ahead. It has no date until somebody asks for it."""

from pydantic import ConfigDict, TypeAdapter

from bot.storage.database import Database
from bot.storage.records import DealRecord

_FORM: TypeAdapter[DealRecord | None] = TypeAdapter(
    DealRecord | None, config=ConfigDict(ser_json_bytes="hex", val_json_bytes="hex")
)


async def spare_for(database: Database, guild_id: int, rules: str) -> DealRecord | None:
    """None if the server's rules have changed since, or if it has been used."""
    select = (
        "SELECT deal FROM daily_spares WHERE guild_id = ?1 AND rules = ?2 "
        "AND seed NOT IN (SELECT seed FROM daily_deals WHERE guild_id = ?1)"
    )
    return next(
        (_FORM.validate_json(deal) for (deal,) in await database.read(select, [guild_id, rules])), None
    )


async def save_spare(database: Database, guild_id: int, deal: DealRecord) -> None:
    """Not for a server that has been erased meanwhile."""
    insert = (
        "INSERT OR REPLACE INTO daily_spares SELECT guild_id, ?2, ?3, ?4 FROM daily_deals WHERE guild_id = ?1"
    )
    await database.write(
        f"{insert} LIMIT 1", [guild_id, deal.rules, deal.seed, _FORM.dump_json(deal).decode()]
    )
