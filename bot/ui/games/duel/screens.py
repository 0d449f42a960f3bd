"""What Duel shows."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from bot.locales import _
from bot.render.duel import pictures, words
from bot.render.names import SEAT_MARKS
from bot.render.pictures.tokens import Sitter
from bot.render.plain import plain_text
from bot.render.typed import read_card
from bot.render.words import card_lines, card_text, cards_text
from bot.storage.archive import FinishedDeal
from bot.storage.records import Phase
from bot.tables.games.duel import DUEL, DuelPosition
from bot.tables.table import Table
from bot.ui.actions.playing import PlayMove
from bot.ui.games.contract import GameGuide, GameScreens, PictureJob
from bot.ui.games.duel.records import DuelRecords
from bot.ui.screens import panel_parts
from bot.ui.screens.names import seat_names
from bot.ui.screens.panel_parts import card_button, more_button, spare_button
from bot.ui.screens.panel_state import PanelPage, PanelState
from bot.ui.screens.parts import Notice, Part, row, small
from engine.cards import ALL_CARDS
from engine.duel import Duel, DuelView


class DuelGuide(GameGuide):
    def rules_pages(self, rules: str, seats: int) -> list[str]:
        page = _(
            "## The aim\n"
            "**Score more than the other player in 26 rounds.**\n"
            "1. You each hold three cards, and choose one in secret.\n"
            "2. The higher card takes both. Aces are high, 2s are low, and suits don't matter. "
            "On a tie, you each take your own.\n"
            "3. You both draw a new card.\n"
            "\n"
            "Each card that you take scores: 15 for an ace, 10 for a jack, queen or king, "
            "and its number for any other."
        )
        return [page]


class DuelScreens(GameScreens):
    guide = DuelGuide()
    records = DuelRecords()
    illustrated = True

    def title(self) -> str:
        return _("Duel")

    def declined_text(self, name: str) -> str:
        return _("{name} called the duel off.").format(name=name)

    def aim(self) -> str:
        return _("The higher card takes both")

    def table_text(self, table: Table) -> str:
        view, names = table.view(DuelView), seat_names(table)
        progress = words.progress_text(view) + (
            f" · {words.last_round_lines(view, names)[0]}" if view.shown else ""
        )
        lines = [*words.seat_lines(view, names, table.away), small(progress)]
        if duel := _laid_open(table):
            lines += [small(f"{SEAT_MARKS[seat]} {cards_text(hand)}") for seat, hand in enumerate(duel.hands)]
        taken = [] if duel else [small(words.last_round_lines(view, names)[1])]
        return "\n".join([*lines, *taken])

    def picture(self, table: Table, sitters: Sequence[Sitter]) -> PictureJob:
        return partial(pictures.duel_picture, table.view(DuelView), sitters)

    def picture_preparations(self) -> Iterable[Callable[[], object]]:
        return [pictures.card_halo]

    def files(self, table: Table) -> dict[str, bytes]:
        if not (table.scored and (duel := _laid_open(table))):
            return {}
        # With a byte order mark, or Notepad and phones may guess another encoding.
        return {"duel.txt": plain_text(words.record_text(duel, seat_names(table))).encode("utf-8-sig")}

    def announcements(self, table: Table) -> dict[str, Notice]:
        if table.phase is not Phase.LOBBY:
            return {}
        [challenged] = [seat.person.id for seat in table.seats if seat.person and not seat.attended]
        text = _("{mention}, you are challenged to a duel.").format(mention=f"<@{challenged}>")
        return {"duel": Notice(text, [challenged])}

    def figure(self, table: Table, seat: int) -> int:
        return table.view(DuelView).scores[seat]

    def score_note(self) -> str:
        return _("Points taken: more is better")

    def details_text(self, played: Table | FinishedDeal) -> str:
        names = seat_names(played)
        if played.deal and played.deal.results:
            view = DUEL.replay(played.deal).view()
            return "\n".join([words.verdict_text(view, names), *words.seat_lines(view, names)])
        if not (isinstance(played, Table) and (duel := _laid_open(played))):
            return super().details_text(played)
        shuffled = [_("After the shuffle: {cards}").format(cards=""), *card_lines(duel.deck)]
        latest = [_("Before the shuffle: {cards}").format(cards=""), *card_lines(ALL_CARDS)]
        if duel.tricks:
            latest = words.trick_lines(duel, len(duel.tricks), SEAT_MARKS[:2])
        return "\n".join(["### " + _("Open duel, unranked"), *map(small, [*latest, *shuffled])])

    def hand(self, state: PanelState, table: Table, seat: int) -> list[Part]:
        view, names = table.view(DuelView, seat), seat_names(table)
        if view.choice:
            chosen = _("You chose {card}").format(card=card_text(view.choice))
            prompt = panel_parts.waiting_for(table, 1 - seat), chosen
        else:
            prompt = panel_parts.your_turn(state, table), _("Tap a card. Aces are high, 2s low")
        shown, taken = words.last_round_lines(view, names)
        above = [words.progress_text(view), *words.seat_lines(view, names, table.away), taken]
        summary = [*map(small, above), f"## {shown}"]
        status = panel_parts.status_text(
            state, summary, panel_parts.interruption(state, table, seat) or prompt
        )
        if state.page is PanelPage.MORE:
            return [status, *panel_parts.more_parts(state, table)]
        play = partial(PlayMove, table.id, len(view.shown))
        cards = (card_button(card, play(card.code), card == view.choice, state.emojis) for card in view.hand)
        return [status, row(*cards), row(more_button(table), *filter(None, [spare_button(state, table)]))]

    def typed_move(self, text: str, table: Table, seat: int) -> str:
        return read_card(text, table.view(DuelView, seat).hand).code

    def after_typed_move(self, before: Table, after: Table, seat: int) -> list[str]:
        hand = super().after_typed_move(before, after, seat)
        if after.turn_token == before.turn_token:
            return hand
        return [*words.last_round_lines(after.view(DuelView), seat_names(after)), *hand]

    def suggestions(self, text: str, table: Table, seat: int) -> dict[str, str]:
        hand = table.view(DuelView, seat).hand
        return {card.code: card_text(card) for card in hand if card.code.startswith(text.strip().lower())}


def _laid_open(table: Table) -> Duel | None:
    return table.position.laid_open if isinstance(table.position, DuelPosition) else None
