"""A class plan, as teachers write one, becomes activities and breaks in one press."""

import io
import json

import docx
import pytest
from hypothesis import given
from hypothesis.strategies import lists, sampled_from

from stillroom.script import drafts
from stillroom.script.built_in import built_in_library, practices
from stillroom.script.reading.reader import read_script
from tests.support.documents import text_of_file

PARTS = [
    ("activity", "Welcome", 10),
    ("activity", "Body scan", 45),
    ("recess", "Break", 15),
    ("activity", "Inquiry", 20),
]
TIMES = ["19:00", "19:10", "19:55", "20:10", "20:30"]
ROWS = [(TIMES[at], TIMES[at + 1], name, minutes) for at, (_, name, minutes) in enumerate(PARTS)]


def preview(text):
    return json.loads(drafts.preview(text))


def plan(text):
    return json.loads(drafts.first_plan(text))


def as_class(text):
    assert preview(text)["may_be_a_plan"]
    return drafts.edited(drafts.Edit(text=text, do="make_class"))["text"]


def parts(text):
    return [(step.kind, step.section, step.seconds / 60) for step in read_script(as_class(text)).steps]


@pytest.mark.parametrize("between", ["\n", "\n\n", "\r\n"], ids=["lines", "paragraphs", "crlf"])
@pytest.mark.parametrize(
    "row",
    [
        "{name} ({minutes} minutes)",
        "{starts}–{ends} {name}",
        "{starts} - {ends}: {name}",
        "{name} - {minutes} Minuten",
        "- {name}, {minutes} min",
        "{minutes} min {name}",
        "{starts}\t{name}\t{minutes} min",
        "| {starts} | {name} | {minutes} min |",
        "## {name} ({minutes} min)",
    ],
)
def test_a_plan_is_read_however_its_rows_are_written(row, between):
    lines = [row.format(starts=starts, ends=ends, name=name, minutes=minutes) for starts, ends, name, minutes in ROWS]

    assert parts("Week three\n\n" + between.join(lines)) == PARTS


@pytest.mark.parametrize("top", ["Week three", "# Week three", "WEEK THREE", "Week three\nBring a blanket."])
def test_the_line_above_a_plan_is_its_title(top):
    script = read_script(as_class(f"{top}\n\n18:30–18:40 Welcome\n18:40–19:25 Yoga"))

    assert (script.title.lower(), len(script.steps)) == ("week three", 2)


def test_parts_with_only_a_start_last_until_the_next():
    text = "\n".join(f"{starts} {name}" for starts, _, name, _ in ROWS) + "\n20:30 End"

    assert (parts(text), read_script(as_class(text)).starts, plan(text)["ends"]) == (PARTS, "19:00", "20:30")


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        (["Time", "Part"], ["{starts}–{ends}", "{name}"]),
        (["Time", "Minutes", "Part"], ["{starts}", "{minutes}", "{name}"]),
        (["Activity", "Length", "Notes"], ["{name}", "{minutes} min", "Bring the mats."]),
    ],
)
def test_a_word_table_of_times_and_parts_is_a_plan(headings, cells):
    document, file = docx.Document(), io.BytesIO()
    document.add_heading("Week three", 0)
    table = document.add_table(0, len(headings))
    filled_in = [
        [cell.format(starts=row[0], ends=row[1], name=row[2], minutes=row[3]) for cell in cells] for row in ROWS
    ]
    for texts in [headings, *filled_in]:
        for cell, text in zip(table.add_row().cells, texts, strict=True):
            cell.text = text
    document.save(file)

    assert parts(text_of_file(file.getvalue(), "plan.docx")) == PARTS


@pytest.mark.parametrize("name", ["Tea break", "Pause", "Kaffeepause", "Descanso", "Pause café"])
def test_a_break_is_known_in_each_language(name):
    assert [kind for kind, *_ in parts(f"Yoga - 40 Minuten\n{name} - 15 Minuten")] == ["activity", "recess"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Week three (90 minutes)", ""),
        ("Week three, 19:00–20:30", ""),
        ("Week three\nDuration: 2 hours", ""),
        ("", "Total time: 90 min"),
        ("", "Insgesamt 90 Minuten"),
    ],
)
def test_the_length_of_the_whole_class_is_no_part_of_it(before, after):
    assert parts("\n".join([before, *(f"{starts}–{ends} {name}" for starts, ends, name, _ in ROWS), after])) == PARTS


