"""High Card, a game that the bot has never heard of: each of two seats shows a card, and the higher wins."""

from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from unittest.mock import patch

from bot.render.typed import read_card
from bot.render.words import cards_text
from bot.storage.records import DealRecord, Result
from bot.tables.games import GAMES
from bot.tables.games.contract import Game, Position
from bot.tables.options import SIZE, TURN, Option
from bot.ui.actions import opening
from bot.ui.actions.playing import PlayMove
from bot.ui.games.commands import GAME_COMMANDS
from bot.ui.games.contract import GameGuide, GameRecords, GameScreens
from bot.ui.games.registry import SCREENS
from bot.ui.handlers import command
from bot.ui.screens.illustrated import Scene
from bot.ui.screens.panel_parts import card_button, status_text, your_turn
from bot.ui.screens.parts import row
from engine import Card, Deck, Reason, Refusal
from engine.cards import card_codes, parse_cards

CARDS_EACH = Option("cards", (2, 3), 2)


@dataclass(frozen=True)
class Showing(Position):
    hands: tuple
    shown: tuple = ()

    @property
    def seats_to_act(self):
        return (len(self.shown),) if len(self.shown) < 2 else ()

    @property
    def turn_token(self):
        return len(self.shown)

    @property
    def outcome(self):
        return () if self.seats_to_act else tuple(Result(0, card == max(self.shown)) for card in self.shown)

    def hand(self, seat):
        return self.hands[seat]

    def view(self, seat=None):
        return self.shown

    def after(self, seat, move):
        if seat not in self.seats_to_act:
            raise Refusal(Reason.NOT_YOUR_TURN)
        if (card := Card.parse(move)) not in self.hands[seat]:
            raise Refusal(Reason.NOT_IN_HAND, [card])
        return replace(self, shown=(*self.shown, card))

    def move_on_timeout(self, seat):
        return min(self.hands[seat]).code

    def computer_move(self, seat, level):
        return max(self.hands[seat]).code


class HighCard(Game):
    name = "high-card"
    options = (TURN, CARDS_EACH)

    def __init__(self):
        self.fixed_options = {SIZE.name: 2}

    def deal(self, table, seats):
        deck = Deck()
        deck.shuffle(table.seed)
        hands = [sorted(deck.draw() for _ in range(CARDS_EACH.of(table))) for _ in range(seats)]
        return DealRecord(self.name, table.rules, table.seed, tuple(map(card_codes, hands)))

    def replay(self, deal):
        position = Showing(tuple(map(parse_cards, deal.hands)))
        for seat, move, _ in deal.moves:
            position = position.after(seat, move)
        return position


class HighCardGuide(GameGuide):
    def rules_pages(self, rules, seats):
        return ["The higher card wins."]


class HighCardRecords(GameRecords):
    def replay_scene(self, finished, step):
        return Scene(f"Shown: {cards_text(HighCard().replay(finished.deal.until(step)).view())}")

    def no_standings_text(self):
        return "Nobody has played High Card."


class HighCardScreens(GameScreens):
    guide = HighCardGuide()
    records = HighCardRecords()

    def title(self):
        return "High Card"

    def option_labels(self):
        return {CARDS_EACH: "{} cards each".format}

    def table_text(self, table):
        return f"Shown: {cards_text(table.position.view())}"

    def aim(self):
        return "Show the higher card"

    def hand(self, state, table, seat):
        prompt = your_turn(state, table) if seat in table.seats_to_act else "Waiting", "Show a card"
        play = partial(PlayMove, table.id, table.turn_token)
        cards = [card_button(c, play(c.code), False, state.emojis) for c in table.position.hand(seat)]
        return [status_text(state, [], prompt), row(*cards)]

    def typed_move(self, text, table, seat):
        return read_card(text, table.position.hand(seat)).code


@command("high-card", "Play High Card")
async def high_card(context):
    await opening.start(context, opening.new_lobby(context, GAMES[HighCard.name]))


@contextmanager
def registered():
    """A line in each of the three registries."""
    with (
        patch.dict(GAMES, {HighCard.name: HighCard()}),
        patch.dict(SCREENS, {HighCard.name: HighCardScreens()}),
    ):
        GAME_COMMANDS.append(high_card)
        try:
            yield
        finally:
            GAME_COMMANDS.pop()
