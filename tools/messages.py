"""Bring every catalogue up to date with the source. Given a language's code, start a catalogue for it too."""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from stillroom.language.catalogues import FOLDER

_ROOT = Path(__file__).parents[1]
_SOURCES = {
    "python": ("facilitator/**/*.py", "participant/**/*.py", "stillroom/**/*.py"),
    "jinja2": ("templates/**/*.html",),
    "javascript": ("static/facilitator/**/*.js",),  # A phone's scripts take their words from its page.
}
_OPTIONS = {"silent": "false", "jsx": False, "parse_template_string": True}


def messages_in_the_source() -> Catalog:
    found = Catalog()
    for method, patterns in _SOURCES.items():
        for file in sorted(file for pattern in patterns for file in _ROOT.glob(pattern)):
            place = (file.relative_to(_ROOT).as_posix(), None)
            for _line, message_id, _comments, context in extract_from_file(method, file, options=_OPTIONS):
                found.add(message_id, locations=[place], context=context)  # type: ignore[list-item]
    return found


def new_catalogue(language: str) -> Catalog:
    return Catalog(language, project="Stillroom", header_comment="", fuzzy=False)


def main(new_languages: list[str]) -> None:
    wanted = messages_in_the_source()
    for language in {*new_languages, *(file.stem for file in FOLDER.glob("*.po"))}:
        catalogue, path = new_catalogue(language), FOLDER / f"{language}.po"
        if path.exists():
            with path.open("rb") as file:
                catalogue = read_po(file)
        catalogue.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as target:
            write_po(target, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    main(sys.argv[1:])
