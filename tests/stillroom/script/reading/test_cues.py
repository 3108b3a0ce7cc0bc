"""Every way of marking a silence or a bell, and what only looks like one."""

import pytest

from stillroom.script.reading.reader import read_script
from tests.support.scripts import outline

LENGTHS = {
    None: [
        "pause",
        "Long pause",
        "silence",
        "pause for a few moments",
        "pause a few seconds",
        "kurze Pause",
        "very long pause",
        "Stille",
    ],
    0.5: ["pause 500ms", "pause half a second", "pause 0.5 s", "pause .5s"],
    10: ["pause 10s", "PAUSE: 10 sec", "10-second pause", "a ten second silence", "wait 10 seconds", 'pause 10"'],
    11: ["pausa de once segundos"],
    17: ["pause de dix-sept secondes"],
    21: ["silence de vingt et une secondes"],
    25: ["pause twenty-five seconds", "pause twenty five seconds", "pausa de veinticinco segundos"],
    30: [
        "pause half a minute",
        "pause ½ min",
        "pause 1/2 minute",
        "0:30",
        "pause .5 min",
        "une trentaine de secondes de silence",
        "eine halbe Minute Stille",
        "medio minuto",
    ],
    45: ["fünfundvierzig Sekunden Pause", "cuarenta y cinco segundos de silencio", "three quarters of a minute"],
    60: ["a minute of silence", "eine Minute Stille", "une minute de silence", "pausa de un minuto", "pause 1'"],
    75: ["soixante-quinze secondes", "pause 1 min 15 s", "pause 1m15s", "1 minute and 15 seconds", "pause 1:15"],
    90: [
        "a minute and a half",
        "one and a half minutes",
        "pause one-and-a-half minutes",
        "pause 1½ minutes",
        "pause 1 1/2 min",
        "Pause 1,5 Minuten",
        "anderthalb Minuten",
        "eineinhalb Minuten Stille",
        "un minuto y medio",
        "minuto y medio de silencio",
        "une minute et demie",
        "pause 1 min 30",
        "quatre-vingt-dix secondes",
    ],
    900: ["eine Viertelstunde Stille"],
    120: [
        "zweiminütige Pause",
        "Pause ca. 2 Min.",
        "sit in silence for two minutes",
        "silence d'environ 2 mn",
        "pause ~2 min",
    ],
    (5, 10): [
        "pause 5-10s",
        "pause 5–10 seconds",
        "five to ten seconds",
        "pause five-ten seconds",
        "5 bis 10 Sekunden",
    ],
    (30, 60): ["pause 30 seconds to 1 minute", "pause 30s - 1min", "pause between thirty and sixty seconds"],
    (60, 120): ["a minute or two", "one or two minutes", "une à deux minutes", "de 1 a 2 minutos", "pause 1:00-2:00"],
}
BELLS = {
    1: ["bell", "Ring the bell once", "soft chime", "singing bowl", "Klangschale anschlagen", "son de cloche"],
    2: ["ding ding", "ring the bell twice", "two bells", "Gong zweimal", "toca la campana dos veces", "bell, bell"],
    3: [
        "🔔🔔🔔",
        "bell x3",
        "3x gong",
        "bell ×3",
        "strike the bowl three times",
        "drei Gongschläge",
        "trois coups de cloche",
    ],
}


@pytest.mark.parametrize(("cue", "length"), [(cue, length) for length, cues in LENGTHS.items() for cue in cues])
def test_a_length_is_read_however_it_is_spelled(cue, length):
    assert outline(f"Before. ({cue}) After.") == ["Before.", length, "After."]


@pytest.mark.parametrize(("cue", "strikes"), [(cue, strikes) for strikes, cues in BELLS.items() for cue in cues])
@pytest.mark.parametrize("form", ["Before. [{}] After.", "Before.\n\n{}\n\nAfter."])
def test_a_bell_is_read_with_its_count(form, cue, strikes):
    assert outline(form.format(cue)) == ["Before.", f"bell x{strikes}", "After."]