@pytest.mark.parametrize("lengths", [(85, 10, 15, 20), (10, 15, 20, 85)])
def test_a_part_may_be_longer_than_all_the_others_together(lengths):
    assert tuple(minutes for *_, minutes in parts("".join(f"Yoga ({length} min)\n" for length in lengths))) == lengths


def test_an_absurd_length_in_a_plan_is_named_by_its_line():
    text = as_class("Yoga (45 minutes)\nInquiry (900 minutes)\nBreak (15 min)")

    (warning,) = read_script(text).warnings
    assert (text.splitlines()[warning.line - 1], "4 hours" in str(warning.message)) == (
        "[activity 900 min] Inquiry",
        True,
    )


def test_the_self_compassion_break_is_no_break():
    assert [kind for kind, *_ in parts("Self-compassion break (10 min)\nInquiry (20 min)")] == ["activity"] * 2


def test_what_a_plan_says_about_a_part_becomes_its_notes():
    script = read_script(as_class("Inquiry (20 min): ask about the feet\nLeave long gaps.\nYoga (30 min)"))

    assert [(step.text, step.note) for step in script.steps] == [
        ("Inquiry", "ask about the feet\nLeave long gaps."), ("Yoga", ""),
    ]  # fmt: skip


def test_an_overview_above_a_meditation_is_not_offered_as_a_plan():
    overview = "Overview\n\nSettling (5 minutes)\nThe breath (10 minutes)\nReturning (5 minutes)\n\n"

    assert preview(overview + "Sit down.\n\n[silence 5 min]\n\nFeel the breath.\n\n[bell]")["may_be_a_plan"] is False


def test_a_plan_that_has_become_a_class_is_not_offered_again():
    assert preview(as_class("Talk (20 min)\nYoga (30 min)"))["may_be_a_plan"] is False


def test_a_part_that_is_named_after_a_practice_is_offered_that_practice():
    pieces = preview(as_class("Body scan, lying down (45 min)\nBreath and movement (10 min)"))["pieces"]

    assert [piece.get("matches") for piece in pieces if piece["kind"] == "activity"] == ["A body scan", None]


WEEK = """# Week one

## Timing

- Welcome - 10 minutes
- Raisin exercise - 20 minutes
- Inquiry - 15 minutes
- Body scan - 40 minutes
- Inquiry - 15 minutes

## Aims

Help the group to arrive.

## The raisin (20 minutes)

Give everyone two raisins, and ask about
allergies first.

![A raisin](picture:0123456789abcdef0123456789abcdef)

Let them look for a long time.

## Inquiry

Ask what they noticed.

## Body scan

Some will sleep. Allow 5 minutes to settle.

## Inquiry

Ask who slept.

## Home practice

- Body scan, 40 min
- One mindful meal, 15 min
"""


def test_a_manuals_prose_goes_under_the_part_that_it_is_about_and_is_never_shown():
    steps = read_script(as_class(WEEK)).steps

    assert [(step.text, step.note) for step in steps] == [
        ("Welcome", "Timing\nAims\nHelp the group to arrive."),
        ("Raisin exercise", "The raisin (20 minutes)\nGive everyone two raisins, and ask about allergies first."),
        ("A raisin", "Let them look for a long time."),
        ("Inquiry", "Ask what they noticed."),
        ("Body scan", "Some will sleep. Allow 5 minutes to settle."),
        ("Inquiry", "Ask who slept.\nHome practice\nBody scan, 40 min\nOne mindful meal, 15 min"),
    ]


def test_with_no_times_the_headings_are_parts_that_wait_for_a_length():
    text = "# Week two\n\n## Materials\n\nMats.\n\n## Yoga\nTime: about 40 minutes\n\n### Standing\n\nGo slowly."
    text += "\n\n## Talk\n\nBe brief."

    steps = read_script(drafts.as_first_class(text)).steps

    assert [(step.text, step.seconds, step.note) for step in steps] == [
        ("Yoga", 2400, "Materials\nMats.\nStanding\nGo slowly."), ("Talk", None, "Be brief."),
    ]  # fmt: skip


