"""What Stillroom says of a script, and writes into one, for a teacher who does not use English."""

import json
import pickle
import re
from typing import get_args

import pytest
from babel import Locale

from stillroom.importing.document import Figure, LeftOut, Look, Paragraph, Run
from stillroom.importing.figures import with_embedded
from stillroom.importing.left_out import WITH_NO_TEXT, Sort
from stillroom.importing.markup import as_text
from stillroom.importing.pdf.page import Page, Placed
from stillroom.importing.pdf.paragraphs import paragraphs
from stillroom.language import translatable
from stillroom.language.catalogues import Catalogue, catalogue
from stillroom.language.speaking import speaking
from stillroom.script import drafts, edits
from stillroom.script.built_in import built_in_library, practices
from stillroom.script.reading.reader import read, read_script

DOUBTFUL = """Rest here for a while, [name].

[scale 0-40 a/b/c]
- I rushed (R)

[recess 900 min]

[pairs 2 min x20] Well?

[poll] Which?

[silence 1-2 min]

It is ~~not~~ so. (pause 10)

[practice] Nowhere

![A lake](lake.png)"""


class MadeUp(dict):
    """Every message, in letters that English lacks, and with the marks that could break a cue."""

    def get(self, key):
        words = re.sub(r"(%\(\w+\)s)|[A-Za-z]", lambda found: found[1] or "ж", key.rpartition("|")[2])
        return f"Ж’ж\u00a0[ж / ж] (ж) {words}"


@pytest.fixture(autouse=True)
def made_up_german(monkeypatch):
    made_up = Catalogue(Locale("de"), MadeUp())
    monkeypatch.setattr(
        translatable, "catalogue", lambda language: made_up if language == "de" else catalogue(language)
    )


def edited(text, do, **details):
    with speaking("de"):
        return drafts.edited(drafts.Edit(text=text, do=do, **details))["text"]


def pieces(text):
    return json.loads(drafts.preview(text))["pieces"]


def latin_words(*texts):
    return set(re.findall("[A-Za-z]+", " ".join(map(str, texts))))


@pytest.mark.parametrize(
    "text", [DOUBTFUL, *(entry.text for entry in practices().values())], ids=["doubtful", *practices()]
)
def test_a_script_has_the_same_steps_and_warnings_whatever_language_it_was_read_in(text):
    in_english = built_in_library().script(text)

    with speaking("de"):
        in_german = pickle.loads(pickle.dumps(built_in_library().script(text)))

    assert (in_german.steps, in_german.warnings) == (in_english.steps, in_english.warnings)


def test_warnings_and_labels_take_the_readers_language_but_for_her_own_words_and_the_cues():
    script = built_in_library().script(DOUBTFUL)
    hers = {"Rest", "here", "for", "a", "while", "name", "c", "not", "Nowhere", "lake", "png", "I", "rushed"}

    with speaking("de"):
        listed = [line for step in script.steps for line in step.listed_on_a_page]
        shown = latin_words(
            *(each.message for each in script.warnings), *(step.label for step in script.steps), *listed
        )

    assert shown - hers == {"scale", "recess", "pairs", "min", "x"}


@pytest.mark.parametrize("kind", [kind for kind in edits.PIECE_KINDS if kind != "picture"])
def test_what_a_button_adds_is_in_her_language_and_is_read_as_that_kind(kind):
    text = edited("Welcome.\n\nGoodbye.", "add", kind=kind, piece=0)

    _welcome, added, _goodbye = pieces(text)

    assert (added["kind"], added["remarks"], added["text"] in text) == (kind, [], True)
    if kind not in ("silence", "bell", "practice", "pace"):
        words = [
            added["text"],
            *(word for step in added["steps"] for word in step.get("labels", step.get("options", []))),
        ]
        assert latin_words(*words) == set()


def test_the_outline_of_a_class_has_the_same_cues_in_any_language():
    english, german = map(built_in_library().script, (edits.outline_of_a_class(), edited("", "start_class")))

    assert ([step.kind for step in german.steps], german.warnings) == ([step.kind for step in english.steps], ())
    assert latin_words(german.title, *(part["name"] + part["note"] for part in german.agenda)) == set()


def test_built_in_practices_are_offered_in_her_language_alone():
    english, german = (practices()[its_id].script.title for its_id in ("tour", "tour_de"))

    with speaking("de"):
        offered = json.loads(drafts.preview("Sit down."))["titles"]

    assert (english in offered, german in offered) == (False, True)


def test_a_plans_gap_is_named_in_her_language_and_its_missing_picture_by_its_file():
    plan = "18:00–18:20 Yoga\n\n![A lake](Lake.png)\n\n18:30–19:00 Talk"

    with speaking("de"):
        (line,) = json.loads(drafts.first_plan(plan))["parts"][0]["lines"]
    gap = read_script(edited(plan, "make_class")).steps[1]

    assert (line["needs"], latin_words(line["text"])) == ("Lake.png", {"Lake", "png"})
    assert (gap.kind, gap.section[0], latin_words(gap.section)) == ("recess", "Ж", set())


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("sort", get_args(Sort))
def test_what_was_left_out_stays_out_and_only_text_can_be_brought_back(sort, count, language):
    with speaking(language):
        text, _figures = as_text([Paragraph([Run("Sit down.", Look())]), *[LeftOut(sort, "Harbour Street")] * count])

    for written in (text, edited(text, "make_class")):
        left_out = pieces(written)[-1]
        assert (left_out["kind"], left_out["text"]) == ("left_out", "Harbour Street")
        assert left_out["has_no_text"] == (sort in WITH_NO_TEXT)
        assert bool(latin_words(left_out["left_out"])) == (language == "en")


@pytest.mark.parametrize(
    ("description", "has_no_text"),
    [("logo", True), ("2 picture in your notess", True), ("3 page footers", False), ("prólogo", False)],
)
def test_an_earlier_scripts_mark_means_what_it_did(description, has_no_text):
    _speech, mark = pieces(f"Sit down.\n\n[left out: {description}] Something")

    assert (mark["left_out"], mark["has_no_text"]) == (description, has_no_text)


def test_what_could_not_be_imported_is_mentioned_in_her_language_and_is_not_spoken():
    scan = Page(1, 595, 842, [], [Placed(0, 0, 595, 842, Figure("1", 595, 842))])

    with speaking("de"):
        (note,) = read(as_text(paragraphs([scan]))[0]).pieces
        (picture,) = read(with_embedded("![](figure:0)", [b"AAAA"]).text).pieces

    assert (note.role, note.text[0], picture.role, picture.needs[0]) == ("note", "Ж", "left_out", "Ж")


def test_a_copy_of_a_copy_is_numbered_whatever_language_made_the_first():
    def copied(title, *taken):
        return read(drafts.with_own_title(f"# {title}\n\nRest.", {title, *taken})).title

    with speaking("de"):
        first = copied("Week 2")
        second = copied(first)
        third = copied("Week 2 (my copy 12)", first, second)

    assert (first[0], second, third) == ("Ж", f"{first[:-1]} 2)", f"{first[:-1]} 3)")
    assert copied(third) == "Week 2 (my copy)"


def test_a_script_with_no_title_is_given_one_in_her_language():
    with speaking("de"):
        assert read_script("Sit down.").title[0] == "Ж"
