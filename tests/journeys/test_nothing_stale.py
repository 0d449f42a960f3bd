"""What a screen says is true now, and what matters is on it."""

import pytest

from bot.demo.script import cards_in
from bot.tables.games.bigtwo import encode_move
from tests.browser import needs_chromium
from tests.journeys.test_heights import NAMES, PAGE, press, seat
from tests.journeys.test_switches import set_switches
from tests.night import deal_with, everyone_taps, table_of
from tests.world import labels, text


async def test_a_refusal_goes_when_the_break_ends(world):
    ann, _bob = await world.deal(2)
    await ann.tap("3♦", "More", "Break")
    await world.wait(10 * 60 - 5)
    await ann.tap("Play")
    assert "Wait for the break" in ann.sees
    await world.wait(6)
    assert ("Your turn" in ann.sees, "❗" in ann.sees) == (True, False)


async def test_a_refusal_that_only_time_can_outdate_goes_by_itself(world):
    ann, _bob = await world.deal(2)
    await ann.tap("Play")
    assert "❗" in ann.sees
    await world.wait(21)
    assert "❗" not in ann.sees


async def test_a_typed_moves_answer_goes_with_the_next_move(world):
    ann, bob = await world.deal(2)
    await ann.command("play", cards="3d")
    await bob.take_turn()
    await world.wait(5)
    assert any("You played" in text(message) for message in ann.private)
    await ann.take_turn()
    await world.wait(1)
    assert not any("You played" in text(message) for message in ann.private)


async def test_a_panels_result_has_everyones_penalty(world):
    people = await world.deal(4)
    await world.skip_to_result(people)
    penalties = [penalty for (penalty,) in world.sql("SELECT penalty FROM results ORDER BY seat")]
    for person, penalty in zip(people[1:], penalties[1:], strict=True):
        assert f"{person.name}\u00a0**{penalty}**" in people[0].sees


async def test_the_totals_lead_at_the_end_of_a_match(world):
    ann, bob = people = await deal_with(world, 2, "Match of 3")
    for _ in range(2):
        await world.skip_to_result(people)
        await everyone_taps(world, "Next deal", people)
    await world.skip_to_result(people)
    totals = dict(world.sql("SELECT user_id, sum(penalty) FROM results GROUP BY user_id"))
    result = text(world.table())
    assert all(f"{person.name} **{totals[person.id]}** · last deal" in result for person in people)
    assert f"You: **{totals[ann.id]}**" in ann.sees
    assert (f"Bob\u00a0**{totals[bob.id]}**" in ann.sees, "so far" in result + ann.sees) == (True, False)


async def test_between_deals_the_rules_are_the_next_deals(world):
    [ann] = await world.deal(1)
    await world.skip_to_result([ann])
    await set_switches(ann, bombs=True)
    await ann.command("rules")
    assert "-# Big Two · House rules" in ann.told


_LAYOUT = """() => {
    const panel = [...document.querySelectorAll("#channel-message-list > [data-message-id]")].at(-1);
    const tops = [...panel.querySelectorAll("button")].map(button => button.getBoundingClientRect().top);
    return [Math.round(panel.getBoundingClientRect().bottom - Math.max(...tops))];
}"""


@needs_chromium
@pytest.mark.parametrize("locale", ["en-US", "zh-TW", "id"])
async def test_a_hint_fits_a_phone_without_breaking_a_card_or_moving_a_button(world, browser, locale):
    ann = world.person("Ann")
    world.locales[ann.id] = locale
    await ann.command("practice")
    await browser.heights(ann)
    buttons_at = await browser.evaluate(_LAYOUT)
    await press(ann, "AskHint:")
    assert (await browser.heights(ann, f"hint-{locale}"))[ann.panel.id] <= 560
    assert await browser.evaluate(_LAYOUT) == buttons_at
    assert max(len(cards_in(line)) for line in ann.sees.splitlines()) <= 7


@needs_chromium
@pytest.mark.parametrize("locale", NAMES)
async def test_the_fullest_details_fit_a_phone(world, browser, locale):
    """Three people keep every card, in the last deal of a match, and everyone has used a hint."""
    ann, *others = people = seat(world, locale)
    await ann.command("start")
    for person in others:
        await press(person, "Join", on=world.table())
    await press(ann, "ShowOptions:")
    for name, code in (("goal", "deals 3"), ("hints", "on")):
        await ann.actor.select(ann.panel, [code], custom_id=f"ChooseOption:{ann.table_id}:{name}")
    await press(ann, "ShowHand:")
    await press(ann, "StartDeal:")
    for again in (True, True, False):
        await world.wait(1)
        for person in people * (not again):
            await press(person, "AskHint:")
        await world.play_out(table_of(world), _only_the_opener_plays)
        for person in people * again:
            await person.tap(labels(person.panel)[0])  # Next deal.
    page = (await press(ann, "ShowDetails:", on=world.public()[-1])).response
    assert len(cards_in(text(page))) >= 39
    first = (await browser.heights(ann, f"details-{locale}"))[page.id]
    await press(ann, "ShowDetails:", on=page)
    second = (await browser.heights(ann, f"details-more-{locale}"))[page.id]
    assert max(first, second) <= PAGE, (first, second)


def _only_the_opener_plays(position, seat):
    view = position.view(seat)
    return encode_move(None if view.may_pass else view.legal_plays[0])
