"""The catalogues, and how a message becomes words."""

import pickle
import re
from functools import cache

import pytest
from babel.messages.pofile import read_po
from markupsafe import Markup

from facilitator.console.pages import GROUNDING_NOTES
from stillroom import wording
from stillroom.language.catalogues import FOLDER, languages
from stillroom.language.speaking import speaking
from stillroom.language.translatable import _, ngettext
from stillroom.refusal import Refusal
from stillroom.script.built_in import grounding_steps
from tests.support.server import ROOT
from tools.messages import messages_in_the_source

in_the_source = cache(messages_in_the_source)


def blanks(text):
    return sorted(re.findall(r"%\(\w+\)s|\{\w+\}|\[.+?\]", text))


def forms(words):
    return [words] if isinstance(words, str) else list(words)


@pytest.mark.slow
@pytest.mark.parametrize("language", languages()[1:])
def test_every_message_is_translated_with_its_blanks(language):
    with (FOLDER / f"{language}.po").open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    wanted = [message for message in in_the_source() if message.id]

    places = [{(one.context, one.id, path) for one in side for path, _ in one.locations} for side in (messages, wanted)]
    assert places[0] == places[1], "Run `make messages`."
    assert [message.id for message in messages if not all(forms(message.string))] == []
    for message in messages:
        assert all(blanks(form) == blanks(forms(message.id)[-1]) for form in forms(message.string)), message.id


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["0 answers", "1 answer", "12,345 answers", "1.5 MB", "−0.25", "13%", "15 January 2027"]),
        ("de", ["0 Antworten", "1 Antwort", "12.345 Antworten", "1,5 MB", "−0,25", "13 %", "15. Januar 2027"]),
        ("es", ["0 respuestas", "1 respuesta", "12.345 respuestas", "1,5 MB", "−0,25", "13 %", "15 de enero de 2027"]),
        ("fr", ["0 réponse", "1 réponse", "12 345 réponses", "1,5 Mo", "−0,25", "13 %", "15 janvier 2027"]),
    ],
)
def test_plurals_numbers_and_dates_follow_the_language(language, expected):
    made_in_english = [ngettext("%(num)s answer", "%(num)s answers", count) for count in (0, 1, 12_345)]
    made_in_english.append(wording.megabytes(1_500_000))

    with speaking(language):
        written = [*map(str, made_in_english), wording.figure(-0.254), wording.percent_of(1, 8)]
        written.append(wording.day(1_800_014_400_000))

    assert [" ".join(text.split()) for text in written] == expected


def test_a_refusal_from_a_worker_is_still_an_id_and_its_values():
    sent = Refusal("bad_request", _("Choose a number above %(gt)s.", gt=1.5), field="seconds")

    with speaking("de"):
        reply = pickle.loads(pickle.dumps(sent)).as_json()

    assert reply == {"error": "bad_request", "message": "seconds: Wähle eine Zahl über 1,5.", "field": "seconds"}
    assert str(sent) == "seconds: Choose a number above 1.5."


def test_a_value_stays_text_beside_markup_and_fills_no_other_blank():
    message = _("<%(title)s> %(link)s", title="<b>%(link)s", link=Markup("<a>here</a>"))

    assert message.for_a_page() == "&lt;&lt;b&gt;%(link)s&gt; <a>here</a>"
    assert not isinstance(_("%(title)s", title="<b>").for_a_page(), Markup)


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
    assert [note.id for note in GROUNDING_NOTES] == [step.note for step in grounding_steps() if step.note]


@pytest.mark.parametrize("page", ["", "/wall", "/take-home"])
def test_a_phone_gets_none_of_the_teachers_messages(facilitator, page):
    room, german = facilitator.open("Hello."), {"Accept-Language": "de"}

    on_the_phone = facilitator.stranger.get(f"/r/{room.code}{page}", headers=german).text
    on_the_console = facilitator.http.get(f"/console/rooms/{room.id}", headers=german).text

    assert ("Trotzdem starten" in on_the_phone, "Trotzdem starten" in on_the_console) == (False, True)
