"""`/bigtwo-admin strike` and `/bigtwo-admin bar`. Given again, each offers to undo itself."""

import discord
from discord import app_commands

from bot.features.history.words import deal_summary, member_name
from bot.features.standings.service import Recounts
from bot.features.standings.store import set_struck
from bot.locales import _
from bot.storage.archive import FinishedDeal, numbered_deal
from bot.storage.records import Person
from bot.storage.rulings import Decided, Decision
from bot.tables.barring import Barring
from bot.ui.context import Context, person_of
from bot.ui.handlers import Button, command
from bot.ui.pages.confirming import confirmation
from bot.ui.pages.details import deal_on_record
from bot.ui.screens.parts import Component, Screen, button, row, screen, small

_UNDONE_BY = {Decision.STRIKE: Decision.RESTORE, Decision.BAR: Decision.LIFT}
_UNDONE_BY |= {undoing: decision for decision, undoing in _UNDONE_BY.items()}


@command("strike", _("Strike a finished deal from the standings, or restore it"), for_admins=True)
@app_commands.describe(deal=_("Its number, as history shows it"))
async def strike(context: Context, deal: app_commands.Range[int, 1]) -> None:
    if finished := await numbered_deal(context.database, context.guild_id, deal):
        await context.reply.private(strike_question(finished))
    else:
        text = _("No finished deal here has the number {number}. `/bigtwo history` lists them.")
        await context.tell(text.format(number=deal))


@command("bar", _("Bar a member from tables and leaderboards, or lift the bar"), for_admins=True)
@app_commands.describe(member=_("Who to bar, or to let back in"))
async def bar(context: Context, member: discord.User) -> None:
    if member.bot:
        await context.tell(_("That is a bot, and only people play."))
    else:
        barred = context.core.bars.is_barred(context.guild_id, member.id)
        await context.reply.private(bar_question(person_of(member), barred=barred))


class Rule(Button):
    for_admins = True
    decision: Decision
    target: int  # The id of the deal's table, or of the member.

    async def tapped(self, context: Context) -> None:
        decided = Decided(context.guild_id, context.person.id, context.now())
        if self.decision in (Decision.BAR, Decision.LIFT):
            await context.service(Barring).set(decided, self.target, barred=self.decision is Decision.BAR)
            for service in context.services.values():
                service.bars_changed(context.guild_id)
            context.messages.panels.refresh_for(self.target)
            await context.reply.update(barred_screen(self.decision, self.target))
            return
        finished = await deal_on_record(context, self.target)
        await set_struck(context.database, decided, finished.number, struck=self.decision is Decision.STRIKE)
        context.service(Recounts).start()
        for service in context.services.values():
            await service.deal_ruled_on(context.guild_id, finished.table_id)
        await context.reply.update(struck_screen(self.decision, finished))


def strike_question(finished: FinishedDeal) -> Screen:
    if finished.struck:
        decision, label, heading = Decision.RESTORE, _("Restore it"), _("Restore this deal?")
        meaning = _("It was struck. It will count again in totals and ratings.")
    else:
        decision, label, heading = Decision.STRIKE, _("Strike it"), _("Strike this deal?")
        meaning = _(
            "It will count in no total or rating, for any of its players. "
            "History keeps it, and shows that you struck it. You can undo this."
        )
    question = f"### {heading}\n{deal_summary(finished)}\n{meaning}"
    return confirmation(question, label, Rule(decision, finished.table_id))


def bar_question(member: Person, *, barred: bool) -> Screen:
    if barred:
        decision, label = Decision.LIFT, _("Lift the bar")
        text = _("### Lift the bar on {name}?\nThey can play again, and are back on the leaderboards.")
    else:
        decision, label = Decision.BAR, _("Bar them")
        text = _(
            "### Bar {name}?\n"
            "They can't play in this server, and leave its leaderboards. "
            "A computer finishes any deal that they are in, and its penalty is theirs.\n"
            "Nothing is deleted, and history shows that you barred them. You can undo this."
        )
    return confirmation(text.format(name=member_name(member)), label, Rule(decision, member.id))


def struck_screen(decision: Decision, finished: FinishedDeal) -> Screen:
    text = _("Deal {number} is struck.") if decision is Decision.STRIKE else _("Deal {number} counts again.")
    note = small(_("Totals have changed. Ratings and streaks follow shortly."))
    return screen(f"{text.format(number=finished.number)}\n{note}", row(_undo(decision, finished.table_id)))


def barred_screen(decision: Decision, user_id: int) -> Screen:
    text = _("{name} is barred.") if decision is Decision.BAR else _("{name} can play again.")
    return screen(text.format(name=member_name(Person(user_id, ""))), row(_undo(decision, user_id)))


def _undo(decision: Decision, target: int) -> Component:
    return button(_("Undo this"), Rule(_UNDONE_BY[decision], target))
