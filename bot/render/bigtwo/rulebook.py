"""The rules in force, in pages that fit a phone.

Orders, examples and penalties come from the engine, so they can't drift from it.
"""

from itertools import groupby

from bot.locales import _
from bot.render.bigtwo.switches import penalty_rates, suits_text, twos_double
from bot.render.words import card_text, cards_text
from engine import Kind, Play, Rank, Rules
from engine.bigtwo.plays import allows, goes_by_suit, play_sizes
from engine.bigtwo.rules import HAND_SIZE, Run
from engine.cards import ALL_CARDS

# Where there are two, the rules decide which beats the other.
_EXAMPLES = {
    Kind.SINGLE: ("9d", "9s"),
    Kind.PAIR: ("9c 9h", "9d 9s"),
    Kind.TRIPLE: ("qd qc qh",),
    Kind.TWO_PAIR: ("8h 8s 9c 9h", "3d 3c 9d 9s"),
    Kind.QUAD: ("7d 7c 7h 7s",),
    Kind.STRAIGHT: ("5d 6c 7h 8s 9d",),
    Kind.FLUSH: ("3h 6h 9h jh kh",),
    Kind.FULL_HOUSE: ("4d 4s 8d 8c 8h",),
    Kind.FOUR_OF_A_KIND: ("3c 7d 7c 7h 7s",),
    Kind.STRAIGHT_FLUSH: ("5c 6c 7c 8c 9c",),
}


def rules_pages(rules: Rules, seats: int) -> list[str]:
    pages = {
        _("The aim"): _aim(rules, seats),
        _("Taking turns"): _turns(rules, seats),
        _("Small plays"): _small_plays(rules),
        _("Four-card plays"): _four_card_plays(rules),
        _("Five-card plays"): _five_card_plays(rules),
        _("The strongest plays"): _strongest_plays(rules),
        _("Straights"): _straights(rules),
        _("Penalties"): _penalties(rules, seats),
    }
    return [f"## {title}\n" + "\n\n".join(paragraphs) for title, paragraphs in pages.items() if paragraphs]


def _aim(rules: Rules, seats: int) -> list[str]:
    if seats == 3:
        dealt = _("Each player gets 17 cards, and whoever holds the lowest gets the spare one too.")
    else:
        dealt = _("Each player gets 13 cards.")
    ranks = " ".join(map(str, Rank))
    return [
        "**" + _("Be the first to play all of your cards.") + "**\n" + dealt,
        _("A card's number or letter is its **rank**, and **2 is the highest**. Low to high:") + "\n" + ranks,
        _("Between cards of one rank, the **suit** decides. Low to high:") + "\n" + suits_text(rules.suits),
    ]


def _turns(rules: Rules, seats: int) -> list[str]:
    lowest = _("the lowest card") if seats == 2 else card_text(min(ALL_CARDS, key=rules.strength))
    if rules.open_with_lowest:
        start = _("Whoever holds {lowest} starts, with a play that has it.")
    else:
        start = _("Whoever holds {lowest} starts, with any play.")
    steps = [
        start.format(lowest=lowest),
        _("In turn, beat the last play with as many cards, but higher. Or **pass**: play nothing."),
        _("When all the others pass, the **round** is over. You start the next with any play."),
    ]
    paragraphs = [
        "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1)),
        _("Once you pass, you are out for the round.")
        if rules.lock_out
        else _("You may pass and still play later in the round."),
    ]
    if rules.last_card_guard:
        paragraphs.append(
            _(
                "If the next player has one card, a card that you play alone must be your highest. "
                "You can't pass on a lone card that it beats."
            )
        )
    return paragraphs


def _small_plays(rules: Rules) -> list[str]:
    meanings = {
        Kind.SINGLE: _("**Single**: any one card. The higher rank wins, then the higher suit."),
        Kind.PAIR: _("**Pair**: two cards of one rank. The higher rank wins, then the highest suit."),
        Kind.TRIPLE: _("**Triple**: three cards of one rank. The higher rank wins."),
    }
    never = {
        (3,): [_("You can never play just three cards.")],
        (4,): [_("You can never play just four cards.")],
        (3, 4): [_("You can never play just three or four cards.")],
        (): [],
    }[tuple(size for size in (3, 4) if size not in play_sizes(rules))]
    return [*_with_examples(meanings, rules), *never]


def _four_card_plays(rules: Rules) -> list[str]:
    meanings = {
        Kind.TWO_PAIR: _("**Two pair**: two pairs of different ranks. The highest card wins."),
        Kind.QUAD: _("**Quad**: all four cards of one rank, with no fifth card. The higher rank wins."),
    }
    if not (paragraphs := _with_examples(meanings, rules)):
        return []
    if allows(rules, Kind.TWO_PAIR):
        paragraphs.append(_("Any quad beats any two pair."))
    return [*paragraphs, _("Four cards can be played only on four cards, or to start a round.")]


