"""What each kind of table shows. Its command and buttons are among its game's."""

from bot.tables.kinds.daily import DAILY
from bot.tables.kinds.lesson import LESSON
from bot.tables.kinds.practice import PRACTICE
from bot.ui.games.bigtwo.daily import DailyScreens
from bot.ui.games.bigtwo.lesson import LessonScreens
from bot.ui.games.bigtwo.practice import PracticeScreens
from bot.ui.games.kind_contract import KindScreens

KIND_SCREENS: dict[str, KindScreens] = {
    LESSON.name: LessonScreens(),
    PRACTICE.name: PracticeScreens(),
    DAILY.name: DailyScreens(),
}
