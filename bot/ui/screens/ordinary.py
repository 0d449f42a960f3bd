"""The panel of an ordinary table: a waiting room, then the hand, then the result."""

from bot.locales import _
from bot.render.names import safe_name
from bot.storage.records import Phase, Presence
from bot.tables.games import MAIN_GAME
from bot.tables.mode import ORDINARY_MODE
from bot.tables.steps import choosing, hosts, lobby, matches
from bot.tables.table import Table
from bot.ui.actions.dealing import StartDeal
from bot.ui.actions.gathering import CallPlayers
from bot.ui.actions.opening import PlayAgain
from bot.ui.actions.options import TakeNewRules, TakeNewTurn, options_button
from bot.ui.actions.seating import Join, Leave, join_buttons
from bot.ui.additions import deal_buttons
from bot.ui.games.registry import screens_of
from bot.ui.pages.details import details_button
from bot.ui.screens import result
from bot.ui.screens.contracts import ModeScreens
from bot.ui.screens.leaving import left_out_text, warning_text
from bot.ui.screens.names import seat_names
from bot.ui.screens.options import options_parts
from bot.ui.screens.panel_parts import refresh_button, refresh_lines
from bot.ui.screens.panel_state import PanelPage, PanelState
from bot.ui.screens.parts import Component, Part, button, row, small
from bot.ui.screens.refusals import seats_reserved_text
from bot.ui.screens.slow_passes import question_parts
from bot.ui.screens.waiting import waiting_parts


class OrdinaryScreens(ModeScreens):
    mode = ORDINARY_MODE

    def name(self, table: Table) -> str:
        return _("This channel's table") if table.channel_id else _("Your private game")

    def hand(self, state: PanelState, table: Table, seat: int) -> list[Part]:
        is_waiting = seat not in (*table.seats_to_act, *table.away) and state.page is PanelPage.MAIN
        if state.asks_about_passes and is_waiting:  # They were dealt in before they had answered.
            return question_parts(table)
        return screens_of(table).hand(state, table, seat)

    def outside_a_deal(self, state: PanelState, table: Table) -> list[Part]:
        return _between_deals(state, table, table.seat_of(state.user_id))

    def without_a_table(self) -> list[Part]:
        return [_("You have no hand at this table."), row(button(_("Play again"), PlayAgain(0), "green"))]

    def leave_warning(self, table: Table, user_id: int) -> str:
        return warning_text(table, user_id)


def _between_deals(state: PanelState, table: Table, seat: int | None) -> list[Part]:
    if table.phase is Phase.CLOSED and table.is_waiting(state.user_id):
        start = button(_("Open a table"), PlayAgain(0), "green")
        return [result.closing_text(table), row(start)]
    if table.phase is Phase.CLOSED and not table.scored:
        return [small(result.closing_text(table))]
    if seat is None:
        return _without_a_seat(state, table)
    if state.page is PanelPage.OPTIONS and choosing.may_choose(table, state.user_id):
        return options_parts(table, state.server_rules, state.server_turn, state.switch)
    if table.scored:
        return _result(state, table, seat)
    parts = _waiting_room(state, table)
    if state.has_role_to_call and table.seats[seat].attended and lobby.may_call(table):
        parts.append(row(button(_("Call players"), CallPlayers(table.id))))
    if state.asks_about_passes and table.seats[seat].attended:
        return [*question_parts(table), *parts]
    return parts


def _without_a_seat(state: PanelState, table: Table) -> list[Part]:
    if table.phase is Phase.CLOSED:
        return [small(result.closing_text(table))]
    if table.is_waiting(state.user_id):
        return waiting_parts(state, table)
    if state.left:
        return [_("You have left the table.")]
    lines = [_("The cards were dealt without you.") if table.deal else _("You have no seat at this table.")]
    if state.stranded:
        lines = [_("Your table has closed, and another has this channel now.")]
    elif table.includes(state.user_id):
        last = result.own_lines(state.last_result, state.user_id) if state.last_result else []
        lines = [*last, left_out_text(table, state.user_id)]
    join = join_buttons(table)
    return ["\n".join(lines), row(*join)] if join else ["\n".join(lines)]


