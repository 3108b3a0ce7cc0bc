"""The cues of a class, and the editor's changes to them."""

import json

import pytest

from stillroom.refusal import Refusal
from stillroom.script import drafts
from stillroom.script.built_in import built_in_library, practices
from stillroom.script.reading.reader import read_script
from stillroom.script.writer import write_script


def steps(text):
    return built_in_library().script(text).as_json()["steps"]


def edited(text, do, **details):
    return drafts.edited(drafts.Edit(text=text, do=do, **details))["text"]


@pytest.mark.parametrize(
    ("line", "step"),
    [
        ("[activity 20 min] Walking outside", {"kind": "activity", "text": "Walking outside", "seconds": 1200}),
        ("[Activity 1 h 30 min] Yoga", {"kind": "activity", "text": "Yoga", "seconds": 5400}),
        ("[activity] Questions", {"kind": "activity", "text": "Questions", "seconds": None}),
        ("[recess 15 min] Tea is in the hall.", {"kind": "recess", "text": "Tea is in the hall.", "seconds": 900}),
        ("[recess 5 min]", {"kind": "recess", "seconds": 300}),
        ("[pairs 3 min x8] Well?", {"kind": "pairs", "text": "Well?", "seconds": 180, "speakers": 8}),
        ("[word] One word", {"kind": "word", "text": "One word"}),
        ("[break 3s]", {"kind": "silence", "seconds": 3}),
    ],
)
def test_a_cue_is_read_without_a_warning(line, step):
    assert (steps(line), read_script(line).warnings) == ([step], ())


@pytest.mark.parametrize(
    "line", ["[activity 900 hours] Talk", "[activity 0 min] Talk", "[recess 5 h] Lunch", "[pairs 3 min x9] Talk"]
)
def test_an_absurd_length_or_size_is_named_by_its_line_and_keeps_its_words(line):
    script = read_script(f"Welcome.\n\n{line}")

    assert [warning.line for warning in script.warnings] == [3]
    assert script.steps[1].text == line.rpartition(" ")[2]


def test_a_pace_lasts_until_the_next_or_the_end_of_the_script_that_holds_it():
    text = "One.\n\n[pace timed]\nTwo.\n\n## Later\nThree.\n\n[pace led]\nFour.\n\n[pace room]\nFive."

    assert [step.get("pace") for step in steps(text)] == [None, "timed", "timed", "led", None]


def test_a_section_of_a_class_that_holds_only_a_note_is_kept():
    script = read_script(
        "## Talk\n[activity 10 min] Why?\n\n## Hand out the mats\n> They are in the hall.\n\n## End\n[bell]"
    )

    assert [(part["name"], part["planned"]) for part in script.agenda] == [
        ("Talk", 600_000), ("Hand out the mats", 0), ("End", 4000),
    ]  # fmt: skip
    assert (script.steps[1].section, script.steps[1].note) == ("Hand out the mats", "They are in the hall.")


@pytest.mark.parametrize("name", practices())
def test_a_download_reads_back_to_the_same_steps_with_no_library(name):
    script = practices()[name].script

    assert read_script(write_script(script)).steps == script.steps


@pytest.mark.parametrize("kind", ["activity", "recess", "word", "practice", "pace", "section", "about"])
def test_each_cue_is_added_by_a_button_and_draws_no_warning(kind):
    pieces = json.loads(drafts.preview(edited("Welcome.\n\nGoodbye.", "add", kind=kind, piece=0)))["pieces"]

    assert [(piece["kind"], piece["remarks"]) for piece in pieces] == [("say", []), (kind, []), ("say", [])]


def test_a_moved_part_takes_its_notes_and_its_pace_with_it():
    text = "# Evening\n\n## A\n> Slowly.\nOne.\n\n## B\n[pace timed]\nTwo.\n\n## C\nThree."

    moved = steps(edited(text, "move", part=0, to=2))

    assert [(step["section"], step.get("pace"), step.get("note")) for step in moved] == [
        ("B", "timed", None), ("C", "timed", None), ("A", None, "Slowly."),
    ]  # fmt: skip


@pytest.mark.parametrize(("part", "to"), [(part, to) for part in range(9) for to in (0, 4, 8)])
def test_moving_a_part_of_a_class_changes_nothing_but_the_order(part, to):
    text = practices()["second-evening"].text
    before = steps(text)
    order = list(dict.fromkeys(step["section"] for step in before))
    order.insert(to, order.pop(part))

    assert steps(edited(text, "move", part=part, to=to)) == sorted(
        before, key=lambda step: order.index(step["section"])
    )


def test_a_part_that_is_gone_is_not_moved():
    with pytest.raises(Refusal, match="no longer there"):
        edited("## A\nOne.\n\n## B\nTwo.", "move", part=2, to=0)
