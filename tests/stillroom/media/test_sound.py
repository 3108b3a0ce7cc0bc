"""What the worker does to sound, called directly."""

import re
from itertools import repeat

import numpy as np
import pytest

from stillroom.media.sound import bell
from stillroom.media.sound.mixing import sample, write_recording
from stillroom.media.sound.mp3 import CYCLE_SAMPLES, Encoder
from stillroom.media.sound.outline import SAMPLES_A_SECOND, Outline
from stillroom.media.sound.speech import trimmed_and_levelled
from stillroom.script.built_in import built_in_library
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
        length = write_recording(outline(text), lambda _words: iter([speech]), target, "own")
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


def test_copying_a_silence_gives_the_bytes_that_encoding_it_would():
    speech, quiet = hum(1).astype("float32"), np.zeros(30 * CYCLE_SAMPLES + 100, "float32")
    in_small_blocks = np.array_split(quiet, 100)  # None is long enough to be copied.

    copied, encoded = (list(Encoder().encoded([speech, *silence, speech])) for silence in ([quiet], in_small_blocks))

    assert b"".join(copied) == b"".join(encoded)
    assert max(map(copied.count, copied)) > 20


def test_a_sample_of_a_long_step_stops_at_the_end_of_a_sentence():
    sentence = trimmed_and_levelled(hum(7).astype("float32"))

    heard = listen(sample("A very long step.", lambda _words: repeat(sentence)))

    assert [round(each.ends - each.starts) for each in heard] == [7] * 5
