"""`python -m tools.catalogues [LOCALE…]`: updates the .po files from the code, and starts new ones."""

import sys
from pathlib import Path

from babel.messages import Catalog, extract, pofile

BOT = Path(__file__).parents[1] / "bot"


def texts_in_the_code() -> Catalog:
    template = Catalog()
    for _file, _line, message, comments, _ in extract.extract_from_dir(BOT, comment_tags=["Translators:"]):
        template.add(message, auto_comments=comments)
    return template


def update(path: Path) -> None:
    if path.exists():
        with path.open("rb") as file:
            catalogue = pofile.read_po(file)
    else:
        catalogue = Catalog(path.stem.replace("-", "_"), header_comment="#", project="bigtwo", fuzzy=False)
    catalogue.update(texts_in_the_code(), no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=110, ignore_obsolete=True)
    untranslated = sum(not any(message.string or "") for message in catalogue)
    print(f"{path.name}: {untranslated} texts to translate")


if __name__ == "__main__":
    folder = BOT / "locales"
    for catalogue_path in {*folder.glob("*.po"), *(folder / f"{locale}.po" for locale in sys.argv[1:])}:
        update(catalogue_path)