def test_a_note_that_is_marked_to_be_shown_is_spoken_with_its_pauses_and_keeps_the_notes_under_it():
    corrected = plan("Yoga (30 min)\nStand tall. (pause 10s) Sit.\nWatch the knees.\nClosing Words\nTalk (20 min)")
    for line in corrected["parts"][0]["lines"][::2]:
        line["shown"] = True

    text = drafts.edited(drafts.Edit.model_validate({"text": "", "do": "make_class", "plan": corrected}))["text"]

    assert [(step.kind, step.text, step.note) for step in read_script(text).steps[1:-1]] == [
        ("say", "Stand tall.", "Watch the knees."), ("silence", "", ""), ("say", "Sit.", ""),
        ("say", "Closing Words", ""),
    ]  # fmt: skip


@pytest.mark.parametrize("name", ["self-forgiveness-workshop", "second-evening"])
def test_a_class_goes_through_the_table_unchanged(name):
    entry = practices()[name]

    assert built_in_library().script(drafts.as_first_class(entry.text)) == entry.script


@pytest.mark.parametrize("name", [name for name, entry in practices().items() if not entry.script.is_class])
def test_there_is_no_doubt_about_a_meditation(name):
    assert not preview(practices()[name].text)["may_be_a_plan"]


PLAN_WORDS = [
    "9:00",
    "10:30",
    "2 pm",
    "noon",
    "-",
    "–",
    "\t",
    "|",
    "\n",
    "\n\n",
    "- ",
    "## ",
    "# ",
    "(",
    ")",
    "20 min",
    "1 hour",
    "Total",
]


@given(
    lists(
        sampled_from([*PLAN_WORDS, "Break", "Yoga", "End", "Time", "0:00", "45", "Tell nobody this.", "Week 2"]),
        max_size=40,
    )
)
def test_any_text_makes_a_class_in_which_nothing_is_spoken(words):
    text = " ".join(["Sit.\n", *words])

    assert {step.kind for step in read_script(drafts.as_first_class(text)).steps} <= {"activity", "recess"}


def test_a_heading_leads_back_to_its_part_though_it_is_worded_a_little_differently():
    text = "Sitting - 30 min\nHome practice review - 20 min\nTalk - 20 min\n\n## Reviewing the home practice\n\nAsk."
    text += "\n\n## Talk\n\nBe brief.\n\n## Home practice\n\nSit daily."

    notes = [step.note.splitlines()[-1:] for step in read_script(as_class(text)).steps]

    assert notes == [[], ["Ask."], ["Sit daily."]]


@pytest.mark.parametrize(
    ("row", "name", "minutes"),
    [
        ("Yoga (30 min)\nKeep Bill to 2 minutes", "Yoga", 30),
        ("Yoga, and ask Bob about his knee (30 min)", "Yoga", 30),
        ("Yoga, 30 minutes. Remind Bob that he owes for March.", "Yoga", 30),
        ("Yoga: Floor poses (30 min)", "Yoga: Floor poses", 30),
        ("Body scan, lying down (30 min)", "Body scan, lying down", 30),
        ("Dragon (4 min each side)", "Dragon", 8),
    ],
)
def test_a_name_holds_no_remark_since_screens_show_it(row, name, minutes):
    assert parts(f"Welcome (10 min)\n{row}\nInquiry (20 min)")[1:-1] == [("activity", name, minutes)]


def test_the_last_part_lasts_until_the_end_that_the_top_gives():
    assert parts("Tuesday, 18:00-19:30\n\n18:00 Yoga\n18:50 Sitting")[-1] == ("activity", "Sitting", 40)


@pytest.mark.parametrize(
    ("prose", "is_in_doubt"), [("Anne lost her husband in May.", True), ("Feel your feet.", False)]
)
def test_headings_over_prose_that_speaks_to_nobody_may_be_a_plan(prose, is_in_doubt):
    text = "# Evening five\n" + "".join(f"\n## {name}\n\n{prose}\n" for name in ("Arriving", "Sharing", "Closing"))

    assert preview(text)["may_be_a_plan"] is is_in_doubt