def _five_card_plays(rules: Rules) -> list[str]:
    flushes = {
        "suit-first": _("**Flush**: five cards of one suit. The higher suit wins, then the highest card."),
        "rank-first": _("**Flush**: five cards of one suit. The highest card wins."),
        "poker": _("**Flush**: five cards of one suit. Compare ranks from the top down, then the suit."),
    }
    meanings = {
        Kind.STRAIGHT: _("**Straight**: five ranks in a row, in any suits."),
        Kind.FLUSH: flushes.get(rules.flushes, ""),
        Kind.FULL_HOUSE: _("**Full house**: three cards of one rank, and a pair. The higher three win."),
    }
    if rules.match_kind:
        between_kinds = _("None of these kinds beats another: answer with the same kind.")
    else:
        between_kinds = _("Each kind beats the kinds listed before it.")
    return [*_with_examples(meanings, rules), between_kinds]


def _strongest_plays(rules: Rules) -> list[str]:
    four = _("**Four of a kind**: all four cards of one rank, and any fifth card. The higher four win.")
    if goes_by_suit(Kind.STRAIGHT_FLUSH, rules):
        straight_flush = _("**Straight flush**: a straight that is all in one suit. The higher suit wins.")
    else:
        straight_flush = _("**Straight flush**: a straight that is all in one suit.")
    meanings = {Kind.FOUR_OF_A_KIND: four, Kind.STRAIGHT_FLUSH: straight_flush}
    if rules.bombs:
        reach = _(
            "These are **bombs**: they beat any other play, of any number of cards. "
            "A straight flush beats four of a kind."
        )
    elif rules.match_kind:
        reach = _("Each of these beats only a lower play of its own kind.")
    else:
        reach = _("These beat all other five-card plays. A straight flush beats four of a kind.")
    return [*_with_examples(meanings, rules), reach]


def _with_examples(meanings: dict[Kind, str], rules: Rules) -> list[str]:
    """Leaves out a kind that the rules don't allow."""
    paragraphs = []
    for kind, meaning in meanings.items():
        if allows(rules, kind):
            plays = sorted((Play.parse(cards, rules) for cards in _EXAMPLES[kind]), key=lambda p: p.strength)
            example, *higher = (cards_text(play.cards) for play in plays)
            if higher:
                example = _("{higher} beats {lower}").format(higher=higher[0], lower=example)
            paragraphs.append(f"{meaning}\n{example}")
    return paragraphs


def _straights(rules: Rules) -> list[str]:
    lines = []
    for _place, equals in groupby(rules.runs.values(), key=lambda run: run.place):
        line, *others = map(_run_text, equals)
        for other in others:
            line = _("{one} or {other}").format(one=line, other=other)
        lines.append(f"- {line}")
    if goes_by_suit(Kind.STRAIGHT_FLUSH, rules):
        ties = _(
            "Between two on the same line, the suit of the underlined card decides. "
            "Straight flushes of one suit go in this order too."
        )
    else:
        ties = _(
            "Between two on the same line, the suit of the underlined card decides. "
            "Straight flushes go in this order too."
        )
    return ["\n".join([_("All of them, lowest first:"), *lines]), ties]


def _run_text(run: Run) -> str:
    return " ".join(f"__**{rank}**__" if rank is run.decider else str(rank) for rank in run.ranks)


def _penalties(rules: Rules, seats: int) -> list[str]:
    dealt = 17 if seats == 3 else HAND_SIZE
    paragraphs = _for_places(seats) if rules.for_places else _for_cards(rules, dealt)
    if rules.next_opener == "last-winner":
        paragraphs.append(_("The winner starts the next deal, with any play."))
    return paragraphs


def _for_places(seats: int) -> list[str]:
    order = _("The first to go out wins. The penalty points go by the order of going out: {points}.")
    return [
        _("A game is called a **deal**. It goes on until only one player has cards."),
        order.format(points=", ".join(map(str, range(seats)))) + " " + _("**Fewer is better.**"),
        _(
            "Your last play can be beaten like any other. "
            "If nobody beats it, the next player who still has cards starts a round."
        ),
    ]


def _for_cards(rules: Rules, dealt: int) -> list[str]:
    rates = penalty_rates(rules, dealt)
    lines = [_("The others get penalty points for each card that they still hold. **Fewer is better.**")]
    for cards, factor in rates.items():
        lines.append("- " + _("{cards} left: {points} a card").format(cards=cards, points=factor))
    paragraphs = [_("A game is called a **deal**. It ends when someone has no cards."), "\n".join(lines)]
    if dealt > HAND_SIZE and len(rates) > 1:
        paragraphs.append(_("For whoever got the spare card, each higher rate starts one card later."))
    if twos_double(rules):
        paragraphs.append(_("The penalty doubles for each 2 left in the hand."))
    return paragraphs
