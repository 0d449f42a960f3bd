"""A player's private panel: a waiting room, then their hand, then the result."""

from discord import ButtonStyle

from bot.locales import _
from bot.storage.records import Phase, Presence
from bot.tables.games import MAIN_GAME
from bot.tables.steps import choosing, groups, lobby, matches
from bot.tables.table import Table
from bot.ui.controls import Action, Control
from bot.ui.games import screens_of
from bot.ui.games.kinds import KIND_SCREENS
from bot.ui.screens import result
from bot.ui.screens.names import seat_names
from bot.ui.screens.options import options_parts
from bot.ui.screens.panel_state import Page, PanelState, refresh_button, refresh_lines
from bot.ui.screens.parts import (
    Component,
    Part,
    Screen,
    button,
    details_button,
    options_button,
    row,
    screen,
    small,
)
from bot.ui.screens.waiting import join_next_buttons, waiting_parts


def panel_screen(state: PanelState) -> Screen:
    table = state.table
    seat = table.seat_of(state.user_id) if table else None
    if table and table.group.removed and groups.is_removed(table, state.user_id):
        return screen(_("You were removed from this table."))
    if table and table.phase is Phase.PLAYING and seat is not None:
        return screen(*(KIND_SCREENS.get(table.kind_name) or screens_of(table)).hand(state, table, seat))
    parts = _between_deals(state, table, seat)
    return screen(*parts, f"❗ {state.notice}") if state.notice else screen(*parts)


def _between_deals(state: PanelState, table: Table | None, seat: int | None) -> list[Part]:
    if table is None:
        again = button(_("Play again"), Control(Action.AGAIN), ButtonStyle.success)
        return [_("You have no hand at this table."), row(again)]
    if (own := KIND_SCREENS.get(table.kind_name)) and seat is not None:
        return own.result(state, table, seat) if table.scored else [own.closed_text()]
    if table.phase is Phase.CLOSED and table.is_waiting(state.user_id):
        start = button(_("Open a table"), Control(Action.AGAIN), ButtonStyle.success)
        return [result.closing_text(table), row(start)]
    if table.phase is Phase.CLOSED and not table.scored:
        return [small(result.closing_text(table))]
    if seat is None:
        return _without_a_seat(state, table)
    if state.page is Page.OPTIONS and choosing.may_choose(table, state.user_id):
        return options_parts(table, state.server_rules, state.switch)
    if table.scored:
        return _result(state, table, seat)
    parts = _waiting_room(state, table)
    if state.has_role_to_call and table.seats[seat].attended and lobby.may_call(table):
        parts.append(row(button(_("Call players"), Control(Action.CALL, table.id))))
    return parts


def _without_a_seat(state: PanelState, table: Table) -> list[Part]:
    if table.phase is Phase.CLOSED:
        return [small(result.closing_text(table))]
    if table.is_waiting(state.user_id):
        return waiting_parts(state, table)
    if state.left:
        return [_("You have left the table.")]
    lines = [_("The cards were dealt without you.") if table.deal else _("You have no seat at this table.")]
    if table.includes(state.user_id):
        last = _own_result(state.last_result, state.user_id) if state.last_result else []
        lines = [*last, _("You lost most, so your seat went to someone who was waiting.")]
    join = join_next_buttons(table, ButtonStyle.success)
    return ["\n".join(lines), row(*join)] if join else ["\n".join(lines)]


def _waiting_room(state: PanelState, table: Table) -> list[Part]:
    leave = button(_("Leave"), Control(Action.LEAVE, table.id))
    if table.presence_of(state.user_id) is not Presence.HERE:
        return _challenge(table) if table.game.by_invitation else _kept_seat(state, table, leave)
    if state.expiring:
        return ["\n".join(refresh_lines()), row(refresh_button(table), leave)]
    if not table.is_host(state.user_id) or table.game.by_invitation:
        return [_("Your cards will appear here."), row(leave)]
    deal = button(_("Deal"), Control(Action.DEAL, table.id), ButtonStyle.success)
    if not choosing.may_choose(table, state.user_id):
        return [_("Tap **Deal** when everyone is in."), row(deal, leave)]
    buttons = row(deal, options_button(table.id), leave)
    if table.rules_outdated:
        take = Control(Action.OPTION, table.id, choosing.NEW_RULES)
        warning = _("The server's rules have changed. Under the old ones, deals aren't competitive.")
        return [warning, row(button(_("Take the new rules"), take, ButtonStyle.primary)), buttons]
    lines = [_("Tap **Deal** when everyone is in.")]
    if len(table.seats) == 1:
        lines = [_("Wait for friends, or **Deal** now to play the computers.")]
    if state.server_rules and not table.game.same_scoring(table.rules, state.server_rules):
        lines.append(small(_("Not the server's scoring: unranked")))
    elif not table.own_rules:
        lines.append(small(_("Not the server's rules: not competitive")))
    return ["\n".join(lines), buttons]


def _challenge(table: Table) -> list[Part]:
    challenger = seat_names(table)[table.require_seat(table.host.id)] if table.host else ""
    accept = button(_("Accept"), Control(Action.JOIN, table.id), ButtonStyle.success)
    text = _("{name} challenges you: **{game}**").format(name=challenger, game=screens_of(table).title())
    return [text, row(accept, button(_("Decline"), Control(Action.LEAVE, table.id)))]


def _kept_seat(state: PanelState, table: Table, leave: Component) -> list[Part]:
    join = button(_("Play again"), Control(Action.JOIN, table.id), ButtonStyle.success)
    review = screens_of(table).player_buttons(table.previous_id) if table.previous_id else []
    last = _own_result(state.last_result, state.user_id) if state.last_result else []
    options = [row(options_button(table.id))] if choosing.may_choose(table, state.user_id) else []
    text = "\n".join([*last, small(_("Your seat is kept for another deal."))])
    return [text, row(join, *review, leave), *options]


def _own_result(table: Table, user_id: int) -> list[str]:
    score = screens_of(table).score_text(table, table.require_seat(user_id))
    return [result.heading(table), _("You: {score}").format(score=score)]


def _result(state: PanelState, table: Table, seat: int) -> list[Part]:
    """Short, so that the public result stays in sight above it."""
    screens, names = screens_of(table), seat_names(table)
    lines = _own_result(table, state.user_id)
    buttons = [*screens.player_buttons(table.id), details_button(table.id)]
    if table.phase is Phase.CLOSED:
        lines.append(small(result.closing_text(table)))
        again = [result.again_button(table)] if table.game is MAIN_GAME else []
        return ["\n".join(lines), row(*again, *buttons)]
    if matches.is_between_deals(table) and table.seats[seat].ready:
        slow = [
            name for name, each in zip(names, table.seats, strict=True) if each.attended and not each.ready
        ]
        lines.append(small(_("Waiting for {name}").format(name=", ".join(slow))))
    else:
        buttons.insert(0, result.again_button(table))
    if choosing.may_choose(table, state.user_id):
        buttons[-1] = options_button(table.id)  # Details is there too, and a fourth button would wrap.
    return ["\n".join(lines), row(*buttons)]
