"""A review's pages: the deal summed up, and then a mistake a page."""

from collections.abc import Sequence
from functools import partial

from bot.features.review.findings import Findings
from bot.locales import _, ngettext
from bot.render.bigtwo import past_words as words
from bot.render.bigtwo.past_pictures import review_picture
from bot.render.bigtwo.past_words import seat_note
from bot.render.bigtwo.reasons import fault_text, reason_text
from bot.render.figures import signed, signed_tenths
from bot.render.names import SEAT_MARKS
from bot.render.words import cards_text, hand_text
from bot.storage.archive import FinishedDeal
from bot.storage.records import DealRecord, net_points
from bot.tables.games.bigtwo import BIG_TWO, decode_move, decode_rules
from bot.ui.screens.illustrated import Illustrated, Scene, sitters_of
from bot.ui.screens.names import seat_names
from bot.ui.screens.parts import Part, Screen, screen, small
from engine import Play, View, par
from engine.cards import parse_cards
from engine.computers.reasons import Merit, reason_against, reason_for

_HIGHEST_SHOWN = 4


def first_screen(deal: DealRecord, seat: int) -> Screen:
    """What needs no analysis."""
    return screen(_result_text(deal, seat))


def summary_page(deal: DealRecord, seat: int, found: Findings, rows: Sequence[Part]) -> Illustrated:
    sound = _("**{sound} of {choices}** choices were sound").format(sound=found.sound, choices=found.choices)
    lines = [sound if found.choices else _("You never had a choice to make")]
    if found.choices and not found.mistakes:
        lines.append(_("**No clear mistake.**"))
    lines.append(small(_("Judged only on what you could know then.")))
    if found.best is not None:
        view, played = _choice(deal, found.best)
        because = reason_for(view, played)
        heading = "### ⭐ " + _("Your best: move {number}").format(number=found.best + 1)
        lines += [heading, words.to_beat_line(view), _hand_text(view), _own_move_text(played)]
        lines += [small(reason_text(because))] if because else []
    return Illustrated([_result_text(deal, seat)], Scene("\n".join(lines)), rows)


def mistake_page(finished: FinishedDeal, found: Findings, page: int, rows: Sequence[Part]) -> Illustrated:
    """`page` counts from 1."""
    number, move, points = found.mistakes[page - 1]
    view, played = _choice(finished.deal, number)
    preferred = decode_move(move, view.rules)
    opponents = "\n".join(_opponent_lines(view, seat_names(finished)))
    draw = partial(review_picture, view, sitters_of(finished))
    scene = Scene(f"{opponents}\n{words.to_beat_line(view)}\n{_hand_text(view)}", opponents, draw)
    heading = "### " + _("Mistake {number} of {mistakes}").format(number=page, mistakes=len(found.mistakes))
    cost = ngettext("cost about {count} point", "cost about {count} points", round(points))
    where = _("Move {number}").format(number=number + 1) + f" · {cost}"
    return Illustrated([f"{heading}\n{where}"], scene, ["\n".join(_verdict(view, played, preferred)), *rows])


def _result_text(deal: DealRecord, seat: int) -> str:
    net, worth = net_points([result.penalty for result in deal.results])[seat], deal.results[seat].par
    if worth is None:  # Only a deal on record has it stored.
        hands, opener = list(map(parse_cards, deal.hands)), deal.opener if deal.free_lead else None
        worth = par(decode_rules(deal.rules), hands, opener)[seat]
    gap = net - round(worth, 1)
    verdict = _("**{points} above par**") if gap > 0 else _("**{points} below par**")
    figures = _("You made **{net}**. Par was **{par}**")
    return "\n".join(
        [
            "### " + _("Your review"),
            verdict.format(points=f"{abs(gap):.1f}") if gap else _("**Level with par**"),
            figures.format(net=signed(net), par=signed_tenths(worth)),
            small(_("Net points: more is better. Par is what such cards make on average.")),
        ]
    )


def _choice(deal: DealRecord, number: int) -> tuple[View, Play | None]:
    seat, move, _cause = deal.moves[number]
    view = BIG_TWO.replay(deal.until(number)).view(seat)
    return view, decode_move(move, view.rules)


def _hand_text(view: View) -> str:
    return "\n".join([hand_text(()).rstrip(), *words.hand_lines(view.hand, len(view.hand))])


def _opponent_lines(view: View, names: Sequence[str]) -> list[str]:
    others = (seat for seat in range(len(names)) if seat != view.turn)
    return [f"-# {SEAT_MARKS[seat]} {names[seat]} · {seat_note(view, seat)}" for seat in others]


def _own_move_text(played: Play | None) -> str:
    return (
        _("You played **{cards}**").format(cards=cards_text(played.cards)) if played else _("You **passed**")
    )


def _verdict(view: View, played: Play | None, preferred: Play | None) -> list[str]:
    better = _("The expert would **pass**")
    if preferred:
        better = _("The expert would play **{cards}**").format(cards=cards_text(preferred.cards))
        if len(preferred) > 3:  # A phone would break the line anyway, and even within a card.
            better = "\n**".join(part.strip() for part in better.split("**", 1))
    because = reason_against(view, preferred, played)
    fault = [small(fault_text(because, passed=played is None))] if because else []
    if because and because.merit is Merit.KEEPS_A_SET and because.kept and len(because.kept) > 3:
        fault.append(small(cards_text(because.kept.cards)))  # It is hard to spot in a hand that is by rank.
    if because and because.merit is Merit.SURE_WIN:  # Nothing else on the page shows why it was sure.
        highest = view.unseen_highest_first[:_HIGHEST_SHOWN]
        fault.append(small(_("Highest unseen: {cards}").format(cards=cards_text(highest))))
    return [_own_move_text(played), *fault, f"💡 {better}"]
