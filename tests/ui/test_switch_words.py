"""A house rule is in the engine, in what players read, and in the manual. These tests keep them in step."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from bot.arena.entrants import rules_from_flags
from bot.locales import LANGUAGES, speaking
from bot.render.bigtwo.hand import table_summary
from bot.render.bigtwo.reasons import reason_text
from bot.render.bigtwo.rulebook import rules_pages
from bot.render.bigtwo.switches import switch_words
from bot.render.notation import describe
from bot.render.words import play_name
from engine import Dealer, GameController, Hand, Kind, Rules
from engine.bigtwo.rules import CLASSIC, PRESETS, SWITCHES
from engine.cards import ALL_CARDS, parse_cards
from engine.computers.reasons import Because, Merit

MANUAL = (Path(__file__).parents[2] / "docs/rules.md").read_text("utf-8")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("switch", "positions"), SWITCHES.items())
def test_each_position_has_a_name_and_a_rulebook_of_its_own(language, switch, positions):
    with speaking(language):
        names = switch_words()[switch].positions
        books = {tuple(rules_pages(replace(CLASSIC, **{switch: each}), 4)) for each in positions}
    assert tuple(names) == positions
    assert len(set(names.values())) == len(books) == len(positions)


def test_the_manual_has_every_position_and_each_presets():
    for switch, positions in SWITCHES.items():
        [row] = re.findall(rf"^\| `{switch}`[^|]*\|((?: [^|]+ \|){{4}})$", MANUAL, re.MULTILINE)[:1]
        cells = [{"yes": True, "no": False}.get(cell, cell) for cell in re.findall(r"[^ `|]+", row)]
        assert cells == [getattr(preset, switch) for preset in PRESETS.values()]
        assert all(f"`{each}`" in MANUAL or each in cells for each in positions if isinstance(each, str))


@pytest.mark.parametrize("scoring", [each for each in SWITCHES["scoring"] if each != "places"])
@pytest.mark.parametrize(("seats", "dealt"), [(4, 13), (3, 17)])
def test_the_rulebooks_penalties_are_the_dealers(scoring, seats, dealt):
    rules = Rules.preset("classic", scoring=scoring)
    rates = re.findall(r"- (\d+)–?(\d*) left: (\d)", rules_pages(rules, seats)[-1])
    told = [left * int(rate) for low, high, rate in rates for left in range(int(low), int(high or low) + 1)]
    hands = [Hand(ALL_CARDS[:left]) for left in range(1, dealt + 1)]
    assert tuple(told) == Dealer(rules).score(hands, [dealt] * dealt)


@pytest.mark.parametrize("kind", Kind)
def test_every_kind_of_play_has_its_words(kind):
    rules = rules_from_flags("classic", ["four_cards=two-pair"])
    hands = [parse_cards("3d 4d 5d 6d 7d 7c 9d 9c 9h 9s 2s"), parse_cards("kd")]
    game = GameController(rules, hands, opener=0)
    play = next(play for play in game.view(0).legal_plays if play.kind is kind)
    game.apply(0, play)
    assert describe(play_name(play)).fits(play)
    assert table_summary(game.view(1), ["Ann", "Bob"])[0].count(" · ") == 2
    assert kind is Kind.SINGLE or "None" not in reason_text(Because(Merit.KEEPS_A_SET, play))
