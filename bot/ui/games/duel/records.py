"""Duel's finished deals."""

from functools import partial

from bot.locales import _
from bot.render.duel.past_pictures import replay_picture
from bot.render.duel.words import record_text
from bot.render.names import SEAT_MARKS
from bot.render.plain import plain_text
from bot.render.words import card_text, cards_text
from bot.storage.archive import FinishedDeal
from bot.storage.records import DealRecord
from bot.tables.games.duel import DUEL, DuelPosition
from bot.ui.games.contract import GameRecords
from bot.ui.screens.illustrated import Scene, sitters_of
from bot.ui.screens.names import seat_names


class DuelRecords(GameRecords):
    def replay_steps(self, deal: DealRecord) -> int:
        return len(deal.moves) // 2  # A step is a round.

    def replay_scene(self, finished: FinishedDeal, step: int) -> Scene:
        position = DUEL.replay(finished.deal.until(2 * step))
        hands = [position.hand(0), position.hand(1)]
        draw = partial(replay_picture, position.view(), hands, sitters_of(finished))
        return Scene(
            _text(finished, position, with_hands=True), _text(finished, position, with_hands=False), draw
        )

    def files(self, finished: FinishedDeal) -> dict[str, bytes]:
        duel = DUEL.replay(finished.deal).laid_open
        assert duel  # It has finished.
        record = plain_text(record_text(duel, seat_names(finished)))
        # With a byte order mark, or Notepad and phones may guess another encoding.
        return {f"duel-{finished.number}.txt": record.encode("utf-8-sig")}

    def scores(self, deal: DealRecord) -> tuple[int, ...]:
        return DUEL.replay(deal).view().scores

    def no_standings_text(self) -> str:
        return _("No duel has been finished here yet. `/bigtwo duel` starts one.")


def _text(finished: FinishedDeal, position: DuelPosition, *, with_hands: bool) -> str:
    """What changes is in small lines of its own, which are too short to wrap."""
    view, names = position.view(), seat_names(finished)
    if position.outcome:
        winner = next((name for name, end in zip(names, position.outcome, strict=True) if end.won), None)
        status = "🏆 **" + (_("{name} wins").format(name=winner) if winner else _("A draw")) + "**"
    elif not view.shown:
        status = _("No cards shown yet")
    else:
        status = _("Each took their own") if view.taker is None else _("The higher rank takes both")
    lines = [f"-# {status}"]
    for seat, name in enumerate(names):
        notes = [_("score **{points}**").format(points=view.scores[seat])]
        if view.shown:
            played = _("won with {card}") if view.taker == seat else _("played {card}")
            notes.append(played.format(card=card_text(view.shown[-1][seat])))
        lines += [f"{SEAT_MARKS[seat]} **{name}**", f"-# {' · '.join(notes)}"]
        if with_hands:
            lines.append(f"-# {cards_text(position.hand(seat)) or '–'}")
    return "\n".join(lines)
