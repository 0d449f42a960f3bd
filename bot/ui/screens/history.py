"""A server's recent deals, and the replay of one."""

from collections.abc import Sequence

from bot.locales import _
from bot.render import duel as duel_words
from bot.render.bigtwo.switches import preset_name
from bot.render.bigtwo.table import SEAT_MARKS, move_text
from bot.render.plain import plain_text
from bot.render.words import cards_text, countdown
from bot.storage.archive import FinishedDeal
from bot.storage.records import GameName
from bot.tables.games.bigtwo import BigTwo, decode_rules
from bot.tables.games.duel import DuelGame
from bot.ui.controls import Action, Control
from bot.ui.screens.parts import (
    Component,
    Part,
    Screen,
    box,
    button,
    menu,
    review_button,
    row,
    screen,
    seat_names,
)

DEALS_A_PAGE = 8
MINE = "mine"


def history_screen(deals: Sequence[FinishedDeal], page: int, *, mine: bool) -> Screen:
    """`deals` has one more than a page, if there is another page."""
    shown, whose = deals[:DEALS_A_PAGE], MINE if mine else ""
    parts: list[Part] = ["## " + (_("Your recent deals") if mine else _("Recent deals"))]
    if shown:
        titles = {str(each.table_id): plain_text(_title(each)) for each in shown}
        parts += [
            "\n".join(map(_summary, shown)),
            menu(Control(Action.REPLAY), titles, placeholder=_("Pick a deal to replay")),
        ]
    elif mine:
        parts.append(_("You haven't finished a deal here yet."))
    else:
        parts.append(_("No deal has been finished here yet. `/bigtwo start` opens a table."))
    controls = row(
        button(_("Newer"), Control(Action.HISTORY, 0, page - 1, whose), disabled=page == 0),
        button(_("Older"), Control(Action.HISTORY, 0, page + 1, whose), disabled=len(deals) == len(shown)),
        button(_("All") if mine else _("Mine"), Control(Action.HISTORY, text="" if mine else MINE)),
    )
    return screen(box(*parts, controls))


def replay_screen(finished: FinishedDeal, step: int, reader_id: int) -> Screen:
    """A step is a move, or in a duel a trick."""
    is_duel = finished.deal.game is not GameName.BIG_TWO
    last = len(finished.deal.moves) // 2 if is_duel else len(finished.deal.moves)
    step = max(0, min(step, last))
    position = _duel_lines(finished, step) if is_duel else _big_two_lines(finished, step)
    progress = _("Step {step} of {steps}").format(step=step, steps=last)

    def go(label: str, to: int) -> Component:
        return button(label, Control(Action.REPLAY, finished.table_id, to, label), disabled=to == step)

    extras = [button(_("Download"), Control(Action.DOWNLOAD, finished.table_id))]
    if not is_duel and any(seat.user_id == reader_id for seat in finished.seats):
        extras.append(review_button(finished.table_id))
    # The buttons come first, so that they stay under the finger while the hands shrink.
    return screen(
        box(
            "### " + _deal_name(finished) + f"\n-# {_game_name(finished)} · {progress}",
            row(go("«", 0), go("‹", max(step - 1, 0)), go("›", min(step + 1, last)), go("»", last)),
            "\n".join(position),
            row(*extras, button(_("Back"), Control(Action.HISTORY))),
        )
    )


def _big_two_lines(finished: FinishedDeal, step: int) -> list[str]:
    game, names = BigTwo.replay(finished.deal.until(step)), seat_names(finished)
    view = game.view()
    lines = [move_text(view.history[-1], names) if step else _("New deal")]
    if game.outcome:
        lines.append("🏆 " + _("{name} wins").format(name=names[view.turn]))
    elif view.to_beat:
        lines.append(_("To beat: **{cards}**").format(cards=cards_text(view.to_beat.cards)))
    else:
        lines.append(_("Nothing to beat"))
    for seat, name in enumerate(names):
        note = " 👈" * (seat == view.turn)
        if game.outcome:
            note = " · " + _("penalty **{points}**").format(points=finished.deal.results[seat].penalty)
        lines += [f"{SEAT_MARKS[seat]} **{name}**{note}", cards_text(game.view(seat).hand) or "–"]
    return lines


def _duel_lines(finished: FinishedDeal, step: int) -> list[str]:
    game, names = DuelGame.replay(finished.deal.until(2 * step)), seat_names(finished)
    lines = duel_words.last_trick_lines(game.view(), names)
    for seat, name in enumerate(names):
        score = _("score **{points}**").format(points=game.view().scores[seat])
        lines += [f"{SEAT_MARKS[seat]} **{name}** · {score}", cards_text(game.view(seat).hand) or "–"]
    return lines


def _deal_name(finished: FinishedDeal) -> str:
    return _("Deal {number}").format(number=finished.number)


def _game_name(finished: FinishedDeal) -> str:
    deal = finished.deal
    return preset_name(decode_rules(deal.rules).name) if deal.game is GameName.BIG_TWO else _("Duel")


def _title(finished: FinishedDeal) -> str:
    seats = zip(seat_names(finished), finished.deal.results, strict=True)
    verdict = next((_("{name} wins").format(name=name) for name, result in seats if result.won), _("A draw"))
    return f"**{_deal_name(finished)}** · {verdict}"


def _summary(finished: FinishedDeal) -> str:
    people = [name for name, seat in zip(seat_names(finished), finished.seats, strict=True) if seat.person]
    details = [countdown(finished.finished_at), _game_name(finished), ", ".join(people)]
    return f"{_title(finished)}\n-# {' · '.join(details)}"
