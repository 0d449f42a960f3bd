"""`/bigtwo-admin strike` and `/bigtwo-admin bar`. Given again, each offers to undo itself."""

from functools import partial

import discord
from discord import app_commands

from bot.locales import _
from bot.storage.archive import finished_deal, numbered_deal
from bot.storage.rulings import Decided, Kind, set_struck
from bot.tables.refusal import TableReason, TableRefusal
from bot.ui.actions.context import ActionContext, RunCommand, person_of
from bot.ui.screens.rulings import bar_question, barred_screen, read_ruling, strike_question, struck_screen


def add_commands(group: app_commands.Group, run: RunCommand) -> None:
    @group.command(description=_("Strike a finished deal from the standings, or restore it"))
    @app_commands.describe(deal=_("Its number, as history shows it"))
    async def strike(interaction: discord.Interaction, deal: app_commands.Range[int, 1]) -> None:
        await run(interaction, partial(_ask_to_strike, number=deal))

    @group.command(description=_("Bar a member from tables and leaderboards, or lift the bar"))
    @app_commands.describe(member=_("Who to bar, or to let back in"))
    async def bar(interaction: discord.Interaction, member: discord.User) -> None:
        await run(interaction, partial(_ask_to_bar, member=member))


async def confirm(context: ActionContext) -> None:
    context.require_admin()
    if (asked := read_ruling(context.control.text)) is None:
        raise TableRefusal(TableReason.UNKNOWN_CHOICE)
    (kind, target), services = asked, context.services
    decided = Decided(context.guild_id, context.person.id, services.clock.now())
    if kind in (Kind.BAR, Kind.LIFT):
        await services.bars.set(decided, target, barred=kind is Kind.BAR)
        await context.reply.update(barred_screen(kind, target))
    elif finished := await finished_deal(services.database, context.guild_id, target):
        await set_struck(services.database, decided, finished.number, struck=kind is Kind.STRIKE)
        services.recounts.start(context.guild_id)
        await context.reply.update(struck_screen(kind, finished))
    else:
        raise TableRefusal(TableReason.NO_SUCH_DEAL)


async def _ask_to_strike(context: ActionContext, *, number: int) -> None:
    context.require_admin()
    if finished := await numbered_deal(context.services.database, context.guild_id, number):
        await context.reply.private(strike_question(finished))
    else:
        text = _("No finished deal here has the number {number}. `/bigtwo history` lists them.")
        await context.tell(text.format(number=number))


async def _ask_to_bar(context: ActionContext, *, member: discord.User) -> None:
    context.require_admin()
    if member.bot:
        await context.tell(_("That is a bot, and only people play."))
    else:
        barred = context.services.bars.is_barred(context.guild_id, member.id)
        await context.reply.private(bar_question(person_of(member), barred=barred))
