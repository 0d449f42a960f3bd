"""`/bigtwo stats`."""

from functools import partial

import discord
from discord import app_commands

from bot.features.standings.alone import progress_of, progress_screen
from bot.features.standings.career_store import Career, Feats, Rivalry, Totals, read_career
from bot.features.standings.chart import DEALS_AVERAGED, form_chart, running_average
from bot.features.standings.words import average_text, total_text, wins_record
from bot.locales import _, ngettext
from bot.render.figures import deal_count, net_text, signed_tenths, win_count
from bot.render.names import distinct_names
from bot.tables.games import ranked_games
from bot.ui.actions.slow_answers import improve_later, may_send_pictures
from bot.ui.context import Context
from bot.ui.games.registry import SCREENS
from bot.ui.handlers import Button, command
from bot.ui.screens.parts import Part, Screen, button, picture, row, screen
from bot.ui.transport.calls import Content

CHART_FILE = "form.png"
_FAIR_PAR = 0.5


@command("stats", _("Show your statistics, or a member's"))
@app_commands.describe(member=_("Whose statistics. Leave it out for your own"))
async def show_stats(context: Context, member: discord.User | None = None) -> None:
    who = member or context.interaction.user
    career = (await _career(context, who.id))._replace(name=who.display_name)
    only_alone = who.id == context.person.id and not (career.all_time or career.other_games)
    sections = await progress_of(context) if only_alone else []
    if any(section.has_begun for section in sections):
        await context.show_page(progress_screen(sections, ShowStats(who.id)))
    else:
        await _show_career(context, who.id, career)


class ShowProgress(Button):
    """Always the reader's own."""

    async def tapped(self, context: Context) -> None:
        await context.show_page(progress_screen(await progress_of(context), ShowStats(context.person.id)))


class ShowStats(Button):
    user_id: int
    more: bool = False

    async def tapped(self, context: Context) -> None:
        career = await _career(context, self.user_id)
        if self.more:
            await context.show_page(more_career_screen(self.user_id, career))
        else:
            await _show_career(context, self.user_id, career)


async def _career(context: Context, user_id: int) -> Career:
    career = await read_career(context.database, context.guild_id, user_id, ranked_games())
    for each in context.drawing.additions:
        added = await each.stats_lines(context.core, context.guild_id, user_id)
        career = career._replace(added=[*career.added, *added])
    return career._replace(name=context.person.name) if user_id == context.person.id else career


async def _show_career(context: Context, user_id: int, career: Career) -> None:
    page = partial(career_screen, user_id, career, is_own=user_id == context.person.id)

    async def with_chart(chart: bytes) -> Content:
        return Content(page(charted=True), {CHART_FILE: chart})

    if career.all_time and may_send_pictures(context):
        improve_later(
            context,
            await context.show_page(page(waiting=True)),
            partial(form_chart, career.form, career.all_time.deals),
            with_chart,
            otherwise=page(),
        )
    else:
        await context.show_page(page())


def career_screen(
    user_id: int, career: Career, *, is_own: bool = False, charted: bool = False, waiting: bool = False
) -> Screen:
    """While it is `waiting` for its chart, the page can't be turned: the chart would turn it back."""
    lines = [f"### {_names(career)[0]}"]
    if career.all_time and career.feats:
        lines += [*_totals_lines(career.all_time), *_feat_lines(career.feats)]
    else:
        lines.append(_("No deal of Big Two finished at a table here yet."))
    if career.match_wins:
        lines.append(_("Match wins: **{count}**").format(count=career.match_wins))
    lines += career.added
    for game, totals in career.other_games.items():
        record = wins_record(totals.wins, totals.draws, totals.deals - totals.wins - totals.draws)
        lines.append(" · ".join([f"**{SCREENS[game].title()}**", *record]))
    parts = ["\n".join(lines), *_form_parts(career.form, charted=charted)]
    buttons = [button(_("More"), ShowStats(user_id, more=True), disabled=waiting)] if career.feats else []
    if is_own:
        buttons.append(button(_("Playing alone"), ShowProgress(), disabled=waiting))
    return screen(*parts, *([row(*buttons)] if buttons else []))


def more_career_screen(user_id: int, career: Career) -> Screen:
    name, *rival_names = _names(career)
    lines = [f"### {name}"]
    if career.feats:
        caught = career.feats.caught
        lines.append(
            ngettext("Caught with a full hand {count} time", "Caught with a full hand {count} times", caught)
        )
    if career.season:
        lines += ["### " + _("This season"), *_totals_lines(career.season)]
    if career.rivals:
        lines += ["### " + _("Frequent opponents"), *map(_rival_text, career.rivals, rival_names)]
    return screen("\n".join(lines), row(button(_("Back"), ShowStats(user_id))))


def _names(career: Career) -> list[str]:
    return distinct_names([career.name, *(rival.name for rival in career.rivals)])


def _totals_lines(totals: Totals) -> list[str]:
    average, total = average_text(totals.penalty / totals.deals), total_text(totals.penalty)
    return [
        f"**{deal_count(totals.deals)}** · {win_count(totals.wins)} ({totals.wins / totals.deals:.0%})",
        _("Penalty: **{average}** · {total}").format(average=average, total=total),
        net_text([totals.net]),
        _rating_text(totals),
    ]


def _rating_text(totals: Totals) -> str:
    if not totals.rated:
        return _("Unrated until a competitive deal")
    if totals.rating is None:
        return _("Ratings are being worked out")
    return _("Rating: **{points}**").format(points=totals.rating)


def _luck_text(feats: Feats) -> str:
    """Par is zero for average cards."""
    par = round(feats.par / feats.deals, 1)
    luck = (
        _("Lucky cards: par **{points}** a deal") if par > 0 else _("Unlucky cards: par **{points}** a deal")
    )
    if abs(par) < _FAIR_PAR:
        luck = _("Fair cards: par **{points}** a deal")
    return luck.format(points=signed_tenths(par))


def _feat_lines(feats: Feats) -> list[str]:
    streak = _("Streak: won the last {deals}") if feats.winning else _("Streak: lost the last {deals}")
    return [
        *([_luck_text(feats)] if feats.deals else []),
        streak.format(deals=feats.winning or feats.losing),
        "-# " + _("Longest: won {won}, lost {lost}").format(won=feats.most_won, lost=feats.most_lost),
    ]


def _rival_text(rival: Rivalry, name: str) -> str:
    record = _("ahead {ahead} · behind {behind} · level {level}").format(
        ahead=rival.ahead, behind=rival.behind, level=rival.deals - rival.ahead - rival.behind
    )
    return f"**{name}** · {deal_count(rival.deals)}\n-# {record}"


def _form_parts(form: list[int], *, charted: bool) -> list[Part]:
    if not form:
        return []
    summary = _("Latest {deals}: {points} a deal").format(
        deals=deal_count(min(len(form), DEALS_AVERAGED)), points=f"{running_average(form)[-1]:.1f}"
    )
    text = "**" + _("Form") + f"** · {summary}"
    key = _("Bars are penalties, green dots are wins, and the line is the average of {deals} deals.")
    chart: list[Part] = [picture(summary, CHART_FILE), "-# " + key.format(deals=DEALS_AVERAGED)]
    return [text, *chart] if charted else [text]