@pytest.mark.parametrize(
    "form",
    ["[%s]", "(%s)", "{%s}", "<%s>", "[[%s]]", "((%s))", "【%s】", "（%s）", "\\[%s\\]", "**[%s]**", "_(%s)_", "(%s).",
     "*%s*", "**%s**", "_%s_", "~%s~", "- %s -", "— %s —", "--%s--", "- (%s) -"],
)  # fmt: skip
@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
@pytest.mark.parametrize(("cue", "length"), [("Pause 20 seconds", 20), ("pause", None)])
def test_a_cue_is_found_in_any_marks_and_in_mid_paragraph(form, gap, cue, length):
    assert outline(gap.join(["Breathe in.", form % cue, "Let go."])) == ["Breathe in.", length, "Let go."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Breathe in – pause – and out.", ["Breathe in", None, "and out."]),
        ("Breathe in. PAUSE Breathe out.", ["Breathe in.", None, "Breathe out."]),
        ("Breathe in *pause 5s* and out.", ["Breathe in", 5, "and out."]),
        ("Breathe in\nPause\nBreathe out", ["Breathe in", None, "Breathe out"]),
        ("Breathe in\npause\nbreathe out", ["Breathe in", None, "breathe out"]),
        ("Breathe in PAUSE breathe out.", ["Breathe in", None, "breathe out."]),
        ("Breathe in (4 seconds) and out.", ["Breathe in", 4, "and out."]),
        ("[Pause] 30 seconds\n(Pause) (10 seconds)\n(Bell) x3", [30, 10, "bell x3"]),
        ("(ring bell after 5 minutes)", [300, "bell x1"]),
        ("## Silence\n\n(5 minutes)\n\nEnd.", [300, "End."]),
        ("Rest.\n... pause ...\nGo on.", ["Rest.", None, "Go on."]),
        ("Rest.\nPause for a few\nmoments.\nGo on.", ["Rest.", None, "Go on."]),
        ("Rest.\nPause (30 seconds)\nGo on.", ["Rest.", 30, "Go on."]),
        ("Rest.\n*30 seconds*\nGo on.", ["Rest.", 30, "Go on."]),
        ("Inhale (4 seconds)\nHold (4 seconds)", ["Inhale", 4, "Hold", 4]),
        ("Rest. [Ring the bell, then pause 10 seconds]", ["Rest.", "bell x1", 10]),
        ("Rest.\n[0:30]\nGo on.\n[1:00]\nEnd.", ["Rest.", 30, "Go on.", 60, "End."]),
        ('Hi &amp; bye. <break time="10s"/>\n\n<break time="2.5s"/><break time=\'500ms\'/>', ["Hi & bye.", 13]),
        ("[silence 10s]\n[silence 10s]", [10, 10]),
        ("0:00 Welcome.\n0:45 - Settle.\n(2:10) Finish.", ["Welcome.", "Settle.", "Finish."]),
        ("[0:00]\nWelcome.\n[0:45]\nSettle.", ["Welcome.", "Settle."]),
        ("0:15 breathe in.\n0:30 breathe out.", ["breathe in.", "breathe out."]),
        ("7:00 comes early.\n\n12:30 finds you here.", ["7:00 comes early.", "12:30 finds you here."]),
    ],
)
def test_other_shapes_of_cue(text, expected):
    assert outline(text) == expected


@pytest.mark.parametrize(
    "speech",
    [
        "Pause and notice what is here.",
        "Let us pause for a moment.",
        "Listen to the bell.",
        "Breathe in... and out… slowly...",
        "Notice the gap (silence is fine too) between breaths.",
        "Cup your hands (like a bowl) in your lap.",
        "Sit in silence for two minutes.",
        "Rest.",
        "Wait.",
        "And now, silence.",
        "This practice is short (10 minutes) and needs no experience.",
        "Notice the gap (the pause) between breaths.",
        "The silence.",
        '"Pause."',
        "There is a gap — a pause — between breaths.",
        "Take 3-5 breaths (one at a time).",
        "10:30 is when we stop for tea.",
        "Die Pause gehört zum Atem.",
        "Le silence n'est pas un examen.",
        "Stay here (three breaths) and then go on.",
        "Feel your (ring) finger.",
        "Breathe. (Take three slow breaths.) Go on.",
        "Think of someone kind. (Perhaps a teacher, or a friend.)",
        "(If you like, you can close your eyes.)",
        "May ____ be well, and may ___ be safe.",
        "Say <b>hello</b> to 2 * 3 of them.",
    ],
)
def test_speech_stays_speech(speech):
    assert outline(speech) == [speech]


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("Take a *pause* here.", "Take a pause here."),
        ("*Silence* is not a test.", "Silence is not a test."),
        ("We go on without a\npause.\nNotice that.", "We go on without a pause. Notice that."),
        ("Mach eine kleine\nPause.", "Mach eine kleine Pause."),
        ("Listen.\nSilence\nis not a test.", "Listen. Silence is not a test."),
        ("Let go of self-\njudgment.", "Let go of self-judgment."),
        ("Any uncom-\nfortable feeling of well-\nbeing.", "Any uncomfortable feeling of well-being."),
        ("Hear the *ding* of it.", "Hear the ding of it."),
        ("Sit with \\_\\_\\_\\_.", "Sit with ____."),
        ("Let it ~~all~~ go~~es~~, and rest ~~now~~.", "Let it go, and rest."),
    ],
)
def test_emphasis_and_wrapping_do_not_make_a_cue(text, spoken):
    assert outline(text) == [spoken]


@pytest.mark.parametrize(
    ("cue", "length"),
    [
        ("(pause to let people settle)", None),
        ("[pause for three breaths]", None),
        ("(Pause 1 min, longer if calm)", 60),
        ("(pause 3 breaths)", None),
        ("*Pause for 2-3 slow breaths*", None),
        ("(drei Atemzüge)", None),
        ("(Pause, letting this sink in)", None),
    ],
)
def test_what_a_cue_says_besides_is_kept_as_a_note(cue, length):
    silence = read_script(f"Rest. {cue}").steps[1]

    assert (silence.kind, silence.seconds, silence.note) == ("silence", length, cue[1:-1])


@pytest.mark.parametrize("bracket", ["[dim the lights]", "{name}", "(Dim the lights)", "[pause 99 hours]", "[bell x0]"])
def test_an_unknown_bracket_is_kept_and_flagged_with_its_line(bracket):
    script = read_script(f"One.\n\nTwo.\n{bracket}")

    assert script.steps[-1].text == f"Two. {bracket}"
    assert [(warning.line, bracket in str(warning.message)) for warning in script.warnings] == [(4, True)]


def test_a_number_with_no_unit_is_seconds_and_says_so():
    script = read_script("[pause 10]")

    assert (script.steps[0].seconds, "read as seconds" in str(script.warnings[0].message)) == (10, True)
