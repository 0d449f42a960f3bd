"""A match of 24-hour turns, among friends in four time zones."""

import pytest
from discord import ChannelType

from bot.storage.records import Phase
from tests.night import thread_of
from tests.time_zones import Friends
from tests.world import check_scores, http_error, text

MOST_HOURS = 24 * 40


class Archiving:
    """As Discord does it, which simcord doesn't: no edit is taken until a new message reopens the thread."""

    def __init__(self, thread):
        self.path, self.is_archived, self.edits_refused = f"/channels/{thread.id}/messages", False, 0

    async def __call__(self, call):
        if call.path == self.path and call.method == "POST":
            self.is_archived = False
        elif call.path.startswith(self.path) and call.method == "PATCH" and self.is_archived:
            self.edits_refused += 1
            raise http_error(400, 50083)


async def outsider_tries_everything(friends, eve):
    before = friends.table
    for name in ("start", "duel", "end"):
        await eve.command(name)
    await eve.command("remove", player="Bob")
    after = friends.table
    assert (after.id, after.host_id, after.seats, after.deadline) == (
        before.id,
        before.host_id,
        before.seats,
        before.deadline,
    )


@pytest.mark.slow
async def test_four_time_zones_play_a_match_of_three_deals(world):
    world.seed_step = 1
    thread = thread_of(
        world,
        (
            await world.env.bot.get_channel(world.channel.id).create_thread(
                name="slow", type=ChannelType.public_thread
            )
        ).id,
    )
    friends = await Friends.at_a_match(world, thread, queue=True)
    eve, dan = world.person("Eve", thread), friends.people[3]
    world.before_call = archiving = Archiving(thread)

    def timeouts():
        return world.sql("SELECT count(*) FROM moves WHERE cause = 'timeout'")[0][0]

    def ignores(person, ping):
        """In the second deal, Dan sleeps through one turn altogether. In the third, he needs reminding."""
        deal = len(friends.table.earlier) + 1
        if person is not dan or "your turn" not in text(ping):
            return False
        return (deal == 2 and not timeouts()) or (deal == 3 and not reminded[1:])

    friends.ignores, reminded, phases = ignores, [], set()
    while not friends.table.ends_match:
        assert friends.hours < MOST_HOURS
        turn, timed_out = (friends.table.id, friends.table.turn_token), timeouts()
        await friends.an_hour_passes()
        if timeouts() > timed_out:
            assert turn in reminded, "nobody times out without a reminder"
        now = (friends.table.id, friends.table.turn_token)
        if (
            any(notice.startswith(f"⏰ <@{dan.id}>") for notice in world.notices(thread))
            and now not in reminded
        ):
            reminded.append(now)
        if friends.hours % 17 == 0:
            await world.simulator.restart()
        if friends.hours % 30 == 0:
            archiving.is_archived = True
        if friends.hours % 25 == 0 or (friends.table.id, friends.table.phase) not in phases:
            phases.add((friends.table.id, friends.table.phase))
            await outsider_tries_everything(friends, eve)

    assert (check_scores(world), timeouts(), len(reminded)) == (3, 1, 2)
    assert sum(str(call.body.get("content")).startswith("⏰") for call in world.calls) == 2, (
        "one reminder each"
    )
    assert (friends.calls > 20, friends.calls_to_pass) == (True, 0)
    assert world.sql("SELECT 1 FROM moves WHERE cause = 'ordered' AND move != 'pass'")
    assert archiving.edits_refused
    assert "the match" in text(world.table(thread))

    for _ in range(24):  # Each is told that it is over, and the first to look asks for a rematch.
        if friends.table.phase is Phase.RESULT and friends.hours % 2:
            await friends.tap(dan, "Play again", on=world.table(thread), scrolling=True)
            await outsider_tries_everything(friends, eve)
        if friends.table.phase is not Phase.PLAYING:
            await friends.an_hour_passes()
    assert [seat.person.name for seat in friends.table.seats if seat.attended] == ["Ann", "Bob", "Cat", "Dan"]
    assert friends.table.phase is Phase.PLAYING
