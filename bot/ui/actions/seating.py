"""Taking a seat, dealing, leaving and ending."""

from bot.locales import _
from bot.storage.records import Ending, Phase
from bot.tables import lobby, presence
from bot.tables.matches import is_between_deals
from bot.ui.visit import Visit


async def join(visit: Visit) -> None:
    await visit.sit_down()
    await visit.change(lambda table: lobby.join(table, visit.person))
    await visit.show_panel()


async def deal(visit: Visit) -> None:
    await visit.sit_down()
    await visit.change(lambda table: lobby.deal(table, visit.person.id, visit.services.clock.now()))
    if visit.on_panel or not visit.panel.reachable:
        await visit.show_panel()
    else:
        await visit.reply.acknowledge()  # The panel that they have turns into their hand.


async def choose(visit: Visit) -> None:
    await visit.change(lambda table: lobby.choose(table, visit.person.id, visit.control.text, visit.choice))
    await visit.reply.acknowledge()


async def leave(visit: Visit) -> None:
    table = await visit.change(lambda table: presence.leave(table, visit.person.id))
    if visit.on_panel:
        await visit.show_panel()
    elif is_between_deals(table):
        await visit.tell(
            _(
                "You have left. A computer plays the rest of the match, and its penalties are still yours. "
                "Tap **Next deal** to take your seat back."
            )
        )
    elif table.phase is not Phase.PLAYING or table.is_duel:
        await visit.tell(_("You have left the table."))
    elif table.ending:
        await visit.tell(_("You have left. Computers play the deal out, and your penalty counts."))
    else:
        await visit.tell(
            _(
                "You have left. A computer plays your cards, and the penalty is still yours. "
                "Tap **My hand** to take your seat back."
            )
        )


async def end(visit: Visit) -> None:
    moderator = visit.interaction.permissions.manage_messages
    table = await visit.change(lambda table: presence.end(table, visit.person, moderator=moderator))
    if table.ending is Ending.VOIDED:
        await visit.tell(_("The deal is void, and the table is closed."))
    elif table.phase is Phase.PLAYING:
        await visit.tell(
            _("You have a seat in this deal, so it is played out and scored. Then the table closes.")
        )
    else:
        await visit.tell(_("The table is closed."))
