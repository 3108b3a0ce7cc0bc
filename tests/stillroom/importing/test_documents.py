"""Teachers' documents as they really come: each fault seen in published scripts, and files that real programs wrote."""

import io
import json
import re

import docx
import pytest
from docx.enum.text import WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.shared import Cm

from stillroom.importing.extract import read_file
from stillroom.script import drafts
from stillroom.script.kinds import Say
from stillroom.script.reading.reader import read_script
from stillroom.script.writer import report, write_script
from tests.support import documents
from tests.support.documents import FAULTS, expected_steps, saved_by_libreoffice, script_of, text_of_file, word_document
from tests.support.once import made_once
from tests.support.pictures import TIMETABLE, colour_of, week_of_a_manual

pytestmark = pytest.mark.slow

EXPECTED = json.loads((FAULTS / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_document_that_retells_a_fault_is_read_rightly_and_survives_a_download(name):
    text, expected = text_of_file((FAULTS / name).read_bytes(), name), EXPECTED[name]
    script = read_script(drafts.as_first_class(text) if "plan" in expected else text)
    shown = "\n".join(step.text for step in script.steps)
    silences = [step.seconds for step in script.steps if step.kind == "silence"]
    left_out, apart = (
        any("Left out" in str(each.message) for each in script.warnings),
        expected.get("not_in_one_line", []),
    )
    found = {
        "title": script.title,
        "pauses": silences,
        "silences": len(silences),
        "bells": sum(step.strikes for step in script.steps if step.kind == "bell"),
        "shown": sorted((words for words in expected.get("shown", []) if words in shown), key=shown.index),
        "not_shown": [words for words in expected.get("not_shown", []) if words not in shown],
        "lines": [line for line in expected.get("lines", []) if line in shown.splitlines()],
        "plan": [step.seconds / 60 for step in script.steps if step.is_time_box],
        "starts": script.starts,
        "once": [words for words in expected.get("once", []) if shown.count(words) == 1],
        "shown_or_warned": [words for words in expected.get("shown_or_warned", []) if words in shown or left_out],
        "not_in_one_line": [
            words for words in apart if not any(all(each in line for each in apart) for line in shown.splitlines())
        ],
    }

    assert {key: found[key] for key in expected} == expected
    assert read_script(write_script(script)).steps == script.steps


SETTINGS = {
    "spaced": {},
    "unspaced": {"space": 0},
    "indented": {"space": 0, "indent": 1},
    "justified": {"justified": True, "size": 13},
    "two-columns": {"columns": 2, "justified": True},
    "loose": {"line_spacing": 1.5, "space": 14, "size": 11},
    "large-and-unstyled": {"size": 16, "styled": False},
}


LEADERS = {"dots": WD_TAB_LEADER.DOTS, "spaces": WD_TAB_LEADER.SPACES}
LISTED_SECTIONS = ["Arriving", "Week 1", "Listening Outward"]
FORMATS = ["docx", "odt", "rtf", "pdf"]


@pytest.fixture(scope="session")
def saved(tmp_path_factory):
    """Gives each document in each format. LibreOffice is asked for each format once in a run."""

    def save_them_all(folder):
        for name, setting in SETTINGS.items():
            word_document(**setting).save(folder / f"{name}.docx")
        for name, leader in LEADERS.items():
            with_a_table_of_contents(leader).save(folder / f"{name}.docx")
        (folder / "manual.docx").write_bytes(week_of_a_manual())
        a_school_lesson().save(folder / "lesson.docx")
        for extension in FORMATS:
            saved_by_libreoffice(folder.glob("*.docx"), extension, folder)

    folder = made_once(tmp_path_factory, "documents", save_them_all)
    return lambda name, extension: (folder / extension / f"{name}.{extension}").read_bytes()


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("extension", FORMATS)
def test_one_document_gives_the_same_steps_however_libreoffice_sets_and_saves_it(saved, extension, setting):
    script = script_of(saved(setting, extension))

    assert (script["title"], script["steps"]) == (documents.TITLE, expected_steps())
    told = " ".join(warning["message"] for warning in script["warnings"])
    for left_out in (documents.LETTERHEAD, documents.HEADER, documents.FOOTER, "Hold it for twenty counts."):
        assert left_out in told
    # In large type the footer wraps, and its number is then on a line of its own.
    sorts = set(re.findall(r"Left out \((?:\d+ )?(.+?)s?\)", told)) - {"page number"}
    assert sorts == {"letterhead", "page header", "page footer", "struck-out word"}


@pytest.mark.parametrize("extension", ["docx", "odt", "pdf"])
def test_a_week_of_a_manual_becomes_its_class_with_its_pictures_and_without_the_logo(saved, extension):
    imported = read_file(saved("manual", extension))

    script = read_script(drafts.as_first_class(imported.text))

    assert (script.title, script.starts) == ("Week one: paying attention", "09:00")
    assert [(step.section, step.text, getattr(step, "seconds", 0) / 60) for step in script.steps] == [
        ("Welcome", "Welcome", 20),
        ("The raisin", "The raisin", 30),
        ("The raisin", "Figure 1: A raisin", 0),
        ("Break", "", 15),
        ("Lying yoga", "Lying yoga", 45),
        ("Lying yoga", "Figure 1: The bridge", 0),
        ("Closing", "Closing", 10),
    ]
    parts = [step for step in script.steps if step.is_time_box]
    assert [step.note.partition("\n")[0] for step in parts] == [note for *_, note in TIMETABLE]
    assert "go slowly in lying yoga" in parts[3].note
    shown = [imported.pictures[step.picture] for step in script.steps if step.kind == "picture"]
    assert (list(map(colour_of, shown)), len(imported.pictures)) == (["red", "blue"], 2)


LESSON = [
    ("Starter", "5", "Ring the chime. Seat Sam near the door.", "Listen until it fades"),
    ("Glitter jar", "10", "Shake the jar and ask what the glitter is like", "Watch and discuss"),
    ("Drawing", "15", "Go round the tables", "Draw their weather"),
]


def a_school_lesson():
    document = titled()
    for rows in (
        [("Class", "5B"), ("Duration", "30 minutes")],
        [("Stage", "Mins", "Teacher does", "Pupils do"), *LESSON],
    ):
        table = document.add_table(0, len(rows[0]), "Table Grid")
        for texts in rows:
            for cell, text in zip(table.add_row().cells, texts, strict=True):
                cell.text = text
        document.add_paragraph()
    return document


@pytest.mark.parametrize("extension", FORMATS)
def test_a_table_of_minutes_with_wrapped_cells_is_read_across(saved, extension):
    steps = read_script(drafts.as_first_class(text_of_file(saved("lesson", extension)))).steps

    assert [(step.text, step.seconds / 60) for step in steps] == [(name, int(minutes)) for name, minutes, *_ in LESSON]
    assert steps[1].note.splitlines() == list(LESSON[1][2:])


def test_words_own_style_for_a_sub_item_makes_no_part():
    document = titled()
    for text, style in [("Warm-up – 10 min", ""), ("Cat and cow, 1 min", " 2"), ("Rest – 5 min", "")]:
        document.add_paragraph(text, f"List Bullet{style}")
    document.save(content := io.BytesIO())

    steps = read_script(drafts.as_first_class(text_of_file(content.getvalue()))).steps

    assert [(step.text, step.note) for step in steps] == [("Warm-up", "Cat and cow, 1 min"), ("Rest", "")]


def a_pdf(drawing):
    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R{font}>>",
        f"<</Length {len(drawing)}>>stream\n{drawing}\nendstream",
    ]
    numbered = "".join(f"{number} 0 obj {each} endobj\n" for number, each in enumerate(objects, start=1))
    return f"%PDF-1.4\n{numbered}trailer<</Root 1 0 R>>".encode()


HIDING = {
    "pdf": a_pdf("BT /F 12 Tf 72 600 Td (Sit down.) Tj 0 -40 Td 3 Tr (Secret.) Tj 0 Tr 0 -40 Td (Rest.) Tj ET"),
    "rtf": rb"{\rtf1 Sit down.\par\par {\v Secret.}{\deleted Secret.}\par\par Rest.}",
    "html": b'Sit down.\n\n<span hidden>Secret.</span><div style="display: none">Secret.</div>\n\nRest.',
    "markdown": b"Sit down.\n\n%%Secret.%% {--Secret.--} <!-- Secret. --> <del>Secret.</del>\n\nRest.",
}


@pytest.mark.parametrize("form", HIDING)
def test_hidden_and_deleted_words_are_not_played(form):
    assert [step["text"] for step in script_of(HIDING[form])["steps"]] == ["Sit down.", "Rest."]


def titled(*paragraphs):
    document = docx.Document()
    document.add_heading(documents.TITLE, 0)
    for text in paragraphs:
        document.add_paragraph(text)
    return document


def read_as_saved(document):
    document.save(content := io.BytesIO())
    return read_script(text_of_file(content.getvalue()))


@pytest.mark.parametrize(
    "byline",
    ["By Harbour Street", "by Harbour Street Sitters, 2019", "Written by the evening group.", "Source: an old handout",
     "Adapted from a talk", "von Hafen Straße", "Escrita por el grupo", "Adapté de notre cours",
     "By Huis van Rust", "© 2024 Harbour Street"],
)  # fmt: skip
def test_a_byline_is_the_credit_and_is_not_spoken(byline):
    script = read_as_saved(titled(byline, "Sit down."))

    assert (script.credit, script.steps) == (byline, (Say("Sit down."),))


@pytest.mark.parametrize(
    "first", ["By now the room is quiet.", "Von Kopf bis Fuß wird es still.", "Por favor, siéntate.",
              "Created by your own breath, a wave rises.", "By Loch Morar, the water is still.",
              "Created by wind and rain over a million years, the mountain stands.",
              "Von Deinem Scheitel aus wandert die Wärme nach unten."],
)  # fmt: skip
def test_a_first_sentence_that_starts_like_a_byline_is_spoken(first):
    assert read_as_saved(titled(first, "Sit down.")).steps == (Say(first), Say("Sit down."))


def test_a_cover_gives_one_credit_and_a_note_and_check_shows_both():
    cover = ("Six weeks of sitting", "by Harbour Street", "Adapted from a talk")
    script = read_as_saved(titled(*cover, "Sit down.", "By Loch Morar"))

    assert report(script).splitlines()[3:] == [
        "credit   by Harbour Street · Adapted from a talk",
        "note     Six weeks of sitting",
        "say      Sit down.",
        "say      By Loch Morar",
    ]


@pytest.mark.parametrize(("line", "is_note"), [("A practice for the evening", True), ("May I be at ease", False)])
def test_a_subtitle_is_a_note_unless_it_reads_like_speech(line, is_note):
    document = titled()
    document.add_paragraph().add_run(line).italic = True
    document.add_paragraph("Sit down.")

    assert read_as_saved(document).steps == (
        (Say("Sit down.", note=line),) if is_note else (Say(line), Say("Sit down."))
    )


def with_sections(document, *sections):
    for heading, level, *paragraphs in sections:
        document.add_heading(heading, level)
        for text in paragraphs:
            document.add_paragraph(text)
    return document


def test_a_heading_that_starts_like_a_byline_stays_a_heading():
    document = with_sections(titled(), ("Source: the heart", 1, "Sit down."))

    assert read_as_saved(document).steps == (Say("Sit down.", section="Source: the heart"),)


def test_the_leaders_section_takes_in_its_subsections():
    notes = [("Notes for the teacher", 1, "Dim the lights."), ("If someone is late", 2, "Let them sit by the door.")]
    spoken = ["Sit down.", "Be still.", "Listen.", "Stand up."]

    steps = read_as_saved(with_sections(titled(), *notes, ("Practice", 1, *spoken))).steps

    assert [step.text for step in steps] == spoken
    assert steps[0].note.endswith("If someone is late\nLet them sit by the door.")


def test_a_table_of_contents_may_be_out_of_date():
    sections = [(name, 1, "Sit down.") for name in ("Arriving", "Following the Breath", "Closing")]
    document = with_sections(titled("Arriving\t1", "The Breath\t1", "Closing\t2"), *sections)

    assert [step.text for step in read_as_saved(document).steps] == ["Sit down."] * 3


def with_a_table_of_contents(leader):
    document = titled()
    document.add_heading("Table of Contents", 1)
    for section, page in zip(LISTED_SECTIONS, (1, 2, 12), strict=True):
        entry = document.add_paragraph(f"{section}\t{page}")
        entry.paragraph_format.tab_stops.add_tab_stop(Cm(15.2), WD_TAB_ALIGNMENT.RIGHT, leader)
    sections = zip(LISTED_SECTIONS, documents.PARAGRAPHS, strict=False)
    return with_sections(document, *((name, 1, text) for name, text in sections))


@pytest.mark.parametrize("leader", LEADERS)
@pytest.mark.parametrize("extension", FORMATS)
def test_a_table_of_contents_is_left_out_and_says_so(saved, leader, extension):
    script = script_of(saved(leader, extension))

    steps = [(step["section"], step["text"]) for step in script["steps"]]
    assert steps == list(zip(LISTED_SECTIONS, documents.PARAGRAPHS, strict=False))
    assert [warning["message"] for warning in script["warnings"]] == [
        "Left out (table of contents): “Table of Contents Arriving 1 Week 1 2 Listening Outward 12”"
    ]


def test_lines_that_end_in_a_count_are_no_table_of_contents():
    document = with_sections(titled("Breathe in for 4", "Breathe out for 6"), ("Closing", 1, "Stand up."))

    assert read_as_saved(document).warnings == ()


def test_a_first_line_in_title_case_is_the_title_even_above_unpunctuated_lines():
    script = read_script("Evening Rest\n\nSit down.\n\nthe breath\n\nthe hands\n\nthe feet")

    assert (script.title, script.steps[0].text) == ("Evening Rest", "Sit down.")


def test_a_table_of_parts_becomes_a_note_with_no_marks_in_it():
    script = read_script("# Rest\n\n## Overview\n\n[say] Part Time\n\nSettling 2 min\n\nBreath 5 min\n\nSit down.")

    assert [(step.text, step.note) for step in script.steps] == [
        ("Sit down.", "Overview\nPart Time\nSettling 2 min\nBreath 5 min")
    ]
