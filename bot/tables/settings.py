"""What a server's admins, and each person, may choose. Names and values are part of the database format."""

from functools import partial

from bot.runtime.background import uninterrupted
from bot.storage.database import Database
from bot.storage.settings import load_settings, save_setting
from bot.tables.games.contract import Game
from bot.tables.options import LONGEST_TURN, TURN, Setting
from bot.tables.refusal import TableReason, TableRefusal

TURN_TIME = Setting("turn_seconds", str(TURN.default), tuple(TURN.by_code()))
TURN_CAP = Setting("turn_cap", str(LONGEST_TURN.default), tuple(LONGEST_TURN.by_code()))
CALL_ROLE = Setting("call_role", "", ())
LAST_CALL = Setting("last_call", "0", ())  # When that role was last pinged.
TIME_ZONE = Setting("time_zone", "UTC", (), any_text=True)
PICTURES = Setting("pictures", "on", ("on", "off"))
SORT = Setting("sort", "rank", ("rank", "suit"))
AUTO_PASS = Setting("auto_pass", "alone", ("alone", "slow", "on", "off"))
AUTO_PASS_OFFERED = Setting("auto_pass_offered", "no", ("no", "yes"))
SLOW_PASS_ASKED = Setting("slow_pass_asked", "no", ("no", "yes"))
PINGS = Setting("pings", "slow", ("at_once", "slow", "never"))
DIRECT_PINGS = Setting("direct_pings", "off", ("off", "on"))
DIRECT_CHANNEL = Setting("direct_channel", "", ())  # Kept, since Discord frowns on opening many.
DIRECT_REFUSED = Setting("direct_refused", "no", ("no", "yes"))  # And they have yet to be told.
CHALLENGES = Setting("challenges", "on", ("on", "off"))


class Settings:
    """Held in memory too, since every screen needs some. An owner is a server or a person."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._values: dict[tuple[int, str], str] = {}

    async def load(self) -> None:
        self._values = await load_settings(self._database)

    def get(self, owner_id: int, setting: Setting) -> str:
        value = self._values.get((owner_id, setting.name), setting.default)
        return value if setting.allows(value) else setting.default

    def server_rules(self, guild_id: int, game: Game) -> str:
        return game.server_rules(partial(self.get, guild_id))

    def server_turn(self, guild_id: int) -> int:
        return min(int(self.get(guild_id, TURN_TIME)), int(self.get(guild_id, TURN_CAP)))

    def drop(self, owner_id: int) -> None:
        """Once the database no longer has them."""
        self._values = {key: value for key, value in self._values.items() if key[0] != owner_id}

    async def set(self, owner_id: int, setting: Setting, value: str) -> None:
        async def save() -> None:
            await save_setting(self._database, owner_id, setting.name, value)
            self._values[owner_id, setting.name] = value

        if not setting.allows(value):
            raise TableRefusal(TableReason.UNKNOWN_CHOICE)
        await uninterrupted(save())
