"""A recording that the teacher already has."""

import io
import os
import resource
import socket
import sys
from pathlib import Path

import av
import numpy as np
import pytest

from stillroom import bounds
from stillroom.jobs.kinds import UPLOAD_JOB
from stillroom.jobs.worker import in_worker
from stillroom.media.sound import jobs
from stillroom.refusal import Refusal
from tests.support.server import QuickServer
from tests.support.sound import SOUNDS, Studio, an_mp3, as_file, audio_files, cleaned, hum, hush
from tests.support.sound_files import SECRET, ape, encoded, id3v1, id3v2, lyrics3, packets_of
from tests.support.waiting import eventually
from tests.support.workshop import KEY

pytestmark = pytest.mark.slow

MP3, M4A, WAV = encoded("mp3", "mp3"), encoded("ipod", "aac"), encoded("wav", "pcm_s16le")
BARE_MP3 = b"".join(packets_of(MP3))
VARIABLE = b"".join(packets_of(as_file(np.concatenate([hush(0.5, 0.3), hum(2.5)]), "MP3", bitrate_mode="VARIABLE")))
WITH_COVER = (SOUNDS / "with-cover.m4a").read_bytes()
INDEX_FIRST = WITH_COVER[: WITH_COVER.index(b"mdat") + 4]
LARGE_TAG = id3v2(bytes(1 << 21))
# An iPhone's spatial track is in a coding that FFmpeg cannot decode.
TWO_TRACKS = encoded("mov", "alac", "aac", layouts=("4.0", "stereo"), movflags="use_metadata_tags")


def trimmed(m4a, seconds):
    """As an editor leaves it: all the sound is there, and the edit list says to play only the last second."""
    at = m4a.index(b"elst") + 12
    scale = m4a[m4a.index(b"mvhd") + 16 :][:4]
    return m4a[:at] + scale + ((seconds - 1) * 44_100).to_bytes(4) + m4a[at + 8 :]


