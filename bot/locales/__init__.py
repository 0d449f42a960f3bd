"""Every text that a player reads passes through here."""

from contextvars import ContextVar
from gettext import NullTranslations

_ENGLISH = NullTranslations()

# Per task, so that two people can be answered in different languages at once.
catalogue: ContextVar[NullTranslations] = ContextVar("catalogue", default=_ENGLISH)


def _(message: str) -> str:
    return catalogue.get().gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form that fits `count`, which fills any `{count}` in it."""
    return catalogue.get().ngettext(singular, plural, count).replace("{count}", str(count))
