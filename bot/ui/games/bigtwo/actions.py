"""`/bigtwo start`, and the buttons that only Big Two has."""

import asyncio
from functools import partial

import discord
from discord import app_commands

from bot.locales import _
from bot.render.bigtwo.switches import preset_name
from bot.tables.games import bigtwo_advice as advice
from bot.tables.games.bigtwo import BIG_TWO, TRACKER
from bot.tables.options import SIZE
from bot.tables.refusal import TableReason, TableRefusal
from bot.ui.actions import opening
from bot.ui.actions.context import ActionContext, Handler, RunCommand
from bot.ui.controls import Action
from bot.ui.games.bigtwo import learning, practising, reviewing
from bot.ui.games.bigtwo.hand import NO_PLAY, Aids
from engine import Reason, Refusal
from engine.bigtwo.rules import PRESETS
from engine.cards import parse_cards


def add_commands(group: app_commands.Group, run: RunCommand) -> None:
    @group.command(description=_("Open a table in this channel"))
    @app_commands.describe(
        rules=_("A preset for this table, in place of the server's rules"),
        seats=_("How many play, computers included"),
        thread=_("Open it in a thread of its own, away from the chat"),
    )
    @app_commands.choices(rules=[app_commands.Choice(name=preset_name(name), value=name) for name in PRESETS])
    async def start(
        interaction: discord.Interaction,
        rules: str | None = None,
        seats: app_commands.Range[int, 2, 4] | None = None,
        thread: bool = False,
    ) -> None:
        await run(interaction, partial(_start, preset=rules, seats=seats, thread=thread))

    @group.command(description=_("Learn Big Two in five minutes, by playing"))
    async def learn(interaction: discord.Interaction) -> None:
        await run(interaction, learning.learn)

    @group.command(description=_("Play the computers in private, with hints and undo"))
    async def practice(interaction: discord.Interaction) -> None:
        await run(interaction, practising.practise)


async def _start(context: ActionContext, *, preset: str | None, seats: int | None, thread: bool) -> None:
    rules = BIG_TWO.presets[preset] if preset else None
    new = opening.new_lobby(context, BIG_TWO, rules)
    if seats:
        new = new.with_option(SIZE, seats)
    await (opening.start_in_thread(context, new) if thread else opening.start(context, new))


async def _pick_play(context: ActionContext) -> None:
    (await context.take_seat()).require_position()
    hand, cards = context.panel.content.hand, () if context.choice == NO_PLAY else parse_cards(context.choice)
    if gone := [card for card in cards if card not in hand]:
        raise Refusal(Reason.NOT_IN_HAND, gone)
    context.panel.content.select(cards)
    await context.show_panel()


async def _show_tracker(context: ActionContext) -> None:
    if not TRACKER.of(await context.take_seat()):
        raise TableRefusal(TableReason.NO_TRACKER)
    context.panel.content.game_state = Aids.of(context.panel.content.game_state)._replace(
        tracker=bool(context.control.on)
    )
    await context.show_panel()


async def _hint(context: ActionContext) -> None:
    table = await context.take_seat()
    advice.take_hint(table, context.person.id)  # Refuses before any thinking. The mark waits for the hint.
    hint = await asyncio.to_thread(advice.hint_for, table, table.require_seat(context.person.id))
    now = await context.change(lambda table: advice.take_hint(table, context.person.id))
    context.panel.content.game_state = Aids.of(context.panel.content.game_state)._replace(hint=hint)
    if now.turn_token == table.turn_token and hint.view.turn == hint.view.seat:
        context.panel.content.select(hint.move.cards if hint.move else ())
    await context.show_panel()


BUTTONS: dict[Action, Handler] = {
    Action.PICK: _pick_play,
    Action.TRACKER: _show_tracker,
    Action.HINT: _hint,
    **reviewing.BUTTONS,
    **learning.BUTTONS,
    **practising.BUTTONS,
}
