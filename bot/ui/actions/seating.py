"""Taking a seat, dealing, leaving and ending."""

from bot.locales import _
from bot.storage.records import Ending, Phase
from bot.tables.games.contract import RankedBy
from bot.tables.steps import lobby, presence
from bot.tables.steps.matches import is_between_deals
from bot.ui.actions.context import ActionContext


async def join(context: ActionContext) -> None:
    await context.sit_down()
    await context.change(lambda table: lobby.join(table, context.person))
    await context.show_panel()


async def deal(context: ActionContext) -> None:
    await context.sit_down()
    await context.change(lambda table: lobby.deal(table, context.person.id, context.services.clock.now()))
    if context.on_panel or not context.panel.reachable:
        await context.show_panel()
    else:
        await context.reply.acknowledge()  # The panel that they have turns into their hand.


async def choose(context: ActionContext) -> None:
    await context.change(
        lambda table: lobby.choose(table, context.person.id, context.control.text, context.choice)
    )
    await context.reply.acknowledge()


async def leave(context: ActionContext) -> None:
    table = await context.change(lambda table: presence.leave(table, context.person.id))
    if context.on_panel:
        await context.show_panel()
    elif is_between_deals(table):
        await context.tell(
            _(
                "You have left. A computer plays the rest of the match, and its penalties are still yours. "
                "Tap **Next deal** to take your seat back."
            )
        )
    elif table.phase is not Phase.PLAYING or table.game.ranked_by is not RankedBy.PENALTY:
        await context.tell(_("You have left the table."))
    elif table.ending:
        await context.tell(_("You have left. Computers play the deal out, and your penalty counts."))
    else:
        await context.tell(
            _(
                "You have left. A computer plays your cards, and the penalty is still yours. "
                "Tap **My hand** to take your seat back."
            )
        )


async def end(context: ActionContext) -> None:
    moderator = context.interaction.permissions.manage_messages
    table = await context.change(lambda table: presence.end(table, context.person, moderator=moderator))
    if table.ending is Ending.VOIDED:
        await context.tell(_("The deal is void, and the table is closed."))
    elif table.phase is Phase.PLAYING:
        await context.tell(
            _("You have a seat in this deal, so it is played out and scored. Then the table closes.")
        )
    else:
        await context.tell(_("The table is closed."))
