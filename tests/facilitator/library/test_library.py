"""The built-in practices, and saving a script."""

import re

import pytest

from stillroom.script.built_in import practices
from stillroom.script.kinds import KINDS
from stillroom.script.pace import Pace
from stillroom.script.summary import summary_of

OWN_FORM = """# Title
Credit: after whom

## A section
> A note for the facilitator.
A paragraph is
one spoken step.

[silence 30s]
[silence]
[silence 1-2 min]
[bell x3]
[reflect] What did you notice?
[journal] What will you try next time?
[poll] What was closest?
- One option
- Another
"""


def test_a_script_in_stillrooms_own_form_is_saved_and_listed(facilitator):
    saved = facilitator.save(OWN_FORM)

    assert (saved["title"], saved["text"], saved["warnings"]) == ("Title", OWN_FORM, [])
    assert saved["steps"] == [
        {"section": "A section", **step}
        for step in [
            {"kind": "say", "text": "A paragraph is one spoken step.", "note": "A note for the facilitator."},
            {"kind": "silence", "seconds": 30},
            {"kind": "silence", "seconds": None},
            {"kind": "silence", "seconds": 60, "max_seconds": 120},
            {"kind": "bell", "strikes": 3},
            {"kind": "reflect", "text": "What did you notice?"},
            {"kind": "journal", "text": "What will you try next time?"},
            {"kind": "poll", "text": "What was closest?", "options": ["One option", "Another"]},
        ]
    ]
    assert facilitator.http.get(f"/api/scripts/{saved['id']}").json == saved
    listed = facilitator.http.get("/api/scripts").json["scripts"]
    assert (len(listed), listed[-1]) == (len(practices()) + 1, {"id": saved["id"], "title": "Title"})


@pytest.mark.parametrize(
    ("text", "status", "named"),
    [(" \n", 400, "no words"), ("word " * 200_001, 413, "1 MB"), ("Breathe.\n\n" * 2001, 413, "2,000 steps")],
    ids=["empty", "too many bytes", "too many steps"],
)
def test_a_script_past_a_limit_is_refused_by_name(facilitator, text, status, named):
    reply = facilitator.http.post("/api/scripts", json={"text": text})

    assert (reply.status_code, named in reply.json["message"]) == (status, True)
    assert len(facilitator.http.get("/api/scripts").json["scripts"]) == len(practices())


@pytest.mark.parametrize(
    ("name", "minutes"),
    [
        ("need-beneath-the-mistake", 13),
        ("forgiving-who-you-were", 21),
        ("tour", 2),
        ("arriving", 3),
        ("feet-on-the-floor", 2),
        ("the-breath", 10),
        ("body-scan", 20),
        ("kind-wishes", 15),
    ],
)
def test_a_practice_has_its_length_and_asks_nothing_before_its_bell(name, minutes):
    script = practices()[name].script
    kinds = [step.kind for step in script.steps]

    assert (round(Pace().total(script.steps) / 60_000), script.warnings) == (minutes, ())
    assert not any(step.is_question or step.kind == "journal" for step in script.steps[: kinds.index("bell")])


@pytest.mark.parametrize(
    ("name", "practice"),
    [("self-forgiveness-workshop", "need-beneath-the-mistake"), ("second-evening", "forgiving-who-you-were")],
)
def test_a_built_in_class_lasts_ninety_minutes_and_holds_its_practice_with_the_credit(name, practice):
    script, held = practices()[name].script, practices()[practice].script

    assert (round(Pace().total(script.steps) / 60_000), script.warnings, script.is_class) == (90, (), True)
    assert [step.text for step in script.steps if step.section == "Practice"] == [step.text for step in held.steps]
    assert script.credit == held.credit


def test_the_tour_and_the_workshop_have_every_kind_of_step_that_needs_no_file():
    steps = [*practices()["tour"].script.steps, *practices()["self-forgiveness-workshop"].script.steps]

    assert {step.kind for step in steps} == set(KINDS) - {"picture"}


def test_only_the_tour_has_a_minimum_of_one(facilitator):
    assert facilitator.open(script="tour").join().latest("welcome")["minimum"] == 1
    assert facilitator.open(script="arriving").join().latest("welcome")["minimum"] == 3


def test_grounding_never_mentions_the_breath():
    assert not any("breath" in step.text.lower() for step in practices()["feet-on-the-floor"].script.steps)


@pytest.mark.parametrize("options", [{"minimum": 0}, {"minimum": 21}, {"minimum": "3"}, {"pace": "fast"}])
def test_a_room_is_not_opened_with_a_bad_option(facilitator, options):
    reply = facilitator.http.post("/api/rooms", json={"script": "tour", **options})

    assert (reply.status_code, reply.json["message"].split(":")[0]) == (400, *options)


@pytest.mark.parametrize("language", ["de", "es", "fr"])
@pytest.mark.parametrize("name", ["need-beneath-the-mistake", "forgiving-who-you-were", "tour", "the-breath"])
def test_a_translated_sample_has_every_step_note_and_silence_of_the_english(name, language):
    english, translated = practices()[name], practices()[f"{name}_{language}"]

    def outline(entry):
        steps = entry.script.steps
        return [(one.kind, getattr(one, "seconds", 0), bool(one.note), len(one.choices)) for one in steps]

    assert (outline(translated), translated.script.warnings) == (outline(english), ())
    assert (bool(translated.script.credit), translated.default_minimum) == (
        bool(english.script.credit),
        english.default_minimum,
    )
    assert summary_of(translated.script).language == language


def shelves(facilitator, language):
    html = facilitator.http.get("/console/scripts", headers={"Accept-Language": language}).text
    return [re.findall(r'href="/console/scripts/([\w-]+)" dir', part) for part in html.split('id="other-languages"')]


def test_the_library_shows_the_samples_in_her_language_first(facilitator):
    (german, folded_in_german), (english, folded_in_english) = shelves(facilitator, "de"), shelves(facilitator, "en")

    assert german[:5] == [
        "need-beneath-the-mistake_de",
        "forgiving-who-you-were_de",
        "tour_de",
        "the-breath_de",
        "arriving",
    ]
    assert (len(german), len(english), "tour" in folded_in_german, "tour_de" in folded_in_english) == (
        10,
        10,
        True,
        True,
    )

    facilitator.open(script="the-breath_fr")
    assert shelves(facilitator, "de")[0][:2] == ["the-breath_fr", "need-beneath-the-mistake_de"]


def test_her_own_script_keeps_a_title_that_a_translated_sample_has_too(facilitator):
    with_the_sample = facilitator.save("# One\n[practice] Der Atem")
    facilitator.save("# Der Atem\nMeine Worte.")
    with_her_own = facilitator.save("# Two\n[practice] Der Atem")

    assert ([step["text"] for step in with_her_own["steps"]], with_her_own["warnings"]) == (["Meine Worte."], [])
    assert facilitator.http.get(f"/api/scripts/{with_the_sample['id']}").json["steps"] == with_the_sample["steps"]
    assert len(with_the_sample["steps"]) == len(practices()["the-breath_de"].script.steps)
