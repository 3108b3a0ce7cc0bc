"""Phones and the wall follow the browser's language."""

import re

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from stillroom.script.built_in import grounding_steps
from tests.support.server import ROOT


@pytest.mark.parametrize("language", ["de", "es", "fr"])
def test_every_sentence_is_translated_with_its_blanks(language):
    wanted = {found[2] for found in extract_from_dir(ROOT / "templates", [("**.html", "jinja2")])}
    with (ROOT / "stillroom" / "language" / "translations" / language / "LC_MESSAGES" / "messages.po").open(
        "rb"
    ) as file:
        translated = {message.id: message.string for message in read_po(file) if message.id and message.string}

    assert set(translated) == wanted
    for english, sentence in translated.items():
        assert re.findall(r"<.+?>|%\(\w+\)s|\[.+?\]", sentence) == re.findall(r"<.+?>|%\(\w+\)s|\[.+?\]", english)


@pytest.mark.parametrize(
    ("accepted", "language", "word"),
    [
        ("de-AT,en;q=0.5", "de", "Stille"),
        ("es-419", "es", "Silencio"),
        ("ja,fr-CA;q=0.8", "fr", "Cloche"),
        ("ja", "en", "Bell"),
    ],
)
@pytest.mark.parametrize("page", ["", "/wall", "/take-home"])
def test_the_first_language_that_we_have_is_used(facilitator, page, accepted, language, word):
    room = facilitator.open("Hello.")

    html = facilitator.stranger.get(f"/r/{room.code}{page}", headers={"Accept-Language": accepted}).text

    assert (f'<html lang="{language}"' in html, f'"{word}"' in html) == (True, True)


def test_the_grounding_that_is_translated_is_the_grounding_that_is_played():
    template = (ROOT / "templates" / "grounding.html").read_text(encoding="utf-8")

    assert re.findall(r'_\("(.+)"\)', template) == [step.text for step in grounding_steps() if step.text]
