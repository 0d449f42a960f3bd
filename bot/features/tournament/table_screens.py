"""What is different at a tournament's table: its pings, its notes, and the panel between deals."""

from bot.features.tournament.joining import JoinTournament, join_button, leave_warning, withdrawn_text
from bot.features.tournament.mode import BETWEEN_DEALS, TOURNAMENT
from bot.features.tournament.scores import scores_at
from bot.features.tournament.standings import standings_button
from bot.features.tournament.words import score_text
from bot.locales import _
from bot.render.words import countdown
from bot.storage.records import Ending, Phase, Presence
from bot.tables.steps import timing
from bot.tables.table import Table
from bot.ui.actions.playing import my_hand_button
from bot.ui.games.registry import screens_of
from bot.ui.pages.details import details_button
from bot.ui.screens import result
from bot.ui.screens.contracts import ModeScreens
from bot.ui.screens.panel_state import PanelState
from bot.ui.screens.parts import Component, Notice, Part, button, row, small


class TournamentScreens(ModeScreens):
    mode = TOURNAMENT

    def name(self, table: Table) -> str:
        return _("Tournament")

    def hand(self, state: PanelState, table: Table, seat: int) -> list[Part]:
        return screens_of(table).hand(state, table, seat)

    def outside_a_deal(self, state: PanelState, table: Table) -> list[Part]:
        tournament_id, seat = TOURNAMENT.state_of(table).tournament_id, table.seat_of(state.user_id)
        standings = standings_button(tournament_id)
        if table.phase is Phase.CLOSED and not table.scored:
            return [small(result.closing_text(table))]
        if seat is None and table.ending is Ending.ENDED:
            return [self.progress(table)]
        if seat is None:
            mine = button(_("My table"), JoinTournament(tournament_id), "green")
            return [_("You have no seat at this table in this round."), row(mine, standings)]
        lines = result.own_lines(
            table, state.user_id, _figures(table, seat, "**{penalty}** · " + _("score {points}"))
        )
        buttons = [standings, *(state.deal_buttons(table) if TOURNAMENT.keeps_on_record(table) else [])]
        if table.seats[seat].presence is Presence.AWAY and table.ending is not Ending.ENDED:
            return ["\n".join([*lines, withdrawn_text()]), row(join_button(tournament_id), *buttons)]
        return ["\n".join([*lines, small(self.progress(table))]), row(*buttons)]

    def without_a_table(self) -> list[Part]:
        return [_("You have no hand at this table.")]

    def leave_warning(self, table: Table, user_id: int) -> str:
        return leave_warning()

    def left_text(self, table: Table, user_id: int) -> str:
        return withdrawn_text()

    def score_text(self, table: Table, seat: int) -> str:
        return _figures(table, seat, "**{penalty}** ({points})")

    def score_note(self) -> str:
        return _("Penalty (and tournament score)")

    def progress(self, table: Table) -> str:
        spot = TOURNAMENT.state_of(table)
        if not table.scored:
            return _("Round {round}, deal {deal}/{deals}").format(
                round=spot.round, deal=spot.deal, deals=spot.deals
            )
        if table.ending is Ending.ENDED:
            return _("It is over: see {channel}").format(channel=f"<#{spot.channel_id}>")
        if table.ending is Ending.TIME_UP:
            return _("Time was up: computers played on")
        if spot.deal < spot.deals and table.phase is Phase.RESULT:
            return _("Next deal {when}").format(when=countdown(timing.idle_since(table) + BETWEEN_DEALS))
        if spot.deal < spot.deals or table.phase is Phase.CLOSED:
            return _("Round {round}, deal {deal}/{deals}").format(
                round=spot.round, deal=spot.deal, deals=spot.deals
            )
        return _("The podium comes next") if spot.round == spot.rounds else _("The next round will ping you")

    def public_buttons(self, table: Table) -> list[Component]:
        tournament_id = TOURNAMENT.state_of(table).tournament_id
        if not table.scored:
            return [join_button(tournament_id, "grey")]
        details = [details_button(table.id)] if TOURNAMENT.keeps_on_record(table) else []
        return [standings_button(tournament_id), *details]

    def announcements(self, table: Table) -> dict[str, Notice]:
        spot, notices = TOURNAMENT.state_of(table), {}
        if awaited := _yet_to_arrive(table):
            text = _("Round {round} is dealt: your seat is here.").format(round=spot.round)
            notices["seats"] = Notice(f"{text}\n{_mentions(awaited)}", awaited, [my_hand_button(table.id)])
        no_shows = [table.seats[seat].user_id or 0 for seat in table.away if table.seats[seat].timeouts]
        is_last = (spot.round, spot.deal) == (spot.rounds, spot.deals)
        if table.scored and no_shows and not is_last and table.ending is not Ending.ENDED:
            text = _("You missed your turns, so you were withdrawn from the tournament.")
            join = join_button(spot.tournament_id)
            notices["out"] = Notice(f"{text}\n{_mentions(no_shows)}", no_shows, [join], stays=True)
        if table.ending is Ending.VOIDED:  # In place of the usual notice, which is about one deal.
            notices["void"] = Notice("🛑 " + _("The tournament is called off."), stays=True)
        return notices


def _figures(table: Table, seat: int, form: str) -> str:
    """A computer has no score, nor has anyone in a struck deal."""
    penalty, user_id = screens_of(table).figure(table, seat), table.seats[seat].user_id
    scores = [score.tenths for score in scores_at(table) if score.user_id == user_id and not table.struck]
    return form.format(penalty=penalty, points=score_text(scores[0])) if scores else f"**{penalty}**"


def _yet_to_arrive(table: Table) -> list[int]:
    """The ids of those who were called to the table, and haven't made a move there."""
    if table.phase is not Phase.PLAYING or table.ending or not table.deal:
        return []
    spot = TOURNAMENT.state_of(table)
    moved = {move.seat for move in table.deal.moves[spot.called_at_move :] if move.was_picked}
    seats = [table.seats[seat] for seat in spot.arriving if seat not in moved]
    return [seat.person.id for seat in seats if seat.person and seat.attended]


def _mentions(user_ids: list[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)
