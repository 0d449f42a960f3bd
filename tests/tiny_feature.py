"""Warm-up, a feature that the core has never heard of: a private deal for two, at which you can cheer."""

from dataclasses import dataclass

from bot.storage.store import Store
from bot.tables.core import Service
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.mode import PersonalMode
from bot.tables.options import SIZE
from bot.tables.steps.personal import dealt_in_mode
from bot.ui.actions.opening import new_lobby, open_personal
from bot.ui.feature import Feature
from bot.ui.games.bigtwo.hand import Extras, hand_parts
from bot.ui.handlers import TableButton, command
from bot.ui.screens.contracts import PersonalScreens
from bot.ui.screens.parts import button


@dataclass(frozen=True)
class WarmUpState:
    motto: str


WARM_UP = PersonalMode("warm-up", WarmUpState)


class Cheers(Service):
    async def load(self):
        """A real feature has a migration for this."""
        await self.core.database.write("CREATE TABLE IF NOT EXISTS cheers (guild_id, user_id, loudness)")

    async def add(self, guild_id, user_id, loudness):
        await self.core.database.write("INSERT INTO cheers VALUES (?, ?, ?)", [guild_id, user_id, loudness])
        [(total,)] = await self.core.database.read(
            "SELECT sum(loudness) FROM cheers WHERE user_id = ?", [user_id]
        )
        return total


class CheerStore(Store):
    def forget(self, connection, user_id, alias):
        connection.execute("DELETE FROM cheers WHERE user_id = ?", [user_id])

    def erase(self, connection, guild_id):
        connection.execute("DELETE FROM cheers WHERE guild_id = ?", [guild_id])


@command("warm-up", "Warm up against one computer")
async def warm_up(context, motto: str = "Go"):
    new = dealt_in_mode(new_lobby(context, BIG_TWO).with_option(SIZE, 2), WARM_UP, WarmUpState(motto))
    await open_personal(context, WARM_UP, lambda current: current or new)


class Cheer(TableButton):
    loudness: int

    async def tapped(self, context):
        total = await context.service(Cheers).add(context.table.guild_id, context.person.id, self.loudness)
        await context.tell(f"{WARM_UP.state_of(context.table).motto}! ({total})")


class WarmUpScreens(PersonalScreens):
    mode = WARM_UP

    def name(self, table):
        return "Warm-up"

    def hand(self, state, table, seat):
        return hand_parts(state, table, seat, Extras(button=button("Cheer", Cheer(table.id, 3))))

    def result(self, state, table):
        return ["Warmed up."]

    def leave_warning(self, table, user_id):
        return "You will get cold."

    def without_a_table(self):
        return ["The warm-up is over."]


class WarmUp(Feature):
    commands = (warm_up,)
    modes = (WarmUpScreens(),)
    store = CheerStore()

    def services(self, messages):
        return [Cheers(messages.core)]

    def help_text(self, *, for_admins):
        return "" if for_admins else "`/bigtwo warm-up`"
