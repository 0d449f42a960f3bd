"""The steps that a tournament takes at its tables."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.features.tournament.mode import TOURNAMENT, Spot, spot_of
from bot.features.tournament.tournament import SEATS, Tournament
from bot.storage.records import NEW_GROUP, Ending, Person, Phase, Presence, Seat
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.options import TURN
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.steps import lobby, presence
from bot.tables.steps.dealing import IdAndSeeds, dealt
from bot.tables.table import Table
from bot.tables.thinking import think

_NOBODY = Person(0, "")


def undealt(
    tournament: Tournament, number: int, deal: int, people: Mapping[int, Person], fresh: IdAndSeeds
) -> Table:
    """For a deal of the latest round, at the table with that number."""
    seating, plan = tournament.seatings[number], tournament.plan
    playing = tournament.playing_at(seating)
    seats = [Seat(people[user_id] if user_id in playing else None) for user_id in seating.people]
    spot = Spot(
        tournament_id=tournament.id,
        number=tournament.number,
        channel_id=tournament.channel_id,
        round=tournament.round,
        rounds=plan.rounds,
        table=number,
        deal=deal,
        deals=plan.deals,
    )
    table = lobby.new_lobby(fresh, BIG_TWO, tournament.guild_id, tournament.threads.get(number), _NOBODY)
    return replace(
        table.with_option(TURN, plan.turn),
        mode=TOURNAMENT,
        mode_name=TOURNAMENT.name,
        mode_state=TOURNAMENT.state_text(spot),
        rules=tournament.rules,
        locale=tournament.locale,
        seats=(*seats, *[Seat(None)] * (SEATS - len(seats))),
    )


def next_deal(current: Table | None, new: Table, now: float) -> Table:
    """`current` is whatever is in the thread."""
    last = _require_free(current)
    if current and last:
        new = replace(new, seed=current.next_seed)  # Its hash has been shown.
    if not (current and last and last.round == TOURNAMENT.state_of(new).round):
        return dealt(_calling(new, [seat.user_id for seat in new.seats], now))
    # Timeouts run on, so that a short deal doesn't hide a no-show. And someone may have left just now.
    before = {seat.user_id: seat for seat in current.seats if seat.person}
    seats = [before.get(seat.user_id, seat) for seat in new.seats]
    seats = [Seat(seat.person, timeouts=seat.timeouts) if seat.attended else Seat(None) for seat in seats]
    new = replace(new, seats=tuple(seats), opener=_opener(current, seats))
    return dealt(_calling(new, [seat.user_id for seat in seats if seat.user_id not in before], now))


def resumed(current: Table | None, new: Table, now: float, *, cut_short: Table) -> Table:
    """A deal whose thread was deleted goes on in another, or that would be a way out of a bad hand."""
    _require_free(current)
    moved = replace(cut_short, id=new.id, match_id=new.id, channel_id=new.channel_id, group=NEW_GROUP)
    moved = replace(moved, phase=Phase.PLAYING, ending=None, ended_by=None)
    return _calling(moved, [seat.user_id for seat in moved.seats if seat.attended], now)


def played_by_computers(new: Table) -> Table:
    """All at one level, so that the deal favours nobody. It is never opened, and only its scores are kept."""
    played = think(presence.play_out(dealt(replace(new, seats=(Seat(None),) * SEATS)), Ending.TIME_UP))
    return replace(played, seats=new.seats)


def time_up(table: Table) -> Table:
    if table.phase is Phase.PLAYING:
        return presence.play_out(table, Ending.TIME_UP)
    spot = TOURNAMENT.state_of(table)
    return table.closed(Ending.TIME_UP) if spot.deal < spot.deals else table


def come_back(table: Table, user_id: int) -> Table:
    """To a deal, or to its result."""
    if table.phase is Phase.RESULT and (seat := table.seat_of(user_id)) is not None:
        return table.with_seat(seat, replace(table.seats[seat], presence=Presence.HERE, timeouts=0))
    return presence.come_back(table, user_id)


def _require_free(current: Table | None) -> Spot | None:
    """Returns the spot of the deal that was last played there, if its result is still open."""
    last = spot_of(current) if current and current.phase is Phase.RESULT else None
    if current and not last:
        raise TableRefusal(TableReason.ALREADY_OPEN)
    return last


def _opener(finished: Table, seats: Sequence[Seat]) -> int | None:
    assert finished.deal
    winner = next(seat for seat, result in enumerate(finished.deal.results) if result.won)
    stays = seats[winner].user_id == finished.seats[winner].user_id
    return winner if stays and BIG_TWO.winner_opens(finished.rules) else None


def _calling(table: Table, user_ids: Sequence[int | None], now: float) -> Table:
    if not table.attending:
        raise TableRefusal(TableReason.NOT_SEATED)
    spot = replace(
        TOURNAMENT.state_of(table),
        arriving=tuple(table.require_seat(user_id) for user_id in user_ids if user_id),
        called_at=now,
        called_at_move=len(table.deal.moves) if table.deal else 0,
    )
    return replace(table, mode_state=TOURNAMENT.state_text(spot))
