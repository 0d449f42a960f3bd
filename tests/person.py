"""Someone in a journey. They see only what Discord would show them, and tap only what a phone would."""

import re

from bot.demo.script import button_id, buttons_of, cards_in, flatten, hand_of, taps_for_turn, text_of
from bot.render.words import AS_TEXT
from tests import phone

_PANELS_OWN = re.compile(
    r"'(PlayMove|QueueMove|AnswerAboutPasses|DealHere|Leave|LeaveForGood|PlayAgain|ChooseOption|ShowOptions|Join|JoinNext|GoToPart|NewPractice|OpenPuzzle|Undo):|'Practise'"
    r"|'ShowHand:.*Refresh|Yes, discard|You: |你：|Kamu: "
)


def text(message):
    return message.content or text_of(message.components)


def labels(message):
    return list(buttons_of(message.components))


class Person:
    def __init__(self, world, actor, channel):
        self.world, self.actor, self.channel = world, actor, channel
        self.id, self.name = actor.id, actor.name

    def at(self, channel):
        return Person(self.world, self.actor, channel)

    @property
    def private(self):
        return [m for m in self.world.simulator.messages(self.channel.id, self.id) if m.ephemeral]

    @property
    def panels(self):
        """Their private messages that are about a table, and are not pages with a way back to it."""
        return [message for message in self.private if _PANELS_OWN.search(str(message.components))]

    @property
    def panel(self):
        return self.panels[-1]

    @property
    def table_id(self):
        return self.world.simulator.bot.tables.in_channel(self.channel.id).id

    @property
    def sees(self):
        return text(self.panel)

    @property
    def told(self):
        """The newest private message."""
        return text(self.private[-1])

    @property
    def hand(self):
        return hand_of(self.panel.components) if self.panels else []

    @property
    def selected(self):
        return [
            label
            for label, b in buttons_of(self.panel.components).items()
            if b["style"] == 1 and cards_in(label)
        ]

    async def command(self, name, group="bigtwo", **options):
        return self._noted(await self.actor.slash(self.channel, f"{group} {name}", **options))

    async def leave(self):
        """By the command, saying yes if they are asked."""
        answer = await self.command("leave")
        for label, button in buttons_of(self.private[-1].components).items():
            if re.fullmatch(r"LeaveForGood:\d+", button["custom_id"]):
                return await self.tap(label)
        return answer

    async def tap(self, *labels, on=None, scrolling=False):
        for label in labels:
            message = on or self.panel
            custom_id = button_id(message.components, str(label))
            assert scrolling or self.can_see(message, custom_id), (
                f"{self.name} would have to scroll to {label}"
            )
            answer = self._noted(await self.actor.click(message, custom_id=custom_id))
        return answer

    def can_see(self, message, custom_id):
        return phone.shows(self.world.simulator.messages(self.channel.id, self.id), message, custom_id)

    async def set_options(self, *choices):
        await self.tap("Options")
        for choice in choices:
            await self.choose(choice)
        await self.tap("Done")

    async def details(self, on=None):
        page = (await self.tap("Details", on=on or self.world.table(self.channel), scrolling=True)).response
        first = text(page)
        if "More" not in labels(page):
            return first
        await self.tap("More", on=page)
        return f"{first}\n{text(page)}"

    async def choose(self, label, on=None):
        on = on or self.panel
        matches = [
            (menu, option)
            for menu in flatten(on.components)
            for option in menu.get("options", [])
            if label in option["label"].replace(AS_TEXT, "")
        ]
        menu, option = next((match for match in matches if match[1]["label"] == label), matches[0])
        assert self.can_see(on, menu["custom_id"]), f"{self.name} would have to scroll to {label}"
        return self._noted(await self.actor.select(on, [option["value"]], custom_id=menu["custom_id"]))

    def aim(self, label, on=None):
        """A tap on the button as it is now, to be fired later without waiting for its answer."""
        message = on or self.panel
        fire = self.world.simulator.aim_click(self.actor, message, button_id(message.components, str(label)))
        return lambda: self._noted(fire())

    async def pick_move(self):
        """Select a legal move, and return the label that would make it."""
        *cards, last = taps_for_turn(self.panel.components)
        for label in cards:
            await self.tap(label)
        return last

    async def take_turn(self):
        if self.panels and taps_for_turn(self.panel.components):
            await self.tap(await self.pick_move())

    def options(self, on=None):
        return [option["label"].replace(AS_TEXT, "") for option in self.world.options(on or self.panel)]

    async def suggestions(self, typed):
        return await self.actor.autocomplete(self.channel, "bigtwo play", "cards", typed)

    def _noted(self, answer):
        self.world.answers.append(answer)
        self.world.checks.check_sight()
        return answer
