"""The rules in force. Orders, examples and penalties come from the engine, so they can't drift from it."""

from itertools import groupby

from bot.locales import _
from bot.render.bigtwo.switches import preset_name, suits_text
from bot.render.words import card_text, cards_text
from engine import Kind, Play, Rank, Rules
from engine.bigtwo.rules import HAND_SIZE
from engine.cards import ALL_CARDS, parse_cards

_EXAMPLES = (
    *("9s", "9d 9s", "qd qc qh", "5d 6c 7h 8s 9d", "3h 6h 9h jh kh"),
    *("4d 4s 8d 8c 8h", "3c 7d 7c 7h 7s", "5c 6c 7c 8c 9c"),
)


def rules_text(rules: Rules, seats: int) -> str:
    return "\n".join(
        [
            "## " + _("Big Two") + f" · {preset_name(rules.name)}",
            _("Be the first to play all of your cards."),
            _three_players() if seats == 3 else _("Each player gets 13 cards."),
            _("Ranks, low to high:") + "\n" + " ".join(map(str, Rank)),
            _("Suits, low to high") + f": {suits_text(rules.suits)}",
            "### " + _("Taking turns"),
            *_turns(rules, seats),
            "### " + _("Plays"),
            *_plays(rules),
            "### " + _("Penalties"),
            *_penalties(rules, 17 if seats == 3 else HAND_SIZE),
        ]
    )


def _three_players() -> str:
    return _("Each player gets 17 cards, and whoever holds the lowest gets the spare one too.")


def _turns(rules: Rules, seats: int) -> list[str]:
    lowest = _("the lowest card") if seats == 2 else card_text(min(ALL_CARDS, key=rules.strength))
    opening = (
        _("Whoever holds {lowest} opens, with any play that has it.")
        if rules.open_with_lowest
        else _("Whoever holds {lowest} opens, with anything.")
    )
    lines = [opening.format(lowest=lowest)]
    if rules.next_opener == "last-winner":
        lines.append(_("In the next deal, the last winner opens with anything."))
    lines += [
        _("Each player then beats the last play with the same number of cards, or passes."),
        _("A pass puts you out until the trick ends.")
        if rules.lock_out
        else _("You may pass and still play later."),
        _("When all the others have passed, you lead anything, and can't pass."),
    ]
    if rules.last_card_guard:
        lines.append(
            _(
                "While the next player has one card, any single that you play must be your highest card, "
                "and you can't pass on a single that it beats."
            )
        )
    return lines


def _plays(rules: Rules) -> list[str]:
    by_suit = rules.flushes == "suit-first"
    kinds = {
        Kind.SINGLE: _("**Single**: by rank, then suit"),
        Kind.PAIR: _("**Pair**: by rank, then its higher suit"),
        Kind.TRIPLE: _("**Triple**: by rank"),
        Kind.STRAIGHT: _("**Straight**: in the order below"),
        Kind.FLUSH: _("**Flush**: by suit, then its highest card")
        if by_suit
        else _("**Flush**: by its highest card"),
        Kind.FULL_HOUSE: _("**Full house**: by its triple"),
        Kind.FOUR_OF_A_KIND: _("**Four of a kind** and any fifth card"),
        Kind.STRAIGHT_FLUSH: _("**Straight flush**: as a straight"),
    }
    examples = [Play(cards, rules) for cards in map(parse_cards, _EXAMPLES) if Play.is_valid(cards, rules)]
    lines = [f"{kinds[play.kind]}\n-# {cards_text(play.cards)}" for play in examples]
    lines.append(
        _("Five cards are beaten only by five of the same kind.")
        if rules.match_kind
        else _("Among five-card plays, each kind beats those listed before it.")
    )
    if rules.bombs:
        lines.append(
            _("Four of a kind and straight flushes are bombs: they beat anything but a higher bomb.")
        )
    return [
        *lines,
        _("Straights, low to high. Between equals, the suit of the bold card decides."),
        _straights(rules),
    ]


def _straights(rules: Rules) -> str:
    places = [
        " = ".join("".join(f"**{r}**" if r is run.decider else str(r) for r in run.ranks) for run in equals)
        for _place, equals in groupby(rules.runs.values(), key=lambda run: run.place)
    ]
    return "-# " + " < ".join(places)


def _penalties(rules: Rules, dealt: int) -> list[str]:
    lines = [
        _("The deal ends when a hand is empty. The others take points for each card left. Fewer is better.")
    ]
    for factor, group in groupby(
        range(1, dealt + 1), key=lambda left: rules.penalty_factor(ALL_CARDS[:left], dealt)
    ):
        fewest, *more = group
        cards = f"{fewest}–{more[-1]}" if more else str(fewest)
        lines.append("- " + _("{cards} left: {points} a card").format(cards=cards, points=factor))
    if dealt > HAND_SIZE:
        lines.append(_("With the spare card, each step comes one card later."))
    if rules.penalty_factor(ALL_CARDS[-1:]) > rules.penalty_factor(ALL_CARDS[:1]):
        lines.append(_("The penalty doubles for each 2 left in the hand."))
    return lines
