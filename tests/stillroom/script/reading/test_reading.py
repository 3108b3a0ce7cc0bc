"""Whole scripts: titles, headings, notes and plain prose, and what holds for any text."""

import re
import textwrap
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stillroom.refusal import Refusal
from stillroom.script.built_in import practices
from stillroom.script.kinds import Bell, Journal, Pairs, Poll, Reflect, Say, Silence
from stillroom.script.reading.reader import read, read_script
from stillroom.script.script import Script
from stillroom.script.writer import write_script
from tests.support import documents
from tests.support.scripts import EXPECTED, SAMPLES, outline


@pytest.mark.parametrize(
    "heading",
    ["## Closing", "**Closing**", "Closing:", "CLOSING", "Closing", "Closing\n-------", "Closing (2 minutes)",
     "**Closing** (2 minutes)", "Part 2: Closing", "## Closing\n(2 minutes)"],
)  # fmt: skip
def test_a_heading_and_its_duration_are_not_steps(heading):
    steps = read_script(f"Sit down.\n\nBe still.\n\n{heading}\n\nStand up.").steps

    assert [step.text for step in steps] == ["Sit down.", "Be still.", "Stand up."]
    assert "closing" in steps[2].section.lower()


@pytest.mark.parametrize("line", ["Say to yourself:", "Repeat:", "BREATHE IN", "May I be well", "**Let it go.**"])
def test_a_short_spoken_line_is_not_a_heading(line):
    assert outline(f"Sit down.\n\nBe still.\n\n{line}\n\nStand up.")[2] == line.strip("*")


def test_a_heading_may_sit_directly_on_its_text():
    assert read_script("Sit.\n\nThe Feet\nFeel your toes.").steps[1] == Say("Feel your toes.", section="The Feet")


def test_phrases_quoted_after_a_colon_are_flagged_as_perhaps_speech():
    assert [warning.line for warning in read_script("Say these:\n\n> May I be safe.\n\nRest.").warnings] == [3]


def test_verse_without_full_stops_is_all_spoken():
    verse = ["Soft belly", "Warm hands", "Heavy feet"]

    assert outline("\n\n".join(verse)) == verse


@pytest.mark.parametrize(
    "note",
    ["> Go slowly", "Note to facilitator: Go slowly.", "**Teacher's note:** Go slowly.", "[Facilitator: Go slowly]",
     "(Note: Go slowly)", "*Facilitator: Go slowly*", "Notes:\n- Dim the lights.\n- Go slowly.\n",
     "Note: keep your voice low and leave room.\nGo slowly, and watch for anyone who seems\nupset.\n",
     "Hinweis für die Leitung: Go slowly.", "> Keep the bell near you and\n> Go slowly."],
)  # fmt: skip
def test_a_note_goes_with_the_next_step_and_is_not_spoken(note):
    first, second = read_script(f"Sit down.\n\n{note}\nStand up.").steps

    assert (first.note, "Go slowly" in second.note, second.text) == ("", True, "Stand up.")


@pytest.mark.parametrize(
    ("sentence", "seconds"),
    [
        ("Rest here for a while.", 30),
        ("Sit in silence for two minutes.", 120),
        ("Sit down. Pause 10 seconds.", 10),
        ("Take a few moments to notice.", 30),
        ("Verweile einen Moment.", 30),
        ("Quédate aquí un rato.", 30),
        ("Restez ainsi quelques instants.", 30),
    ],
)
def test_an_invitation_keeps_its_words_and_suggests_a_silence(sentence, seconds):
    text = f"Hello.\n\n{sentence}"

    assert outline(text) == ["Hello.", sentence]
    assert [warning.line for warning in read_script(text).warnings] == [3]
    assert read(text).pieces[1].remarks[0].seconds == seconds
    assert read_script(f"{text} (pause)").warnings == ()


def test_timestamps_are_left_out_with_one_mention():
    script = read_script("# Rest\n\n[0:00] Sit down.\n[0:20] Be still.\n[1:05] Stand up.")

    assert [step.text for step in script.steps] == ["Sit down.", "Be still.", "Stand up."]
    assert [(warning.line, str(warning.message)) for warning in script.warnings] == [
        (3, "Times that open a line, such as 0:00, are not spoken and are not silences.")
    ]


def test_a_long_paragraph_is_split_at_its_sentences():
    paragraph = " ".join(f"Dr. Rao counted breath number {number} and let it go." for number in range(20))

    passages = outline(paragraph)

    assert " ".join(passages) == paragraph
    assert all(len(passage) <= 280 and passage.endswith("go.") for passage in passages)


def test_a_poll_without_options_is_a_reflection_and_says_so():
    script = read_script("[poll] Which?\n\nThank you.")

    assert ([step.kind for step in script.steps], len(script.warnings)) == (["reflect", "say"], 1)


