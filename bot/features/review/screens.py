"""What the expert makes of one person's deal, a mistake a page."""

from collections.abc import Sequence
from functools import partial

from bot.features.review.mistakes import Mistake
from bot.locales import _, ngettext
from bot.render.bigtwo import past_words as words
from bot.render.bigtwo.past_pictures import review_picture
from bot.render.bigtwo.past_words import seat_note
from bot.render.names import SEAT_MARKS
from bot.render.words import cards_text, hand_text
from bot.storage.archive import FinishedDeal
from bot.tables.games.bigtwo import BIG_TWO, decode_move
from bot.ui.actions.playing import ShowHand
from bot.ui.screens.illustrated import Illustrated, Scene, sitters_of
from bot.ui.screens.names import seat_names
from bot.ui.screens.parts import Component, button, row
from engine import Play, View


def review_screen(
    finished: FinishedDeal, mistakes: Sequence[Mistake], page: int, turns: list[Component], seated_at: int
) -> Illustrated:
    """`turns` are the page's own buttons, and `seated_at` is the id of the table to go back to."""
    heading = "### " + _("Your review")
    method = "-# " + _("Judged only on what you could know then.")
    buttons = [button(_("Back to the table"), ShowHand(seated_at), "green")] if seated_at else []
    if not mistakes:
        none = _("**No clear mistake.** Any difference from the expert's moves was within the noise.")
        return Illustrated([heading], Scene(f"{none}\n{method}"), [row(*buttons)] if buttons else [])

    number, preferred, points = mistakes[page]
    seat, played, _cause = finished.deal.moves[number]
    view = BIG_TWO.replay(finished.deal.until(number)).view(seat)
    opponents = "\n".join(opponent_lines(view, seat_names(finished)))
    hand = "\n".join([hand_text(()).rstrip(), *words.hand_lines(view.hand, len(view.hand))])
    draw = partial(review_picture, view, sitters_of(finished))
    scene = Scene(f"{opponents}\n{words.to_beat_line(view)}\n{hand}", opponents, draw)
    verdict = verdict_lines(decode_move(played, view.rules), decode_move(preferred, view.rules))
    method += " " + _("Points are penalty saved, plus the others' penalties if you win.")
    if len(mistakes) > 1:
        heading += f" · {page + 1}/{len(mistakes)}"
    rows = [row(*each) for each in (turns, buttons) if each]
    return Illustrated(
        [f"{heading}\n{cost_line(view, points)}"], scene, ["\n".join([*verdict, method]), *rows]
    )


def opponent_lines(view: View, names: Sequence[str]) -> list[str]:
    others = (seat for seat in range(len(names)) if seat != view.turn)
    return [f"-# {SEAT_MARKS[seat]} {names[seat]} · {seat_note(view, seat)}" for seat in others]


def cost_line(view: View, points: float) -> str:
    cost = ngettext("about {count} point", "about {count} points", round(points))
    return _("Move {number}").format(number=len(view.history) + 1) + f" · {cost}"


def verdict_lines(played: Play | None, preferred: Play | None) -> list[str]:
    yours, better = _("You **passed**"), _("The expert would **pass**")
    if played:
        yours = _("You played **{cards}**").format(cards=cards_text(played.cards))
    if preferred:
        better = _("The expert would play **{cards}**").format(cards=cards_text(preferred.cards))
    return [yours, f"💡 {better}"]
