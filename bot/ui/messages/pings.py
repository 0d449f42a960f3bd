"""Whom a table should ping, about what, and when."""

from collections.abc import Collection, Iterable
from math import inf

from bot.runtime.clock import MINUTE
from bot.storage.records import Cause, Ending, Phase, Presence
from bot.tables.core import Core
from bot.tables.settings import PINGS
from bot.tables.steps import groups, matches, removing, timing
from bot.tables.steps.awaiting import Need, Wait, wait_at
from bot.tables.table import Table
from bot.ui.messages.live import NOW
from bot.ui.messages.panels import Panels
from bot.ui.screens.ping import About, Ping

# With shorter turns than this, someone who ignored one ping a moment ago doesn't need a second.
_LONG_TURN_SECONDS = 15 * MINUTE


class Pings:
    def __init__(self, core: Core, panels: Panels) -> None:
        self._core = core
        self._panels = panels

    def at(self, table: Table, sent: Collection[str]) -> dict[str, Ping]:
        """All that are true now, each by a key that stays the same."""
        pings = self._of_seats(table)
        for seat in table.people_to_act:
            pings |= self._of_turn(table, seat, sent)
        if table.is_slow:
            wanted = (
                (key, ping._replace(user_ids=self._willing(ping.user_ids)))
                for key, ping in (_of_news(table) | self._between_deals(table, sent)).items()
            )
            pings |= {key: ping for key, ping in wanted if ping.user_ids}
        return pings

    def _of_seats(self, table: Table) -> dict[str, Ping]:
        pings = {}
        for user_id in self._to_tell_of_a_seat(table):
            key = ("o" if user_id in table.left_out else "s") + groups.pseudonym(table, user_id)
            pings[key] = Ping(About.SEAT_CHANGE, (user_id,), NOW)
        return pings

    def _to_tell_of_a_seat(self, table: Table) -> list[int]:
        """Whoever must tap to take one; and, if they have no panel, whoever has gained or lost one."""
        if table.ending or table.phase not in (Phase.LOBBY, Phase.PLAYING):
            return [] if table.ending else matches.asked_in(table)
        newcomers, left_out = table.arrangements.newcomers, table.left_out
        if not (newcomers or left_out):
            return []
        # A first turn has a ping of its own.
        changed = [*(each for each in newcomers if _has_yet_to_start(table, each)), *left_out]
        return [
            user_id
            for user_id in changed
            if table.presence_of(user_id) is Presence.RESERVED or not self._panels.is_live(table.id, user_id)
        ]

    def _of_turn(self, table: Table, seat: int, sent: Collection[str]) -> dict[str, Ping]:
        user_id, key = table.seats[seat].user_id, f"p{table.turn_token}.{seat}"
        assert user_id
        ping = Ping(About.MOVE, (user_id,), inf, table.deadline)
        if not self._willing([user_id]) or self._core.auto_moves.move_for(table, seat):
            return {key: ping}
        ignored_the_last = table.seats[seat].timeouts and table.turn_seconds < _LONG_TURN_SECONDS
        if self._is_due_at_once(table, ping):
            ping = ping._replace(due=max(NOW, table.mode.clock_starts(table, seat)))
        elif table.timed and not ignored_the_last:
            ping = ping._replace(due=timing.ping_time(table, table.deadline))
        return self._with_reminder(table, key, ping, sent) if table.is_slow else {key: ping}

    def _between_deals(self, table: Table, sent: Collection[str]) -> dict[str, Ping]:
        wait = wait_at(table) if timing.waits_a_turn(table) else None
        if wait is None or wait.need is Need.MOVE:
            return {}
        if wait.need is Need.NEXT_DEAL:
            # Once anyone is ready the deal is sure to come, and only a newcomer has something to lose.
            at_risk = tuple(matches.asked_in(table)) if table.anyone_ready else wait.user_ids
            ping = Ping(About.NEXT_DEAL, at_risk, inf, wait.until)
            return self._with_reminder(table, "next", ping, sent)
        if wait.need is Need.SEAT:
            return self._of_reserved_seats(table, wait, sent)
        ping = Ping(About.DEALING, wait.user_ids, inf, wait.until)
        if table.attending == table.size or table.arrangements.idle_host:  # Or else more may yet come.
            ping = self._timed(table, ping, wait)
        return self._with_reminder(table, f"h{groups.pseudonym(table, table.host_id)}", ping, sent)

    def _of_reserved_seats(self, table: Table, wait: Wait, sent: Collection[str]) -> dict[str, Ping]:
        ping = Ping(About.RESERVED_SEAT, wait.user_ids, inf, wait.until)
        pings = self._with_reminder(table, "again", ping, sent)
        # A challenge has a first ping of its own, and so has a newcomer.
        if "again" in pings and not table.game.by_invitation:
            players = tuple(each for each in wait.user_ids if each not in table.arrangements.newcomers)
            pings["again"] = self._timed(table, ping._replace(user_ids=players), wait)
        return pings

    def _with_reminder(self, table: Table, key: str, ping: Ping, sent: Collection[str]) -> dict[str, Ping]:
        """It takes the place of the ping."""
        assert ping.until
        due = ping.until - timing.reminder_seconds(table)
        reminder = {f"r{key}": ping._replace(due=due, is_reminder=True)}
        return reminder if f"r{key}" in sent or due <= self._core.clock.now() else {key: ping, **reminder}

    def _timed(self, table: Table, ping: Ping, wait: Wait) -> Ping:
        at_once = self._is_due_at_once(table, ping)
        return ping._replace(due=NOW if at_once else timing.ping_time(table, wait.until))

    def _is_due_at_once(self, table: Table, ping: Ping) -> bool:
        return any(
            self._core.settings.get(user_id, PINGS) == "at_once"
            or not self._panels.is_live(table.id, user_id)
            for user_id in ping.user_ids
        )

    def _willing(self, user_ids: Iterable[int]) -> tuple[int, ...]:
        return tuple(each for each in user_ids if self._core.settings.get(each, PINGS) != "never")


