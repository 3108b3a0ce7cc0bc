"""What the worker does to sound, called directly."""

import re

import pytest

from stillroom.media.sound import bell
from stillroom.media.sound.mixing import write_recording
from stillroom.media.sound.outline import SAMPLES_A_SECOND, Outline
from stillroom.media.sound.speech import trimmed_and_levelled
from stillroom.media.sound.voice import require_english
from stillroom.refusal import Refusal
from stillroom.script.built_in import built_in_library, practices
from tests.support.server import ROOT
from tests.support.sound import decoded, hum, listen

pytestmark = pytest.mark.slow


def outline(text):
    return Outline.of(built_in_library().script(text))


@pytest.fixture
def record(tmp_path):
    def record(text):
        (target := tmp_path / "out.mp3").touch()
        speech = trimmed_and_levelled(hum(1).astype("float32"))
        length = write_recording(outline(text), lambda _words: iter([speech]), target)
        assert len(decoded(target.read_bytes())) / SAMPLES_A_SECOND == pytest.approx(length / 1000, abs=0.2)
        return target.read_bytes()

    return record


@pytest.mark.parametrize(
    ("between", "seconds"),
    [
        ("[silence 1 s]", 1),
        ("[silence 95 s]", 95),
        ("[silence 10-20 s]", 15),
        ("[silence]", 20),
        ("[silence 3 s]\n[journal] Write.\n[silence 4 s]", 7),
        ("[pairs 3 min] Talk.", 1.5),
        ("", 1.5),
    ],
)
def test_a_silence_is_as_long_as_written(record, between, seconds):
    before, after = listen(record(f"One.\n\n{between}\n\nTwo."))

    assert after.starts - before.ends == pytest.approx(seconds, abs=0.1)


def test_each_strike_is_heard_and_the_last_rings_out_without_clipping(record):
    sound = decoded(record("[bell x3]"))
    loudness = [
        sound[round(at * SAMPLES_A_SECOND) :][: SAMPLES_A_SECOND // 5].std() for at in (0.6, 4.3, 4.6, 8.3, 8.6)
    ]

    assert min(loudness[::2]) > 2 * max(loudness[1::2])
    assert abs(sound).max() < 1
    assert sound[-SAMPLES_A_SECOND:].std() < 0.001


def test_the_bell_is_the_one_that_the_room_hears():
    source = (ROOT / "static" / "shared" / "bell.js").read_text(encoding="utf-8")
    modes = re.findall(r"ratio: ([\d.]+), level: ([\d.]+), seconds: ([\d.]+)", source)

    assert f"FUNDAMENTAL_HZ = {bell.FUNDAMENTAL_HZ};" in source
    assert tuple(tuple(map(float, mode)) for mode in modes) == bell.MODES


@pytest.mark.parametrize(
    "text",
    [
        "Atme ein.",
        "Respirez pour vous.",
        "Inspira. Espira.",
        "Adem rustig in en uit.",
        "Дышите свободно.",
        "ゆっくり息をしてください。",
        "Let your shoulders drop and rest.\n\nLass die Schultern sinken und ruhe dich aus.",
    ],
)
def test_another_language_is_never_read_as_english(text):
    with pytest.raises(Refusal, match="speaks only English"):
        require_english(outline(text))


def test_english_is_read_however_short_and_with_its_borrowed_words():
    texts = [
        "Breathe.",
        "Relax. Let go.",
        "We practise metta, and then rest in savasana for as long as it is comfortable.",
    ]
    scripts = [*map(outline, texts), *(Outline.of(entry.script) for entry in practices().values())]

    assert [require_english(script) for script in scripts] == [None] * len(scripts)