# Each has the extension that it is kept under, and its length in seconds.
COPIED = {
    "mp3": (MP3, "mp3", 3),
    "stereo mp3": (encoded("mp3", "mp3", layouts=["stereo"]), "mp3", 3),
    "mp3 with a large cover": (LARGE_TAG + BARE_MP3, "mp3", 3),
    "mp3 after padding": (bytes(700) + BARE_MP3, "mp3", 3),
    "mp3 with padding after its tag": (id3v2() + bytes(60_000) + BARE_MP3, "mp3", 3),
    "mp3 with a tag footer": (MP3 + id3v2().replace(b"ID3\3\0\0", b"ID3\4\0\x10") + b"3DI\4\0\x10\0\0\0\0", "mp3", 3),
    "mp3 that starts with a tag with a footer": (b"ID3\4\0\x10\0\0\0\0" + b"3DI\4\0\x10\0\0\0\0" + BARE_MP3, "mp3", 3),
    "mp3 with ID3v1": (MP3 + id3v1(), "mp3", 3),
    "mp3 with APE": (MP3 + ape(), "mp3", 3),
    "mp3 with Lyrics3": (MP3 + lyrics3(), "mp3", 3),
    "variable mp3 with no header": (VARIABLE, "mp3", 3),
    "joined mp3s": (MP3 + id3v1() + id3v2() + MP3, "mp3", 6),
    "cut mp3": (MP3[: -len(BARE_MP3) // 3], "mp3", 2),
    "mp3 cut at its start": (BARE_MP3[len(BARE_MP3) // 3 :], "mp3", 2),
    "m4a": (M4A, "m4a", 3),
    "m4a with a cover": (WITH_COVER, "m4a", 3),
    "fragmented m4a": (encoded("mp4", "aac", movflags="empty_moov", frag_duration="500000"), "m4a", 3),
    "trimmed m4a": (trimmed(M4A, 3), "m4a", 1),
    "cut m4a": (WITH_COVER[: (len(INDEX_FIRST) + 2 * len(WITH_COVER)) // 3], "m4a", 2),
    "qta": (TWO_TRACKS.replace(b"alac", b"apac"), "m4a", 3),
    "surround beside stereo": (TWO_TRACKS, "m4a", 3),
}
CONVERTED = {
    "mp3s joined at different rates": (MP3 + encoded("mp3", "mp3", rate=16_000, layouts=["stereo"]), "mp3", 6),
    "lossless m4a": (encoded("ipod", "alac"), "mp3", 3),
    "wav": (WAV, "mp3", 3),
    "wav whose tag is not UTF-8": (WAV.replace(b"Street", b"Stra\xdfe"), "mp3", 3),
    "studio wav": (encoded("wav", "pcm_s24le", rate=96_000, layouts=["stereo"]), "mp3", 3),
    "vorbis": (as_file(hum(3), "OGG"), "mp3", 3),
    "opus": (encoded("ogg", "libopus", rate=48_000), "mp3", 3),
    "flac": (encoded("flac", "flac"), "mp3", 3),
    "aiff": (encoded("aiff", "pcm_s16be"), "mp3", 3),
    "webm": (encoded("webm", "libopus", rate=48_000), "mp3", 3),
    "bare aac": (encoded("adts", "aac"), "mp3", 3),
}
GOOD = COPIED | CONVERTED
BAD = {
    "empty": (b"", "empty"),
    "video": ((SOUNDS / "video.mp4").read_bytes(), "a video"),
    "cut before its index": (M4A[:2000], "cut short"),
    "cut after its index": (INDEX_FIRST, "cut short"),
    "wav with no sound": (as_file(hum(0)), "no sound"),
    "protected": (M4A.replace(b"mp4a", b"drms"), "copy-protected"),
    "scrambled": (INDEX_FIRST + np.random.default_rng(0).bytes(len(WITH_COVER) - len(INDEX_FIRST)), "damaged"),
    "page": (b"<html><script>alert(1)</script>", "not a recording"),
    "tag alone": (id3v2(bytes(5000)), "not a recording"),
    "noise": (np.random.default_rng(0).bytes(300_000), "not a recording"),
}


def refusal_of(content):
    with pytest.raises(Refusal) as raised:
        cleaned(content)
    return raised.value


@pytest.mark.parametrize("name", GOOD)
def test_only_the_sound_is_kept_and_its_length_is_true(name):
    content, extension, seconds = GOOD[name]

    kept = cleaned(content)

    assert (kept.extension, kept.seconds) == (extension, pytest.approx(seconds, abs=0.2))
    assert not any(sign in kept.content for sign in (SECRET.encode(), b"+48.85", b"loci", b"covr"))
    with av.open(io.BytesIO(kept.content)) as file:
        (stream,) = file.streams
        assert stream.codec_context.name == {"mp3": "mp3float", "m4a": "aac"}[extension]
        tags = {*file.metadata, *stream.metadata}
        assert tags <= {
            "major_brand",
            "minor_version",
            "compatible_brands",
            "language",
            "handler_name",
            "vendor_id",
            "encoder",
        }
        assert file.duration / av.time_base == pytest.approx(kept.seconds, abs=0.06)
        sound = np.concatenate([frame.to_ndarray()[0] for frame in file.decode(stream)])
        rate = stream.codec_context.sample_rate
        assert len(sound) / rate == pytest.approx(kept.seconds, abs=0.06)
        assert np.abs(np.fft.rfft(sound[-rate:], rate)).argmax() == pytest.approx(440, abs=2)


@pytest.mark.parametrize("name", COPIED)
def test_sound_that_already_plays_is_not_encoded_again(name):
    content = COPIED[name][0]

    assert all(packet in content for packet in packets_of(cleaned(content).content))


@pytest.mark.parametrize("name", ["joined mp3s", "variable mp3 with no header", "wav", "m4a", "fragmented m4a"])
def test_cleaning_again_changes_nothing(name):
    kept = cleaned(GOOD[name][0])

    assert cleaned(kept.content) == kept


@pytest.mark.parametrize("after", [id3v1(), ape(), id3v2(b"") + MP3], ids=["ID3v1", "APE", "another file"])
def test_a_tag_does_not_fill_up_a_frame_that_was_cut(after):
    tag_alone = after.removesuffix(MP3)
    for missing in (len(tag_alone) - 20, len(tag_alone), len(tag_alone) + 20):
        assert SECRET.encode() not in cleaned(BARE_MP3[:-missing] + after).content


@pytest.mark.parametrize("name", BAD)
def test_anything_else_is_refused_by_name(name):
    content, cause = BAD[name]

    refusal = refusal_of(content)

    assert (refusal.error, cause in str(refusal)) == ("bad_audio", True), refusal.message


def test_a_playlist_cannot_bring_in_the_file_beside_it(tmp_path):
    (tmp_path / "other.mp3").write_bytes(MP3)
    (tmp_path / "source").write_text("ffconcat version 1.0\nfile other.mp3\n")
    (tmp_path / "target").touch()

    with pytest.raises(Refusal, match="not a recording"):
        jobs.clean_upload(tmp_path / "source", tmp_path / "target")


def test_a_decoder_that_crashes_gives_a_plain_refusal():
    with pytest.raises(Refusal, match="could not be read"):
        in_worker(UPLOAD_JOB, os._exit, 1)


def test_sound_that_would_outgrow_a_recording_is_not_converted(monkeypatch):
    monkeypatch.setattr(bounds, "RECORDING_HOURS", 2 / 3600)

    assert "too long to convert" in str(refusal_of(WAV))


def test_without_pyav_the_refusal_says_what_to_do(monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)

    assert "Python 3.14 or earlier" in str(refusal_of(MP3))


@pytest.mark.parametrize("name", ["mp3", "m4a", "wav"])
def test_a_disk_that_fills_at_the_last_byte_is_named(name, tmp_path):
    source, target = tmp_path / "source", tmp_path / "target"
    source.write_bytes(GOOD[name][0])
    target.touch()
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)

    resource.setrlimit(resource.RLIMIT_FSIZE, (len(cleaned(GOOD[name][0]).content) - 1, usual[1]))
    try:
        with pytest.raises(Refusal, match="is full"):
            jobs.clean_upload(source, target)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def test_people_get_the_clean_file_and_a_refused_one_changes_nothing(facilitator):
    studio = Studio(facilitator, "Rest.").upload(M4A)

    refused = studio.attempt("PUT", "/recording", data=BAD["video"][0])
    reply = facilitator.stranger.get(f"/r/{studio.open().code}/take-home.mp3", buffered=True)

    assert (refused.status_code, refused.json["error"]) == (400, "bad_audio")
    assert (reply.data, reply.mimetype) == (cleaned(M4A).content, "audio/mp4")
    assert [path.read_bytes() for path in audio_files(facilitator.data)] == [reply.data]
    assert "From your file · 0:03" in studio.page("recording")


@pytest.mark.parametrize("engine", ["eventlet", "gevent"])
def test_a_chunked_upload_is_kept_unless_it_breaks_off(engine, tmp_path):
    with QuickServer(tmp_path, "--engine", engine) as server:
        api = f"/api/scripts/{server.save('Rest.')}/recording"
        head = f"PUT {api} HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {KEY}\r\nTransfer-Encoding: chunked\r\n\r\n"

        assert server.send("PUT", api, iter([an_mp3()[:1000], an_mp3()[1000:]])).ok
        for part in (MP3[:-1000], MP3 + b"\r\n"):
            with socket.create_connection(("127.0.0.1", server.port)) as line:
                line.sendall(f"{head}{len(MP3):x}\r\n".encode() + part)
                eventually(lambda: len(audio_files(server.data)) > 1)
            eventually(lambda: len(audio_files(server.data)) == 1)

        assert server.send("GET", api).content == an_mp3()
        loaded = Path(f"/proc/{server.process.pid}/maps").read_text()
        assert [name for name in ("sqlite", "libavcodec") if name in loaded] == ["sqlite"]


@pytest.mark.parametrize("states_its_length", [True, False])
def test_100_mb_is_taken_and_a_byte_more_is_not(facilitator, states_its_length):
    studio = Studio(facilitator, "Rest.")

    def send(size):
        unstated = {} if states_its_length else {"CONTENT_LENGTH": "", "HTTP_TRANSFER_ENCODING": "chunked"}
        content = io.BytesIO(M4A.ljust(size, b"\0"))
        return studio.attempt("PUT", "/recording", input_stream=content, environ_overrides=unstated)

    assert send(bounds.RECORDING_BYTES).status_code == 200
    assert "up to 100 MB" in send(bounds.RECORDING_BYTES + 1).json["message"]
    assert len(audio_files(facilitator.data)) == 1
