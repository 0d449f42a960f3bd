"""A tournament's screens, measured in a browser at a phone's width, with names as wide as they get."""

import pytest

from bot.demo.script import buttons_of, flatten
from tests.browser import needs_chromium
from tests.journeys.test_heights import HAND, LOBBY, NAMES, PAGE, RESULT, TABLE
from tests.tournament import Club

pytestmark = needs_chromium


async def press(person, message, name):
    [custom_id] = [b["custom_id"] for b in buttons_of(message.components).values() if name in b["custom_id"]]
    await person.actor.click(message, custom_id=custom_id)


async def pick(person, name, value):
    page = person.private[-1]
    [menu] = [part for part in flatten(page.components) if part.get("custom_id", "").endswith(name)]
    [chosen] = [option["value"] for option in menu["options"] if value in option["value"]]
    await person.actor.select(page, [chosen], custom_id=menu["custom_id"])


@pytest.mark.parametrize("locale", ["en-US", "zh-TW", "id"])
async def test_a_tournament_of_sixty_four(world, browser, locale):
    club = Club(world, 64, [f"{number} {NAMES[locale][number % 4]}" for number in range(64)])
    organiser, ann = club.organiser, club.people[0]
    world.locales = dict.fromkeys([world.guild.id, organiser.id, ann.id], locale)
    too_tall = {}

    async def measure(name, person, message, tallest):
        height = (await browser.heights(person, f"tournament-{name}-{locale}"))[message.id]
        too_tall.update({name: height} if height > tallest else {})

    await organiser.command("tournament")
    for person in club.people:
        await press(person, club.message, "JoinTournament")
    await press(organiser, club.message, "TournamentOptions")
    for name, value in {"rounds": "2", "deals": "2", "rules": "hong-kong", "ranked": "net"}.items():
        await pick(organiser, name, value)
    await measure("options", organiser, organiser.private[-1], PAGE)
    await press(organiser, organiser.private[-1], "StartTime")
    await pick(organiser, "repeat", "True")
    await measure("time", organiser, organiser.private[-1], PAGE)
    await press(organiser, organiser.private[-1], "StartTime")
    await world.wait(3)
    await measure("sign-up", ann, club.message, LOBBY)

    await press(organiser, club.message, "StartTournament")
    await press(organiser, organiser.private[-1], "StartTournament")
    await world.wait(5)
    seated = club.in_thread(ann)
    await press(seated, club.pings(seated)[0], "ShowHand")
    await measure("table", seated, world.table(seated.channel), TABLE)
    await measure("hand", seated, seated.private[-1], HAND)
    await club.skip_deals([club.table_of(ann)])
    await measure("result", seated, world.table(seated.channel), RESULT)

    await club.play_until(lambda tournament: tournament.settled == 1)
    await press(organiser, club.message, "TournamentOptions")
    await press(organiser, organiser.private[-1], "PauseTournament")
    world.sql("UPDATE tournament_scores SET tenths = tenths - 1500, net = net - 150")
    await press(organiser, organiser.private[-1], "RemoveEntrant")
    await measure("removing", organiser, organiser.private[-1], PAGE)
    await press(ann, club.message, "TournamentStandings")
    await measure("standings", ann, ann.private[-1], PAGE)
    await ann.command("tournament")
    await measure("round", ann, ann.private[-1], PAGE)
    assert too_tall == {}
