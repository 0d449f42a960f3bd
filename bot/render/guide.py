"""The rules and the help page."""

from bot.locales import _
from bot.render.words import AS_TEXT, card_text, cards_text
from engine import Card, Kind, Play, Rank, Rules

_EXAMPLES = (
    "9s",
    "9d 9s",
    "qd qc qh",
    "5d 6c 7h 8s 9d",
    "3h 6h 9h jh kh",
    "4d 4s 8d 8c 8h",
    "3c 7d 7c 7h 7s",
)


def rules_text(rules: Rules) -> str:
    kinds = {
        Kind.SINGLE: _("**Single**: by rank, then suit"),
        Kind.PAIR: _("**Pair**: by rank, then its higher suit"),
        Kind.TRIPLE: _("**Triple**: by rank"),
        Kind.STRAIGHT: _("**Straight**: by its highest card"),
        Kind.FLUSH: _("**Flush**: by suit, then its highest card"),
        Kind.FULL_HOUSE: _("**Full house**: by its triple"),
        Kind.FOUR_OF_A_KIND: _("**Four of a kind** and any fifth card"),
        Kind.STRAIGHT_FLUSH: _("**Straight flush**: as a straight"),
    }
    examples = [Play.parse(text, rules) for text in (*_EXAMPLES, "5c 6c 7c 8c 9c")]
    return _(
        "## Big Two\n"
        "Be the first to play all 13 of your cards.\n"
        "Ranks, low to high: {ranks}\n"
        "Suits, low to high: {suits}\n"
        "### Taking turns\n"
        "Whoever holds {lowest} opens, with any play that has it. "
        "Then each player beats the last play with the same number of cards, or passes. "
        "You may pass and still play later. "
        "When all the others have passed, you lead anything, and can't pass.\n"
        "### Plays\n"
        "{plays}\n"
        "Among five-card plays, each kind beats those listed before it. "
        "Straights run from 34567 to 10JQKA. A2345 and 23456 beat them all, since they hold a 2. "
        "JQKA2, QKA23 and KA234 don't count.\n"
        "### Penalties\n"
        "The deal ends when a hand is empty. The others take 1 point a card for up to 9 cards, "
        "2 a card for 10 to 12, and 3 a card for all 13. Fewer points is better."
    ).format(
        ranks=" ".join(map(str, Rank)),
        suits=" ".join(f"{suit}{AS_TEXT}" for suit in rules.suits),
        lowest=card_text(Card(Rank.THREE, rules.suits[0])),
        plays="\n".join(f"{kinds[play.kind]}\n-# {cards_text(play.cards)}" for play in examples),
    )


def help_text() -> str:
    return _(
        "## How to play here\n"
        "1. `/bigtwo start` opens a table in this channel.\n"
        "2. Friends tap **Join**, and the host taps **Deal**. Computers fill the empty seats.\n"
        "3. Only you see your hand. "
        "Pick a play from the menu, or tap cards. Then **Play**, or **Pass**.\n"
        "### Commands\n"
        "`/bigtwo hand` brings your cards back.\n"
        "`/bigtwo play` takes a typed move.\n"
        "`/bigtwo settings` has your sorting, pings and language.\n"
        "`/bigtwo rules` explains the game.\n"
        "`/bigtwo leaderboard` shows this server's standings.\n"
        "`/bigtwo leave` lets a computer play your cards. The penalty stays yours.\n"
        "`/bigtwo end` closes the table: for the host between deals, for a moderator at any time.\n"
        "`/bigtwo-admin settings` is for those who manage the server.\n"
        "### If you step away\n"
        "When your time runs out you pass, or make your weakest lead. "
        "After twice running, a computer stands in. Tap any button to take your seat back."
    )
