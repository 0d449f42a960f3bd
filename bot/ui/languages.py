"""Who reads which language: a private message follows the person, and a public one the server."""

from discord import Locale, app_commands

from bot.locales import ENGLISH, LANGUAGES, catalogue, language_for
from bot.tables.options import Setting
from bot.tables.settings import Settings

AUTOMATIC = "auto"
LANGUAGE = Setting("language", AUTOMATIC, (AUTOMATIC, *LANGUAGES))


def language_of(settings: Settings, owner_id: int, discord_locale: str) -> str:
    chosen = settings.get(owner_id, LANGUAGE)
    return language_for(discord_locale) if chosen == AUTOMATIC else chosen


class CommandTranslator(app_commands.Translator):
    """Descriptions and choices. Names stay, so that everyone in a server types the same command."""

    _DESCRIPTIONS = ("command_description", "group_description", "parameter_description", "choice_name")

    async def translate(
        self, string: app_commands.locale_str, locale: Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        language = language_for(locale.value)
        if language == ENGLISH or context.location.name not in self._DESCRIPTIONS:
            return None
        return catalogue(language).gettext(string.message)
