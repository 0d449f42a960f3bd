"""One person's statistics."""

from bot.locales import _, ngettext
from bot.render.leaderboard import Figures, deal_count, net_text, wins_record
from bot.render.names import distinct_names
from bot.render.pictures.chart import DEALS_AVERAGED, running_average
from bot.storage.careers import Career, Feats, Rivalry, Tally
from bot.ui.controls import Action, Control
from bot.ui.games import SCREENS
from bot.ui.screens.parts import Part, Screen, button, picture, row, screen

CHART_FILE = "form.png"
CAREER_OF = "stats."  # Before a person's id, in the id of a button that turns their pages.


def career_screen(user_id: int, career: Career, *, charted: bool = False, waiting: bool = False) -> Screen:
    """While it is `waiting` for its chart, the page can't be turned: the chart would turn it back."""
    lines = [f"### {_names(career)[0]}"]
    if career.all_time and career.feats:
        lines += [*_tally_lines(career.all_time), *_feat_lines(career.feats)]
    else:
        lines.append(_("No deal of Big Two finished here yet."))
    for game, tally in career.other_games.items():
        record = wins_record(tally.wins, tally.draws, tally.deals - tally.wins - tally.draws)
        lines.append(" · ".join([f"**{SCREENS[game].title()}**", *record]))
    parts = ["\n".join(lines), *_form_parts(career.form, charted=charted)]
    if career.season or career.rivals:
        parts.append(row(button(_("More"), _page(user_id, 1), disabled=waiting)))
    return screen(*parts)


def more_career_screen(user_id: int, career: Career) -> Screen:
    name, *rival_names = _names(career)
    lines = [f"### {name}"]
    if career.season:
        lines += ["### " + _("This season"), *_tally_lines(career.season)]
    if career.rivals:
        lines += ["### " + _("Frequent opponents"), *map(_rival_text, career.rivals, rival_names)]
    return screen("\n".join(lines), row(button(_("Back"), _page(user_id, 0))))


def _page(user_id: int, number: int) -> Control:
    return Control(Action.PAGE, page=number, text=f"{CAREER_OF}{user_id}")


def _names(career: Career) -> list[str]:
    return distinct_names([career.name, *(rival.name for rival in career.rivals)])


def _tally_lines(tally: Tally) -> list[str]:
    figures = Figures.of(tally.penalty, tally.deals, tally.wins, None, tally.net)
    return [
        f"**{figures.deals}** · {figures.wins} ({tally.wins / tally.deals:.0%})",
        _("Penalty: **{average}** · {total}").format(average=figures.average, total=figures.total),
        net_text([tally.net]),
    ]


def _feat_lines(feats: Feats) -> list[str]:
    streak = _("Streak: won the last {deals}") if feats.winning else _("Streak: lost the last {deals}")
    return [
        _("Rating: **{points}**").format(points=feats.rating)
        if feats.rating is not None
        else _("Unrated until a deal with other people"),
        streak.format(deals=feats.winning or feats.losing),
        "-# " + _("Longest: won {won}, lost {lost}").format(won=feats.most_won, lost=feats.most_lost),
        ngettext(
            "Caught with a full hand {count} time", "Caught with a full hand {count} times", feats.caught
        ),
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
    return (
        [text, picture(summary, CHART_FILE), "-# " + key.format(deals=DEALS_AVERAGED)] if charted else [text]
    )
