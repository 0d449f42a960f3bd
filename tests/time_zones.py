"""Friends who are seldom there together. Each looks at Discord now and then, and comes only when pinged."""

from dataclasses import dataclass, field

from bot.demo.script import flatten
from bot.runtime.clock import HOUR
from engine import Rules
from engine.bigtwo.listing import plays_in
from engine.cards import card_codes
from tests.night import table_of
from tests.world import labels, text

HOURS_AHEAD = {"Ann": -8, "Bob": -3, "Cat": 1, "Dan": 8}
LOOKS_AT = (8, 10, 13, 16, 19, 22)  # O'clock, their own time.


@dataclass
class Friends:
    world: object
    people: list
    agree: bool = True  # To have the bot pass for them.
    queue: bool = False  # After each play, their weakest that would beat it.
    ignores: object = lambda person, ping: False
    hours: int = 0
    taps: int = 0
    calls: int = 0  # To make a move.
    calls_to_pass: int = 0
    answered: set = field(default_factory=set)

    @classmethod
    async def at_a_match(cls, world, channel=None, **ways):
        friends = cls(world, await world.lobby(4, channel), **ways)
        await friends.people[0].set_options("24 hours", "Match of 3")
        for person in friends.people:
            await person.tap("Yes, pass for me" if friends.agree else "No, call me")
        await friends.people[0].tap("Deal")
        return friends

    @property
    def table(self):
        return table_of(self.world, self.people[0].channel)

    async def an_hour_passes(self):
        await self.world.wait(HOUR)
        self.hours += 1
        for person in self.people:
            if (self.hours + HOURS_AHEAD[person.name]) % 24 in LOOKS_AT:
                await self.look(person)

    async def look(self, person):
        pings = [m for m in self.world.public(person.channel) if f"<@{person.id}>" in m.content]
        new = [m for m in pings if (person.id, m.id) not in self.answered and not self.ignores(person, m)]
        if new:
            self.answered.add((person.id, new[-1].id))
            await self.tap(person, labels(new[-1])[0], on=new[-1], scrolling=True)
            if is_their_turn(person):
                self.calls += 1
                self.calls_to_pass += person.options() == ["Nothing beats it"]
            await self.do_what_is_due(person)

    async def do_what_is_due(self, person):
        while is_their_turn(person) or "Next deal" in labels(person.panel):
            if "Next deal" in labels(person.panel):
                await self.tap(person, "Next deal")
            elif person.options() == ["Nothing beats it"]:
                await self.tap(person, "Pass")
            else:
                await self.play(person)

    async def play(self, person):
        """Their weakest play; or, to lead, the longest that has their lowest card."""
        view = self.table.position.view(self.table.seat_of(person.id))
        lowest = [play for play in view.legal_plays if view.hand[0] in play.cards]
        play = view.legal_plays[0] if view.to_beat else max(lowest, key=len)
        await self.select(person, play)
        await self.tap(person, "Play")
        if self.queue and "Queue pass" in labels(person.panel):
            await self.queue_an_answer(person)

    async def queue_an_answer(self, person):
        to_beat = self.table.position.view().to_beat
        answers = [play for play in plays_in(person.hand, Rules()) if to_beat and play.beats(to_beat)]
        if answers:
            await self.select(person, answers[0])
            await self.tap(person, "Queue")

    async def select(self, person, play):
        """From the menu, or else card by card."""
        [menu] = [part for part in flatten(person.panel.components) if "options" in part]
        if card_codes(play.cards) in [option["value"] for option in menu["options"]]:
            self.taps += 2
            await person.actor.select(person.panel, [card_codes(play.cards)], custom_id=menu["custom_id"])
        else:
            for card in set(map(str, play.cards)) ^ set(person.selected):
                await self.tap(person, card)

    async def tap(self, person, label, **where):
        self.taps += 1
        await person.tap(label, **where)
        await self.world.wait(2)


def is_their_turn(person):
    return any(words in text(person.panel) for words in ("Your turn", "Hurry!"))