@pytest.mark.parametrize(
    "lines",
    [
        ["May I be safe.", "May I be well."],
        ["May you be free from inner and outer harm", "May you be well"],
        ["Soft Belly", "Warm Hands", "Heavy Feet"],
        ["Breathing in, the body settles,", "breathing out, it lets go,", "and there is nothing to do."],
        ["the breath comes in", "the breath goes out", "nothing here needs to be made into anything"],
        ["Möge ich sicher sein,", "Möge ich gesund sein."],
        ["Que je sois en paix", "Que mon cœur s'ouvre"],
    ],
)
def test_verse_keeps_its_lines(lines):
    verse = "\n".join(lines)

    assert outline(f"Sit down.\n\nSay these.\n\n{verse}\n\nRest.") == ["Sit down.", "Say these.", verse, "Rest."]


@pytest.mark.parametrize(
    "prose",
    [
        *documents.PARAGRAPHS,
        "Spüre einen Moment lang deinen ganzen Körper, die Schultern, den Rücken und beide Hände. Lass den Atem "
        "kommen und gehen, wie eine Welle am Strand, ohne jede Absicht.",
    ],
)
def test_prose_is_joined_at_whatever_width_it_was_wrapped(prose):
    for width in range(30, 100):
        assert outline(f"{textwrap.fill(prose, width)}\n\n{'A much longer line. ' * 9}")[0] == prose, width


def test_a_line_that_ends_in_a_backslash_keeps_its_break_in_speech_and_questions():
    assert outline("Be still,\\\nand know.\n\n[reflect] What came?\\\nWhat went?") == [
        "Be still,\nand know.",
        "What came?\nWhat went?",
    ]


def test_long_verse_is_split_between_its_lines():
    lines = [f"May I be well in way {number}" for number in range(25)]

    passages = outline("\n".join(lines))

    assert ("\n".join(passages).splitlines(), len(passages)) == (lines, 3)


