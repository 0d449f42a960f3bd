"""A page that has a picture where it can, and says the same in words where it can't."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.locales import _
from bot.render.pictures.tokens import Sitter
from bot.render.plain import plain_text
from bot.storage.archive import FinishedDeal
from bot.ui.controls import Control
from bot.ui.screens.parts import Component, Part, Screen, button, picture, screen

ToStep = Callable[[int, str], Control]  # The button for a replay's step, given its arrow.


class Scene(NamedTuple):
    """A position in a deal."""

    text: str  # All of it. It is also the picture's alt text.
    caption: str = ""  # What is left to say under the picture.
    draw: Callable[[], bytes] | None = None  # It is run on another thread.


class Illustrated(NamedTuple):
    above: Sequence[Part]
    scene: Scene
    below: Sequence[Part]

    def in_words(self) -> Screen:
        return screen(*self.above, self.scene.text, *self.below)

    def with_picture(self) -> Screen:
        lines = filter(None, map(str.strip, plain_text(self.scene.text).splitlines()))
        return screen(*self.above, picture(" / ".join(lines)), self.scene.caption, *self.below)


def sitters_of(finished: FinishedDeal) -> list[Sitter]:
    return [Sitter(computer=seat.person is None) for seat in finished.seats]


def step_parts(step: int, last: int, to_step: ToStep) -> tuple[str, list[Component]]:
    """Where a replay has got to, and its arrows. Two may lead to one step, so an id holds its arrow too."""
    steps = {"«": 0, "‹": max(step - 1, 0), "›": min(step + 1, last), "»": last}
    arrows = [button(arrow, to_step(to, arrow), disabled=to == step) for arrow, to in steps.items()]
    return _("Step {step} of {steps}").format(step=step, steps=last), arrows
