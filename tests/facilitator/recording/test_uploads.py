"""A recording that the teacher already has."""

import io

import numpy as np
import pytest

from stillroom import bounds
from tests.support.sound import SOUNDS, Studio, an_mp3, as_file, audio_files, hum

M4A = (SOUNDS / "tone.m4a").read_bytes()
WITH_COVER = (SOUNDS / "with-cover.m4a").read_bytes()
LARGE_TAG = b"ID3\3\0\0\0\x10\0\0" + bytes(1 << 18)
GOOD = {
    "mp3": (an_mp3(3), "audio/mpeg"),
    "stereo mp3": (as_file(np.stack([hum(3, rate=44_100)] * 2, axis=1), "MP3", 44_100), "audio/mpeg"),
    "mp3 with a large tag": (LARGE_TAG + an_mp3(3), "audio/mpeg"),
    "mp3 after padding": (bytes(700) + an_mp3(3), "audio/mpeg"),
    "mp3 with padding after its tag": (LARGE_TAG + bytes(700) + an_mp3(3), "audio/mpeg"),
    "m4a": (M4A, "audio/mp4"),
    "m4a with a cover": (WITH_COVER, "audio/mp4"),
}
BAD = {
    "empty": (b"", "empty"),
    "wav": (as_file(hum(1)), "a WAV file"),
    "ogg": (as_file(hum(1), "OGG"), "Ogg"),
    "video": ((SOUNDS / "video.mp4").read_bytes(), "a video"),
    "cut before its index": (M4A[:2000], "cut short"),
    "cut after its index": (WITH_COVER[:-500], "cut short"),
    "protected": (M4A.replace(b"mp4a", b"drms"), "copy-protected"),
    "page": (b"<html><script>alert(1)</script>", "not a recording"),
    "tag alone": (LARGE_TAG, "not a recording"),
    "noise": (np.random.default_rng(0).bytes(300_000), "not a recording"),
}


@pytest.mark.parametrize("name", GOOD)
def test_an_mp3_or_m4a_is_kept_byte_for_byte(facilitator, name):
    content, kind = GOOD[name]
    studio = Studio(facilitator, "Rest.").upload(content)

    reply = studio.call("GET", "/recording")

    assert (reply.data, reply.mimetype) == (content, kind)
    assert "From your file · 0:03" in studio.page("recording")


@pytest.mark.parametrize("name", BAD)
def test_anything_else_is_refused_by_name_and_changes_nothing(facilitator, name):
    content, cause = BAD[name]
    studio = Studio(facilitator, "Rest.").upload(an_mp3())

    reply = studio.attempt("PUT", "/recording", data=content)

    assert (reply.status_code, reply.json["error"]) == (400, "bad_audio")
    assert cause in reply.json["message"]
    assert "Choose an MP3 or M4A" in reply.json["message"]
    assert (studio.recording, len(audio_files(facilitator.data))) == (an_mp3(), 1)


@pytest.mark.slow
@pytest.mark.parametrize("states_its_length", [True, False])
def test_100_mb_is_taken_and_a_byte_more_is_not(facilitator, states_its_length):
    studio = Studio(facilitator, "Rest.")

    def send(size):
        unstated = {} if states_its_length else {"CONTENT_LENGTH": "", "wsgi.input_terminated": True}
        content = io.BytesIO(M4A.ljust(size, b"\0"))
        return studio.attempt("PUT", "/recording", input_stream=content, environ_overrides=unstated)

    assert send(bounds.RECORDING_BYTES).status_code == 200
    assert "up to 100 MB" in send(bounds.RECORDING_BYTES + 1).json["message"]
    assert [path.stat().st_size for path in audio_files(facilitator.data)] == [bounds.RECORDING_BYTES]
    studio.call("DELETE", "/recording")