@pytest.mark.parametrize("marker", ["", "- ", "• ", "•", "\uf0b7\t", "➢ ", "* ", "1. "])
@pytest.mark.parametrize("dress", ["{}", "**{}**"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("lead", ["These may visit you:", "Five things may visit."])
def test_no_item_of_a_list_is_taken_for_a_heading(marker, dress, gap, lead):
    items = ["Wanting More", "Pushing Away", "Going Dull"]
    listed = gap.join(marker + dress.format(item) for item in items)

    shown = "\n".join(outline("Sit down.\n\n" * 9 + f"{lead}\n\n{listed}\n\nGreet each one."))

    assert [line.removeprefix("1. ") for line in shown.splitlines()][-4:-1] == items


@pytest.mark.parametrize(
    "overview",
    [
        "Overview:\n- Settling (2 min)\n- The breath (13 min)",
        "1. Settling - 2 minutes\n2. The breath - 13 minutes",
        "## Ablauf\n\nAnkommen (2 Minuten)\n\nAtem (13 Minuten)",
        "0:00-2:00 Settling\n2:00-15:00 The breath",
        "**Structure**\n\n* We settle in. (2 min)\n* We follow the breath. (13 min)",
    ],
)
def test_an_overview_is_a_note_and_its_lengths_are_not_silences(overview):
    text = f"# Sit\n\n{overview}\n\n## Settling\n\nFind your seat.\n\n(2 minutes)\n\nNow follow the breath."

    assert outline(text) == ["Find your seat.", 120, "Now follow the breath."]
    assert "overview" in str(read_script(text).warnings[0].message)


@pytest.mark.parametrize(
    "text",
    ["Breathe. (2 minutes)\nListen. (3 minutes)\nNow come slowly back to the room, the light and the people in it.",
     "Sit. (pause)\n\n- In the belly (2 min)\n- In the chest (3 min)\n\nNow let the belly and the chest be."],
)  # fmt: skip
def test_lengths_in_the_script_itself_stay_silences(text):
    assert [length for length in outline(text) if isinstance(length, int)] == [120, 180]


@pytest.mark.parametrize(
    "direction",
    ["\n\n(Dim the lights)\n\n", " (The leader reads slowly.) ", "\n[Wait until the room is quiet]\n",
     "\n\n*Give participants time to settle.*\n\n", " (Die Kursleitung spricht leise.) "],
)  # fmt: skip
def test_a_direction_to_the_reader_is_a_note(direction):
    first, second = read_script(f"Sit down.{direction}Stand up.").steps

    assert (first.text, second.note, second.text) == ("Sit down.", direction.strip("\n *()[]"), "Stand up.")


@pytest.mark.parametrize(
    "top",
    ["HARBOUR STREET GROUP\n\n# Gladness", "\\newpage\n# Gladness", "<!-- draft -->\n# Gladness {#top}",
     '---\ntitle: "Gladness"\nauthor: The group\n---'],
)  # fmt: skip
def test_neither_a_letterhead_nor_typesetting_is_the_title(top):
    script = read_script(f"{top}\n\nSit down.")

    assert (script.title, [step.text for step in script.steps]) == ("Gladness", ["Sit down."])


def same(one, other):
    return replace(one, warnings=()) == replace(other, warnings=())


@pytest.mark.parametrize("name", [*EXPECTED, *practices()])
def test_every_sample_and_practice_reads_back_the_same_after_download(name):
    script = practices()[name].script if name in practices() else read_script((SAMPLES / name).read_text("utf-8"))

    assert same(read_script(write_script(script)), script)


TRICKY = [
    "pause",
    "Pause.",
    "(pause)",
    "[bell]",
    "Note:",
    "Credit:",
    "#",
    ">",
    "-",
    "1.",
    "0:30",
    "Arriving:",
    "平静",
    "?",
]
phrases = st.lists(st.sampled_from([*TRICKY, "rest", "Here", "now."]), min_size=1, max_size=6).map(" ".join)
seconds = st.integers(1, 7200) | st.sampled_from([0.5, 2.25])
bare_steps = st.one_of(
    *(st.builds(kind, phrases) for kind in (Say, Reflect, Journal)),
    st.builds(Say, st.lists(phrases, min_size=2, max_size=4).map("\n".join)),
    st.builds(Poll, phrases, options=st.lists(phrases, min_size=2, max_size=4).map(tuple)),
    st.builds(Silence, seconds=st.none() | seconds),
    st.builds(lambda least, more: Silence(seconds=least, max_seconds=least + more), seconds, seconds),
    st.builds(Pairs, phrases, seconds=seconds, speakers=st.integers(2, 3)),
    st.builds(Bell, strikes=st.integers(1, 108)),
)
steps = st.builds(replace, bare_steps, note=st.lists(phrases, max_size=2).map("\n".join), section=phrases)


@pytest.mark.slow
@settings(max_examples=300)
@given(st.builds(Script, phrases, st.lists(steps, min_size=1, max_size=6).map(tuple), st.just("") | phrases))
def test_writing_then_reading_gives_the_same_steps(script):
    assert same(read_script(write_script(script)), script)


MARKS = [*'[](){}<>*_-—#>:.,!"\\', "\n", "\n", "\n\n", "\n\n", "...", "**", "- ", "1. ", "0:30", "10", "s", "Note:"]
MARKS += ["~~", "\\\n", "• ", "____", "<!--", "-->", "\\newpage", "(2 min)", "Overview", "[left out: page footer]"]
CUES = ["pause", "Pause", "bell", "seconds", "[reflect]", "[poll]", "[say]", "(pause)", '<break time="1s"/>']
WORD = object()
messy_texts = st.lists(st.sampled_from([*MARKS, *CUES, *[" "] * 8, *[WORD] * 20]), max_size=40).map(
    lambda parts: "".join(
        f" {'Zz'[at % 2]}q{chr(97 + at % 26)}{at} " if part is WORD else part for at, part in enumerate(parts)
    )
)


@pytest.mark.slow
@settings(max_examples=600)
@given(messy_texts)
def test_every_word_of_any_text_is_shown_in_order_or_is_in_a_note_heading_cue_or_warning(text):
    def words(text):
        return re.findall(r"[Zz]q[a-z]\d+", text)

    reading = read(text)
    left_out = words(" ".join(str(piece.remarks[0].message) for piece in reading.pieces if piece.left_out))
    kept = [
        " ".join([step.text, *step.choices, step.note]) if step else piece.text
        for piece in reading.pieces
        for step in piece.steps or [None]
        if not piece.left_out
    ]

    assert words(" ".join(kept)) == [word for word in words(text) if word not in left_out]
    if reading.steps:
        told = " ".join(str(warning.message) for warning in reading.script.warnings)
        assert set(words(write_script(reading.script) + told)) == set(words(text))


@pytest.mark.slow
@settings(max_examples=400)
@given(st.text() | messy_texts)
def test_any_text_is_refused_clearly_or_survives_a_download(text):
    try:
        script = read_script(text)
    except Refusal as refusal:
        script = str(refusal.message)

    assert "no words" in script if isinstance(script, str) else read_script(write_script(script)).steps == script.steps


def test_a_long_heading_is_not_repeated_on_each_step_and_is_not_lost():
    heading = "far " * 10_000 + "away"

    script = read_script(f"# Title\n\n## {heading}\n\n" + "Breathe in.\n\n" * 100)

    assert {step.section for step in script.steps} == {"far " * 49 + "far…"}
    assert [step.note for step in script.steps[:2]] == [heading, ""]
    assert read_script(write_script(script)).steps == script.steps
