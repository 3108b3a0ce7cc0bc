"""Reading and writing `[scale]`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stillroom.refusal import Refusal
from stillroom.script.drafts import Edit, edited
from stillroom.script.reading.reader import read_script
from stillroom.script.writer import write_script
from stillroom.validation import parse


def scale_in(text):
    (step,) = read_script(text).steps
    return step


def test_a_questionnaire_has_its_range_labels_and_items():
    script = read_script(
        "[scale 1-5 Almost never / Almost always] In the past week\n"
        "- I was patient with myself\n- I dwelt on what I did wrong (reversed)"
    )

    assert script.as_json()["steps"] == [
        {
            "kind": "scale",
            "text": "In the past week",
            "low": 1,
            "high": 5,
            "labels": ["Almost never", "Almost always"],
            "items": [
                {"text": "I was patient with myself", "reversed": False},
                {"text": "I dwelt on what I did wrong", "reversed": True},
            ],
        }
    ]
    assert script.warnings == ()


@pytest.mark.parametrize(
    ("bracket", "low", "high", "labels", "is_remarked_on"),
    [
        ("scale", 1, 5, [], False),
        ("scale 0-10", 0, 10, [], False),
        ("Scale: 1–7 Gar nicht/Völlig", 1, 7, ["Gar nicht", "Völlig"], False),
        ("scale -3 to +3 Worse / Same / Better", -3, 3, ["Worse", "Same", "Better"], False),
        (
            "scale 1-3 Never / Now and/or then / 2 times a day",
            1,
            3,
            ["Never", "Now and/or then", "2 times a day"],
            False,
        ),
        ("scale Calm / Stirred up (very)", 1, 5, ["Calm", "Stirred up (very)"], False),
        ("scale 0-100", 0, 10, [], True),
        ("scale 5-1 Low / High", 1, 5, ["Low", "High"], True),
        ("scale 7", 1, 5, [], True),
        ("scale 1-4 Low / Middle / High", 1, 4, ["Low", "High"], True),
        ("scale 1-5 Low", 1, 5, [], True),
    ],
)
def test_a_range_is_read_as_people_write_it_or_remarked_on(bracket, low, high, labels, is_remarked_on):
    script = read_script(f"[{bracket}] How settled do you feel?")

    (step,) = script.as_json()["steps"]
    assert (step["low"], step["high"], step["labels"], step["items"]) == (low, high, labels, [])
    assert bool(script.warnings) == is_remarked_on


@pytest.mark.parametrize("mark", ["(reversed)", "(R)", "[r]", "(Reverse scored)", "(umgekehrt)", "(inversé)"])
def test_an_item_is_reversed_as_questionnaires_mark_it(mark):
    items = scale_in(f"[scale] Lately\n\n1. I rush (rarely)\n2. I dwell. {mark}").items

    assert [(item.text, item.reversed) for item in items] == [("I rush (rarely)", False), ("I dwell.", True)]


def test_a_direction_that_starts_with_the_word_is_no_scale():
    assert [step.kind for step in read_script("[Scale back the effort] Now rest.").steps] == ["say"]


def test_items_past_the_limit_and_missing_words_are_remarked_on():
    script = read_script("[scale 1-5 No / Yes]\n" + "".join(f"- Statement {number}\n" for number in range(41)))

    assert (script.steps[0].text, len(script.steps[0].items)) == ("No – Yes", 40)
    assert "up to 40 statements" in str(script.warnings[0].message)
    assert "what people should rate" in str(script.warnings[0].message)


def test_scales_are_the_same_by_their_words_range_and_items_alone():
    measure = scale_in("[scale 1-5 Low / High] How calm?\n- One").measure
    same = ["[scale 1-5] how  calm\n- one.", "## Later\n> A note\n[scale 1-5 No / Yes] How calm?\n- One"]
    other = ["[scale 0-5] How calm?\n- One", "[scale 1-5] How calm?\n- One (R)", "[scale 1-5] How warm?\n- One"]

    assert [scale_in(text).measure == measure for text in same + other] == [True] * 2 + [False] * 3


PHRASES = st.sampled_from(
    ["Never", "Yes / no", "Très [souvent]", "3 times", "<b>Often</b>", "(pause)", "とても", "a\\"]
)


@given(st.integers(-5, 5), st.integers(1, 10), st.lists(PHRASES, min_size=2, max_size=2), st.lists(st.booleans()))
def test_what_the_editors_form_writes_reads_back_and_downloads_the_same(low, steps, labels, reversals):
    items = [{"text": f"I am {number}.", "reversed": is_reversed} for number, is_reversed in enumerate(reversals[:40])]
    form = {"text": "Lately", "low": low, "high": low + steps, "labels": labels, "items": items}

    script = read_script(edited(parse(Edit, {"text": "[scale] Old", "do": "set_scale", "scale": form}))["text"])

    (step,) = script.as_json()["steps"]
    assert ({**step, "labels": labels}, len(step["labels"]), script.warnings) == ({"kind": "scale", **form}, 2, ())
    assert read_script(write_script(script)).steps == script.steps


def test_the_form_refuses_a_range_of_too_many_points():
    form = {"text": "Lately", "low": 0, "high": 11, "labels": [], "items": []}

    with pytest.raises(Refusal, match="2 to 11 points"):
        parse(Edit, {"text": "[scale] Old", "do": "set_scale", "scale": form})
