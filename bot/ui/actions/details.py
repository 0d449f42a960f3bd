"""The Details button."""

from bot.ui.actions.context import ActionContext
from bot.ui.actions.pages import deal_asked_for
from bot.ui.screens.details import details_screen
from bot.ui.screens.parts import my_hand_button


async def show_details(context: ActionContext) -> None:
    """In a message of its own, so that a hash stays where it can be compared later."""
    meant, user_id = context.table_meant(), context.person.id
    named = meant and meant.id == context.control.table_id and not meant.kind
    played = meant if meant and named else await deal_asked_for(context)
    back = [my_hand_button(meant.id)] if meant and meant.seat_of(user_id) is not None else []
    answer = context.reply.update if context.control.text else context.reply.private  # A page is turned.
    await answer(details_screen(played, user_id, back, context.control.text))
