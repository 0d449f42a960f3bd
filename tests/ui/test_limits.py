"""Every screen, in every language, is within Discord's limits."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.demo.script import flatten
from bot.features.history.downloads import export_screen
from bot.locales import LANGUAGES, speaking
from bot.storage.records import Ending, Person, Phase
from bot.tables.games.bigtwo import BIG_TWO, encode_rules
from bot.tables.games.bigtwo_hints import hint_for
from bot.tables.games.duel import OPEN_DUEL
from bot.tables.refusal import TableReason
from bot.tables.steps import lobby, moves, presence, timing
from bot.tables.steps.dealing import IdAndSeeds
from bot.ui.actions.playing import my_hand_button
from bot.ui.games.bigtwo.buttons import LastHint, Tracker
from bot.ui.games.registry import screens_of
from bot.ui.pages.details import details_screen
from bot.ui.pages.forgetting import forget_question
from bot.ui.screens.colour import in_colour
from bot.ui.screens.contracts import Form
from bot.ui.screens.notices import announcements
from bot.ui.screens.panel_state import PanelPage, PanelState
from bot.ui.screens.refusals import table_refusal_text
from engine.cards import ALL_CARDS, card_codes
from engine.shuffle import as_seed
from tests.engine.test_house_rules import any_rules
from tests.stored import DRAWING, FEATURES

LARGEST_ID = 2**63 - 1
LONGEST_NAMES = ["*" * 32, "@." * 16, "👨‍👩‍👧" * 6, "ש_" * 16]
longest_names = st.sampled_from(LONGEST_NAMES) | st.text(min_size=32, max_size=32)


def length(text):
    return len(text.encode("utf-16-le", "surrogatepass")) // 2  # The stricter way to count.


def check(components):
    everything = list(flatten(in_colour(components, dict.fromkeys("♦♣♥♠", f"<:diamonds:{LARGEST_ID}>"))))
    assert 1 <= len(everything) <= 40
    assert sum(length(c.get("content", "")) for c in everything) <= 4000
    ids = [c["custom_id"] for c in everything if "custom_id" in c]
    assert len(set(ids)) == len(ids)
    for c in everything:
        assert c.get("content", "-").strip()
        assert length(c.get("custom_id", "")) <= 100
        assert length(c.get("label", "")) <= 80
        assert length(c.get("placeholder", "")) <= 150
        assert c["type"] != 1 or 1 <= len(c["components"]) <= 5
        assert all(1 <= length(item["description"]) <= 1024 for item in c.get("items", []))
        if "options" in c:
            assert 1 <= len({option["value"] for option in c["options"]}) == len(c["options"]) <= 25
            assert all(
                1 <= length(option[key]) <= 100 for option in c["options"] for key in ("label", "value")
            )


def states(names, seed, hands, rules, size, duel):
    """A table from its lobby to its result, with the turns that it can take on the way."""
    host, *guests = people = [Person(LARGEST_ID - n, name) for n, name in enumerate(names)]
    new = lobby.new_lobby(
        IdAndSeeds(LARGEST_ID, as_seed(seed), as_seed(seed)), OPEN_DUEL if duel else BIG_TWO, 1, 1, host
    )
    if duel:
        yield (table := lobby.challenge(new, guests[0]))
        table = lobby.join(table, guests[0])
    else:
        long_match = {"goal": "points 100", "hints": True, "size": size, "turn": 24 * 3600}
        yield (
            table := replace(
                new, rules=encode_rules(rules), earlier=((3,) * size,) * 30, options=new.options | long_match
            )
        )
        for guest in guests[: size - 1]:
            table = lobby.join(table, guest)
        yield table
        table = lobby.deal(table, host.id)
    if hands and not duel:
        deal = replace(table.deal, hands=tuple(map(card_codes, hands(size))))
        table = replace(table, deal=deal, position=BIG_TWO.replay(deal))
    yield from (table.closed(ending, by=host) for ending in Ending)
    yield from (table, timing.pause(table, host.id, 2e9), presence.stand_in(table, 0))
    yield presence.end(table, host, moderator=True)
    chance = Random(seed)
    while table.phase is Phase.PLAYING:
        seat = table.people_to_act[0]
        table = moves.person_moves(
            table, people[seat].id, table.turn_token, table.position.computer_move(seat, "random")
        )
        if table.scored or chance.random() < (0.3 if {0, 1} & set(table.position.view().counts) else 0.1):
            yield table
    results = tuple(r._replace(total=10**9, rating=9999, rating_change=-99) for r in table.deal.results)
    hinted = tuple(replace(seat, hinted=True) for seat in table.seats)
    yield replace(table, deal=replace(table.deal, results=results), seats=hinted)
    yield lobby.play_again(table, new, host, new.rules)


def by_suit(size):
    return in_hands(sorted(ALL_CARDS, key=lambda card: card.suit), size)


def by_rank(size):
    return in_hands(ALL_CARDS, size)


def in_hands(deck, size):
    each = 18 if size == 3 else 13
    return [deck[each * seat : each * seat + each] for seat in range(size)]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("size", "duel"), [(4, False), (3, False), (2, False), (2, True)])
@settings(max_examples=4)
@given(
    st.lists(longest_names, min_size=4, max_size=4),
    st.integers(0, 2**32),
    st.sampled_from([by_suit, by_rank, None]),  # The first two give the hands with the most plays.
    any_rules | any_rules.map(lambda rules: replace(rules, scoring="places", four_cards="two-pair")),
)
@pytest.mark.slow
def test_table_screens(language, size, duel, names, seed, hands, rules):
    with speaking(language):
        for table in states(names, seed, hands, rules, size, duel):
            for form in Form:
                check(DRAWING.table(table, form, True))
            if table.phase is not Phase.CLOSED:
                check(details_screen(table, LARGEST_ID, [my_hand_button(table.id)], FEATURES))
            assert all(length(notice.text) <= 2000 for notice in announcements(table).values())
            notice = max((table_refusal_text(why, table, "x" * 90) for why in TableReason), key=len)
            for seat, (page, expiring) in product(
                range(size), [(PanelPage.MAIN, True), *((page, False) for page in PanelPage)]
            ):
                user_id, hand = LARGEST_ID - seat, table.position.view(seat).hand if table.position else ()
                emojis = () if expiring else (LARGEST_ID,) * 4
                state = PanelState(
                    user_id,
                    table,
                    language,
                    hand,
                    notice,
                    page,
                    True,
                    emojis,
                    LARGEST_ID,
                    offers_auto_pass=True,
                    server_rules=table.rules,
                    named=True,
                    additions=FEATURES,
                )
                hinting = seat in table.seats_to_act and not (duel or page is not PanelPage.MAIN or expiring)
                hint = hint_for(table, seat) if hinting else None
                check(
                    DRAWING.panel(
                        state._replace(
                            expiring=expiring, records={Tracker: Tracker(True), LastHint: LastHint(hint)}
                        )
                    )
                )
                for switch in table.game.switches if page is PanelPage.OPTIONS and not table.deal else ():
                    check(DRAWING.panel(state._replace(switch=switch)))
                offered = screens_of(table).suggestions("", table, seat) if seat in table.seats_to_act else {}
                assert len(offered) <= 25
                assert all(length(text) <= 100 for pair in offered.items() for text in pair)


@pytest.mark.parametrize("language", LANGUAGES)
@given(longest_names)
def test_other_screens(language, name):
    with speaking(language):
        check(DRAWING.panel(PanelState(1, None, language)))
        many = 10**7
        for question in (forget_question(), export_screen(many, many)):
            check(question)
