"""Every text that a player reads passes through here. A language is a .po file beside this one."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib import resources

ENGLISH = "en"
_FILES = {
    file.name.removesuffix(".po"): file
    for file in resources.files(__name__).iterdir()
    if file.name.endswith(".po")
}
LANGUAGES = (ENGLISH, *sorted(_FILES, reverse=True))  # Named as Discord names its locales.

# Per task, so that two people can be answered in different languages at once.
language: ContextVar[str] = ContextVar("language", default=ENGLISH)


def _(message: str) -> str:
    return catalogue(language.get()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form that fits `count`, which fills any `{count}` in it."""
    return catalogue(language.get()).ngettext(singular, plural, count).replace("{count}", str(count))


@contextmanager
def speaking(name: str) -> Iterator[None]:
    previous = language.set(name)
    try:
        yield
    finally:
        language.reset(previous)


def language_for(locale: str) -> str:
    return next((name for name in (locale, locale.partition("-")[0]) if name in LANGUAGES), ENGLISH)


def own_name(name: str) -> str:
    with speaking(name):
        # Translators: the name of your own language, in that language.
        return _("English")


@cache
def catalogue(name: str) -> NullTranslations:
    """Compiled on first use, so that there is no build step to forget."""
    if name == ENGLISH:
        return NullTranslations()
    import polib

    return GNUTranslations(io.BytesIO(polib.pofile(_FILES[name].read_text("utf-8")).to_binary()))
