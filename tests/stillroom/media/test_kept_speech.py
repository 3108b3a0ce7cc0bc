"""The sentences that the built-in voice keeps."""

import os

import numpy as np
import pytest

from stillroom import bounds
from stillroom.media.sound.kept_speech import KeptSpeech
from tests.support.sound import hush

SENTENCE = hush(1, level=0.1).astype("float32")


def spoken_afresh(folder, *keys):
    """Get these sentences as one recording would, and return those that had to be spoken."""
    spoken, kept = [], KeptSpeech(folder)
    for key in keys:
        sound = kept.get(key, lambda key=key: spoken.append(key) or SENTENCE)
        assert np.allclose(sound, SENTENCE, atol=0.001)
    kept.drop_the_unused()
    return spoken


def test_only_new_sentences_are_spoken_and_those_taken_out_are_dropped(tmp_path):
    assert spoken_afresh(tmp_path / "ann-rest", "a", "b", "a") == ["a", "b"]
    assert spoken_afresh(tmp_path / "ann-rest", "a", "c") == ["c"]
    assert sorted(file.stem for file in (tmp_path / "ann-rest").iterdir()) == ["a", "c"]


def test_a_teacher_reuses_her_own_sentences_and_never_anothers(tmp_path):
    spoken_afresh(tmp_path / "ann-rest", "a")

    assert (spoken_afresh(tmp_path / "ann-copy", "a"), spoken_afresh(tmp_path / "ben-rest", "a")) == ([], ["a"])


@pytest.mark.parametrize("left", [0, 20, 10_000])
def test_a_damaged_sentence_is_spoken_again(tmp_path, left):
    spoken_afresh(tmp_path / "ann-rest", "a")
    os.truncate(tmp_path / "ann-rest" / "a.flac", left)

    assert (spoken_afresh(tmp_path / "ann-rest", "a"), spoken_afresh(tmp_path / "ann-rest", "a")) == (["a"], [])


def test_at_the_limit_the_oldest_script_goes_and_then_no_more_is_kept(tmp_path, monkeypatch):
    for age, name in enumerate(["ann-newer", "ann-older"]):
        spoken_afresh(tmp_path / name, name)
        os.utime(tmp_path / name, (0, 1000 - age))
    monkeypatch.setattr(bounds, "KEPT_SPEECH_BYTES", 2.5 * next(tmp_path.glob("*/*")).stat().st_size)

    spoken_afresh(tmp_path / "ben-rest", "a")
    assert sorted(file.stem for file in tmp_path.glob("*/*")) == ["a", "ann-newer"]
    spoken_afresh(tmp_path / "ben-rest", "a", "b", "c")
    assert sorted(file.stem for file in tmp_path.glob("*/*")) == ["a", "b"]