def _of_news(table: Table) -> dict[str, Ping]:
    """What people would see happen at a quick table."""
    players = [seat.person.id for seat in table.seats if seat.person and seat.may_play_again]
    if table.phase is Phase.CLOSED and table.ended_by and table.ending in (Ending.VOIDED, Ending.ENDED):
        return {
            "shut": Ping(About.CLOSING, tuple(each for each in players if each != table.ended_by.id), NOW)
        }
    if table.phase is Phase.RESULT:
        pings = {"over": Ping(About.RESULT, tuple(each for each in players if _missed_end(table, each)), NOW)}
        if vote := table.arrangements.vote:
            voters = tuple(removing.yet_to_vote(table))
            pings[f"a{groups.pseudonym(table, vote.about.id)}"] = Ping(About.VOTE, voters, NOW)
        return pings
    if table.arrangements.moved_here and not table.ending:
        unstarted = (each for each in players if _has_yet_to_start(table, each))
        return {"moved": Ping(About.THREAD, (*unstarted, *(each.id for each in table.group.waiting)), NOW)}
    return {}


def _missed_end(table: Table, user_id: int) -> bool:
    assert table.deal
    seat, last = table.require_seat(user_id), table.deal.moves[-1]
    ended_it = (last.seat, last.cause) == (seat, Cause.PLAYER)
    # A vote takes its voters' readiness away, and has its own ping.
    return not (ended_it or table.seats[seat].ready or user_id in removing.yet_to_vote(table))


def _has_yet_to_start(table: Table, user_id: int) -> bool:
    started = {*table.seats_to_act, *(move.seat for move in table.deal.moves)} if table.deal else set()
    return table.seat_of(user_id) not in (None, *started)
