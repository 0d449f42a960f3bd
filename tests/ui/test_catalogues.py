import re

import discord
import pytest
from babel.messages import pofile

from bot.locales import ENGLISH, LANGUAGES, _, speaking
from tools.catalogues import BOT, texts_in_the_code


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def slots(text):
    """The placeholders, the commands, and whether the bold marks pair up."""
    return sorted(re.findall(r"\{.*?\}|`.*?`", text)), text.count("**") % 2


@pytest.mark.parametrize("language", [language for language in LANGUAGES if language != ENGLISH])
def test_the_catalogue_is_complete_with_matching_placeholders(language):
    assert language in {locale.value for locale in discord.Locale}
    with (BOT / "locales" / f"{language}.po").open("rb") as file:
        messages = [message for message in pofile.read_po(file) if message.id]
    assert {message.id for message in messages} == {
        message.id for message in texts_in_the_code() if message.id
    }
    for message in messages:
        assert not message.fuzzy
        for translation in forms(message.string):
            assert translation
            assert slots(translation) == slots(forms(message.id)[-1])


def test_indonesian_labels_have_words_of_their_own():
    with speaking("id"):
        labels = [_(label) for label in ("Undo", "Refresh", "Clear", "Skip", "Cancel", "Back", "Pass")]
        assert len(set(labels) - {"Undo", "Refresh"}) == len(labels)
        assert [label for label in labels if label.lower().startswith(("lewat", "pas"))] == [_("Pass")]


def test_no_text_hides_in_an_f_string_where_it_would_not_be_extracted():
    pattern = re.compile(r"""\bf(["'])(?:(?!\1).)*\{[^}]*\b(_|ngettext)\(""")
    assert pattern.search("""f"## {_('Hidden')}\"""")
    assert [file.name for file in BOT.rglob("*.py") if pattern.search(file.read_text("utf-8"))] == []