def _waiting_room(state: PanelState, table: Table) -> list[Part]:
    leave = button(_("Leave"), Leave(table.id))
    if table.presence_of(state.user_id) is not Presence.HERE:
        return _challenge(table) if table.game.by_invitation else _kept_seat(state, table, leave)
    if state.expiring:
        return ["\n".join(refresh_lines()), row(refresh_button(table), leave)]
    if not table.is_host(state.user_id) or table.game.by_invitation:
        return ["\n".join([_("Your cards will appear here."), *_new_host(state, table)]), row(leave)]
    deal = button(_("Deal"), StartDeal(table.id), "green")
    if not choosing.may_choose(table, state.user_id):
        return [_("Tap **Deal** when everyone is in."), row(deal, leave)]
    buttons = row(deal, options_button(table.id), leave)
    arranged = table.arrangements
    if arranged.reserved_until:
        return [seats_reserved_text(table), row(options_button(table.id), leave)]
    if arranged.deal_held and Presence.RESERVED in map(table.presence_of, arranged.newcomers):
        held = _("A seat was offered to the waiting list. Tap **Deal** again to go on without them.")
        return [held, buttons]
    if table.rules_outdated:
        take = button(_("Take the new rules"), TakeNewRules(table.id), "blue")
        return [_("The server's rules have changed"), row(take), buttons]
    if table.arrangements.turn_outdated:
        take_turn = button(_("Take the new time"), TakeNewTurn(table.id), "blue")
        return [_("The server's turn time has changed"), row(take_turn), buttons]
    lines = [_("Tap **Deal** when everyone is in."), *_new_host(state, table)]
    if len(table.seats) == 1:
        lines = [_("Wait for friends, or **Deal** now to play the computers.")]
    if not table.own_rules:
        lines.append(small(_("Not the server's rules")))
    return ["\n".join(lines), buttons]


def _new_host(state: PanelState, table: Table) -> list[str]:
    """For the two people whom a handing over concerns."""
    was_host, is_host = hosts.is_idle(table, state.user_id), table.is_host(state.user_id)
    if is_host and table.arrangements.idle_host and not was_host:
        return [small(_("The host was idle, so you are host now"))]
    if was_host and not is_host and table.host:
        return [small(_("You were idle, so {name} is host now").format(name=safe_name(table.host.name)))]
    return []


def _challenge(table: Table) -> list[Part]:
    challenger = next(name for name, s in zip(seat_names(table), table.seats, strict=True) if s.attended)
    accept = button(_("Accept"), Join(table.id), "green")
    text = _("{name} challenges you: **{game}**").format(name=challenger, game=screens_of(table).title())
    return [text, row(accept, button(_("Decline"), Leave(table.id)))]


def _kept_seat(state: PanelState, table: Table, leave: Component) -> list[Part]:
    if state.user_id in table.arrangements.newcomers:
        sit = button(_("Join"), Join(table.id), "green")
        return [_("A seat is free. Tap **Join** to take it."), row(sit, leave)]
    join = button(_("Play again"), Join(table.id), "green")
    added = deal_buttons(state.additions, table.game_name, table.previous_id) if table.previous_id else []
    last = result.own_lines(state.last_result, state.user_id) if state.last_result else []
    options = [row(options_button(table.id))] if choosing.may_choose(table, state.user_id) else []
    text = "\n".join([*last, small(_("Your seat is kept for another deal.")), *_new_host(state, table)])
    return [text, row(join, *added, leave), *options]


def _result(state: PanelState, table: Table, seat: int) -> list[Part]:
    """Short, so that the public result stays in sight above it."""
    names = seat_names(table)
    lines = result.own_lines(table, state.user_id)
    buttons = [*state.deal_buttons(table), details_button(table.id)]
    if table.phase is Phase.CLOSED:
        lines.append(small(result.closing_text(table)))
        again = [result.again_button(table)] if table.game is MAIN_GAME else []
        return ["\n".join(lines), row(*again, *buttons)]
    if matches.is_between_deals(table) and table.seats[seat].ready:
        slow = [names[number] for number, each in enumerate(table.seats) if each.attended and not each.ready]
        slow += [safe_name(p.name) for p in table.group.waiting if p.id in matches.asked_in(table)]
        lines.append(small(_("Waiting for {name}").format(name=", ".join(slow))))
    else:
        buttons.insert(0, result.again_button(table))
    if choosing.may_choose(table, state.user_id):
        buttons[-1] = options_button(table.id)  # Details is there too, and a fourth button would wrap.
    return ["\n".join(lines), row(*buttons)]
