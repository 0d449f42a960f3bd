"""The organiser's buttons: starting, the options, pausing, removing someone and calling it off."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from bot.features.tournament import entries, rounds, starting
from bot.features.tournament.buttons import TournamentButton, require_organiser
from bot.features.tournament.director import Director
from bot.features.tournament.standings import names_of
from bot.features.tournament.start_time import StartTime
from bot.features.tournament.store import Scoreboard
from bot.features.tournament.tournament import SERVERS_RULES, Ranked, Status, Tournament, TournamentStage, Why
from bot.features.tournament.words import round_count, tournament_name
from bot.locales import _, ngettext, speaking
from bot.render.names import safe_name
from bot.render.plain import plain_text
from bot.render.words import countdown, duration
from bot.storage.records import Phase
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.refusal import TableRefusal
from bot.tables.settings import TURN_CAP
from bot.tables.steps import presence
from bot.tables.table import Table
from bot.ui.access import thread_trouble
from bot.ui.context import Context
from bot.ui.games.registry import SCREENS
from bot.ui.handlers import ButtonMenu
from bot.ui.pages.confirming import confirmation
from bot.ui.screens.parts import Component, Part, Screen, button, menu, row, screen, small
from bot.ui.transport.calls import Content
from bot.ui.transport.faults import CallFailed

_A_MENU = 25


class StartTournament(TournamentButton):
    sure: bool = False

    async def tapped(self, context: Context) -> None:
        require_organiser(context)
        tournament, start = (await self.read(context)).tournament, partial(starting.start, now=context.now())
        start(tournament)  # So that a refusal comes before any question.
        answer = context.reply.update if self.sure else context.reply.private
        if context.channel_id == tournament.channel_id and (trouble := thread_trouble(context.interaction)):
            await context.refuse(trouble)
        elif tournament.stage is TournamentStage.SIGN_UP and tournament.starts_at and not self.sure:
            question = _("### Start now?\nIt is planned to start {when}.")
            question = question.format(when=countdown(tournament.starts_at))
            await answer(confirmation(question, _("Start now"), StartTournament(tournament.id, sure=True)))
        else:
            await answer(screen(_started_text(await self.change(context, start))))


class TournamentOptions(TournamentButton):
    in_place: bool = False  # Of the private page that was tapped.

    async def tapped(self, context: Context) -> None:
        require_organiser(context)
        entries.require_open(tournament := (await self.read(context)).tournament)
        answer = context.reply.update if self.in_place else context.reply.private
        await answer(_options(context, tournament))


class ChoosePlan(TournamentButton):
    name: str

    async def tapped(self, context: Context) -> None:
        require_organiser(context)
        step = partial(
            starting.choose, name=self.name, code=context.choice, longest_turn=_longest_turn(context)
        )
        await context.reply.update(_options(context, await self.change(context, step)))


class PauseTournament(TournamentButton):
    paused: bool

    async def tapped(self, context: Context) -> None:
        require_organiser(context)
        step = partial(rounds.set_paused, now=context.now(), paused=self.paused)
        await context.reply.update(_options(context, await self.change(context, step)))


class RemoveEntrant(TournamentButton):
    user_id: int = 0  # With none, it offers the list.
    sure: bool = False

    async def tapped(self, context: Context) -> None:
        require_organiser(context)
        board = await self.read(context)
        entries.require_open(board.tournament)
        name = names_of(board).get(self.user_id)
        if name is None or board.tournament.status_of(self.user_id) is Status.REMOVED:
            await context.reply.update(removal_screen(board))
        elif not self.sure:
            question = _(
                "### Remove {name}?\nThey can't come back to this tournament, and leave its standings. "
                "A computer finishes any deal that they are in."
            )
            remove = RemoveEntrant(self.tournament_id, self.user_id, sure=True)
            await context.reply.update(confirmation(question.format(name=name), _("Remove"), remove))
        else:
            tournament = await self.change(context, partial(entries.remove, user_id=self.user_id))
            await context.reply.update(_options(context, tournament))
            with speaking(context.server_language):
                news = "🛑 " + _("{by} removed {name} from the tournament.")
            said = Content(screen(news.format(by=safe_name(context.person.name), name=name)))
            channel = context.messages.channel(tournament.channel_id)  # They may be tapping in another.
            with suppress(CallFailed):  # It is done, even if it can't be said.
                await channel.send(said, str(context.interaction.id))


class CallOff(TournamentButton):
    sure: bool = False

    async def tapped(self, context: Context) -> None:
        require_organiser(context)
        entries.require_open(tournament := (await self.read(context)).tournament)
        if not self.sure:
            call_off = CallOff(self.tournament_id, sure=True)
            await context.reply.update(
                confirmation(_call_off_question(tournament), _("Call it off"), call_off)
            )
            return
        await self.change(context, lambda latest: latest.called_off(Why.ORGANISER))

        def end(table: Table) -> Table:
            return (
                presence.end(table, context.person, moderator=True) if table.phase is Phase.PLAYING else table
            )

        for table in context.service(Director).proceedings(self.tournament_id).tables():
            with suppress(TableRefusal):  # It is ending already.
                await context.tables.change(table, end)
        await context.reply.update(screen(_("The tournament is called off.")))


def options_button(tournament_id: int) -> Component:
    return button(_("Options"), TournamentOptions(tournament_id))


def _options(context: Context, tournament: Tournament) -> Screen:
    server_rules = context.settings.server_rules(context.guild_id, BIG_TWO)
    return options_screen(tournament, server_rules, _longest_turn(context))


def options_screen(tournament: Tournament, server_rules: str, longest_turn: int) -> Screen:
    parts: list[Part] = [f"### {tournament_name(tournament.number)}"]
    if not tournament.has_begun:
        for name, label in _labels(server_rules).items():
            choices = [each for each in starting.CHOICES[name] if name != "turn" or each <= longest_turn]
            chosen = str(getattr(tournament.plan, name))
            parts.append(
                menu(ChoosePlan(tournament.id, name), {str(each): label(each) for each in choices}, chosen)
            )
        parts.append(row(button(_("Start at a set time"), StartTime(tournament.id))))
    elif rounds.may_pause(tournament):
        parts += _pause_parts(tournament)
    remove = button(_("Remove someone"), RemoveEntrant(tournament.id))
    return screen(*parts, row(remove, button(_("Call it off"), CallOff(tournament.id), "red")))


def removal_screen(board: Scoreboard) -> Screen:
    tournament, names = board.tournament, names_of(board)
    people = sorted(entries.signed_up(tournament), key=lambda user_id: names[user_id].casefold())
    parts: list[Part] = ["### " + (_("Remove someone") if people else _("Nobody has joined yet"))]
    for start in range(0, len(people), _A_MENU):
        some = people[start : start + _A_MENU]
        choices = {RemoveEntrant(tournament.id, each).custom_id: plain_text(names[each]) for each in some}
        span = " – ".join(dict.fromkeys(plain_text(names[each]) for each in (some[0], some[-1])))
        parts.append(menu(ButtonMenu(f"entrants{start}"), choices, placeholder=span))
    return screen(*parts, row(button(_("Back"), TournamentOptions(tournament.id, in_place=True))))


def _labels(server_rules: str) -> Mapping[str, Callable[[Any], str]]:
    rules_name = SCREENS[BIG_TWO.name].rules_name

    def rules(code: str) -> str:
        if code == SERVERS_RULES:
            return _("Rules: this server's ({preset})").format(preset=rules_name(server_rules))
        return _("Rules: {preset}").format(preset=rules_name(BIG_TWO.presets[code]))

    ranked = {
        Ranked.BY_SCORE: _("Ranked by score, allowing for luck"),
        Ranked.BY_NET: _("Ranked by net points"),
    }
    return {
        "rounds": round_count,
        "deals": lambda deals: ngettext("{count} deal a round", "{count} deals a round", deals),
        "rules": rules,
        "turn": lambda seconds: _("Turn clock: {time}").format(time=duration(seconds)),
        "ranked": ranked.__getitem__,
    }


def _pause_parts(tournament: Tournament) -> list[Part]:
    limit = small(
        _("A pause comes between rounds, and lasts {time} at most.").format(time=duration(rounds.PAUSE))
    )
    label = _("Pause before the next round")
    if tournament.paused:
        label = _("Go on") if tournament.stage is TournamentStage.BREAK else _("Don't pause")
    pause = PauseTournament(tournament.id, paused=not tournament.paused)
    return [limit, row(button(label, pause, "green" if tournament.paused else "grey"))]


def _started_text(tournament: Tournament) -> str:
    if not (doubtful := len(tournament.who(Status.UNCONFIRMED))):
        return _("It is starting. Everyone gets a ping at their table.")
    asked = ngettext(
        "{count} person signed up a while ago, and is asked to confirm.",
        "{count} people signed up a while ago, and are asked to confirm.",
        doubtful,
    )
    return asked + " " + _("It starts once they have, or else {when}.").format(when=countdown(tournament.due))


def _call_off_question(tournament: Tournament) -> str:
    lines = ["### " + _("Call the tournament off?")]
    if tournament.has_begun:
        lines.append(_("Nobody wins it. Finished deals stay on the leaderboard, and those under way end."))
    if tournament.weekly:
        lines.append(_("It will no longer repeat every week."))
    return "\n".join(lines)


def _longest_turn(context: Context) -> int:
    return int(context.settings.get(context.guild_id, TURN_CAP))
