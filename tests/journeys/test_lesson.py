"""`/bigtwo learn`."""

import re

import pytest

from bot.demo.script import buttons_of, cards_in
from bot.features.lesson.positions import POSITIONS
from bot.tables.games.bigtwo import PRESET
from tests.world import labels, text

# For each turn: the words that say what to do, and the taps that a reader would make of them.
PARTS = [
    [("tap your **8**", "8♥", "Play"), ("play your **K**", "K♣", "Play")],
    [("your **J** beats", "J♥", "Play"), ("**lower 2**", "2♦", "Play"), ("Your last 2", "2♠", "Play")],
    [("Tap **Pass**", "Pass"), ("Beat it", "Q♠", "Play"), ("low **4**", "4♣", "Play")],
    [("**both 6s**", "6♣", "6♥", "Play"), ("your other pair", "Q♦", "Q♠", "Play")],
    [("**5 6 7 8 9**", "5♦", "6♣", "7♥", "8♠", "9♦", "Play"), ("**Pick a play**", "Full house", "Play")],
    [("**both Qs**", "Q♥", "Q♠", "Play"), ("your last card", "4♠", "Play")],
]


async def skip_to(person, part):
    await person.command("learn")
    for _ in range(part):
        await person.tap("Skip")


async def test_a_newcomer_finishes_it_by_doing_as_its_screens_say(world):
    ann, taps = world.person("Ann"), 0
    await ann.command("help")
    await ann.tap("Learn", on=ann.private[-1])
    for part, turns in enumerate(PARTS):
        assert len(POSITIONS[part].words().turns) == len(turns)
        for words, *to_tap in turns:
            await world.wait(20)  # However long they take, nothing is done for them.
            assert words in ann.sees
            for label in to_tap:
                await (ann.choose(label) if label == "Full house" else ann.tap(label))
            taps += len(to_tap)
        summary = ann.sees
        assert not re.search(r"\*\*(More|Rules|Hint|Skip)\*\*", summary)  # Next is its only button.
        await ann.tap("Next")
        taps += 1
    assert (taps, len(PARTS)) == (40, len(POSITIONS))
    assert re.findall(r"(\d+) cards? · penalty \*\*(\d+)", summary) == [("1", "1"), ("6", "6"), ("11", "22")]

    assert (len(ann.hand), "7/7" in ann.sees) == (13, True)
    while ann.hand:
        advice = re.search("👉 (.*)\n-# .+", ann.sees)[1]
        await ann.tap(*cards_in(advice), "Play" if cards_in(advice) else "Pass")
        await world.wait(20)
    assert "Ann wins" in ann.sees
    await ann.tap("Next")
    assert "this server plays by them" in ann.told
    assert world.sql("SELECT * FROM moves WHERE seat = 0 AND cause = 'ordered'") == []
    assert (len(ann.private), world.public(), world.sql("SELECT * FROM standings")) == (1, [], [])

    await ann.tap("Practise")
    assert ("Practice · Normal" in ann.sees, len(ann.private)) == (True, 1)


@pytest.mark.parametrize(
    ("part", "taps", "reason"),
    [
        (0, ["Play"], "Pick some cards"),
        (0, ["Pass"], "No need to pass"),
        (0, ["8♥", "K♣", "Play"], "just one card"),
        (1, ["J♥", "2♦", "2♠", "Play"], "just one card"),
        (3, ["6♣", "6♥", "Q♠", "Play"], "just two cards"),
        (0, ["K♣", "Play"], "a lower play will do"),
        (2, ["Q♠", "Play"], "doesn't beat K♦"),
        (3, ["Q♠", "Play"], "It takes 2 cards"),
        (5, ["Pass"], "you can't pass"),
        (5, ["4♠", "Play"], "could beat a single"),
    ],
)
async def test_a_wrong_move_gets_its_reason_and_another_try(world, part, taps, reason):
    ann = world.person("Ann")
    await skip_to(ann, part)
    hand = ann.hand
    await ann.tap(*taps)
    [line] = [line for line in ann.sees.splitlines() if reason in line]
    assert (line.startswith("❗ **"), ann.hand, ann.selected) == (True, hand, [])
    await ann.tap("Hint")
    await ann.tap("Play" if ann.selected else "Pass")
    assert PARTS[part][1][0] not in ann.sees  # It is about a move that has yet to be made.
    await world.wait(20)
    assert PARTS[part][1][0] in ann.sees


async def test_hint_answers_even_when_there_are_no_cards_to_select(world):
    ann = world.person("Ann")
    await skip_to(ann, 2)
    await ann.tap("Hint")
    assert "💡 Hint: tap **Pass**\n-# You hold nothing that beats it" in ann.sees
    await ann.tap("Pass", "Hint")
    assert ("💡" in ann.sees, "❗ **It isn't your turn yet**" in ann.sees) == (False, True)
    await world.wait(20)
    assert ("💡" in ann.sees, "❗" in ann.sees) == (False, False)


async def test_even_a_pass_that_everyone_can_see_is_forced_is_the_learners_to_make(world):
    ann = world.person("Ann")
    await skip_to(ann, 6)
    [table] = world.simulator.bot.tables
    seen = 0
    while ann.hand:  # Passing whenever it is allowed, until someone plays what can't be beaten.
        table = await world.simulator.bot.tables.find(table.id)
        seen += table.position.visibly_must_pass
        await ann.tap(*(["Pass"] if table.position.view(0).may_pass else ["Hint", "Play"]))
        await world.wait(20)
    assert (seen > 0, world.sql("SELECT * FROM moves WHERE cause = 'ordered'")) == (True, [])


async def test_it_is_resumed_skipped_and_ends_with_how_the_servers_rules_differ(world):
    ann = world.person("Ann", manage_guild=True)
    await ann.command("settings", "bigtwo-admin")
    await ann.actor.select(ann.private[-1], [PRESET.name], custom_id="PickSetting")
    await ann.actor.select(ann.private[-1], ["taiwan"], custom_id=f"ChooseSetting:{PRESET.name}")
    await world.lobby([world.person("Bob")])
    await ann.tap("How to play", on=world.table())
    await ann.tap("Learn", on=ann.private[-1])
    await ann.tap("Skip", "Skip", "More", "Previous part", "J♥", "Play")
    assert buttons_of(ann.panel.components)["Pass"]["disabled"]
    assert "Queue pass" not in labels(ann.panel)

    await world.simulator.restart()
    await ann.command("learn")
    await world.wait(2)
    assert ("**lower 2**" in ann.sees, "To beat: A♠" in ann.sees) == (True, True)
    await ann.tap("More", "Skip to the deal", "Skip")
    ending = text(ann.private[-1])
    assert all(words in ending for words in ("♣ ♦ ♥ ♠", "Flushes: Not allowed", "Bombs: Yes"))
    await ann.command("learn")
    assert "1/7" in ann.sees
