"""What this feature hands to the core."""

from collections.abc import Mapping
from enum import Enum

from bot.features.lesson.actions import Learn, learn
from bot.features.lesson.positions import LessonReason
from bot.features.lesson.screens import LessonScreens
from bot.locales import _
from bot.ui.feature import Feature
from bot.ui.screens.parts import Component, Style, button


class Lesson(Feature):
    commands = (learn,)
    modes = (LessonScreens(),)

    def help_text(self, *, for_admins: bool) -> str:
        return "" if for_admins else _("`/bigtwo learn` teaches you in five minutes.")

    def help_buttons(self, style: Style) -> list[Component]:
        return [button(_("Learn"), Learn(), style)]

    def refusal_texts(self) -> Mapping[Enum, str]:
        return {
            LessonReason.NO_NEED_TO_PASS: _("No need to pass: you can beat it"),
            LessonReason.ONE_CARD: _("Play just one card here"),
            LessonReason.TWO_CARDS: _("Play just two cards here"),
            LessonReason.LOWER_WILL_DO: _("Save that: a lower play will do"),
            LessonReason.SINGLE_IS_RISKY: _("Their last card could beat a single"),
        }


FEATURE = Lesson()
