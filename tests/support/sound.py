"""Made-up speech, and listening to what Stillroom makes of it."""

import io
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile

from stillroom.media.sound.jobs import clean_upload
from stillroom.media.sound.outline import SAMPLES_A_SECOND, take_key
from tests.support.server import ROOT
from tests.support.waiting import eventually
from tests.support.workshop import UNWRITTEN

SOUNDS = ROOT / "tests" / "data" / "sound"
MAKING_SECONDS = 300  # A recording gives way to every other program, so a busy machine makes it far slower.
_FRAME_SECONDS = 0.02


def hum(seconds, pitch=440, level=0.2, rate=SAMPLES_A_SECOND):
    """Stands in for a voice. Its pitch tells one take from another."""
    return level * np.sin(2 * np.pi * pitch * np.arange(round(seconds * rate)) / rate)


def hush(seconds, level=0.0005):
    return np.random.default_rng(0).normal(0, level, round(seconds * SAMPLES_A_SECOND))


def as_file(sound, format="WAV", rate=SAMPLES_A_SECOND, **options):
    file = io.BytesIO()
    soundfile.write(file, sound, rate, format=format, **options)
    return file.getvalue()


def a_take(seconds=1, pitch=440, level=0.2):
    """With the waits that a person leaves at each end."""
    return as_file(np.concatenate([hush(1.3), hum(seconds, pitch, level), hush(0.9)]))


@cache
def an_mp3(seconds=2, pitch=440):
    """One that is already clean, so that it comes back from an upload byte for byte."""
    return cleaned(as_file(hum(seconds, pitch), "MP3")).content


class Cleaned(NamedTuple):
    extension: str
    seconds: float
    content: bytes


def cleaned(content):
    """What Stillroom keeps of an upload."""
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "source.unfinished"), Path(folder, "target.unfinished")
        source.write_bytes(content)
        target.touch()
        extension, milliseconds = clean_upload(source, target)
        assert source.read_bytes() == content
        return Cleaned(extension, milliseconds / 1000, target.read_bytes())


class Heard(NamedTuple):
    starts: float
    ends: float
    pitch: float
    loudness: float  # In dB of full scale.
    purity: float  # The share of its energy that is at that pitch: most of a bell's, and little of a voice's.


def decoded(content):
    sound, rate = soundfile.read(io.BytesIO(content))
    assert rate == SAMPLES_A_SECOND
    return sound


def listen(content, gap=0.3):
    """Each stretch of sound in a file, where a quiet of `gap` seconds ends one."""
    sound, frame = decoded(content), round(_FRAME_SECONDS * SAMPLES_A_SECOND)
    loud = np.flatnonzero(sound[: len(sound) // frame * frame].reshape(-1, frame).std(axis=1) > 0.005)
    stretches = np.split(loud, np.flatnonzero(np.diff(loud) * _FRAME_SECONDS > gap) + 1)
    return [_heard(sound, frames[0] * frame, (frames[-1] + 1) * frame) for frames in stretches]


def _heard(sound, first, last):
    energy = np.abs(np.fft.rfft(sound[first:last])) ** 2
    pitches = np.fft.rfftfreq(last - first, 1 / SAMPLES_A_SECOND)
    pitch = pitches[energy.argmax()]
    purity = energy[abs(pitches - pitch) < 4].sum() / energy.sum()
    loudness = 20 * np.log10(sound[first:last].std())
    return Heard(first / SAMPLES_A_SECOND, last / SAMPLES_A_SECOND, round(pitch, -1), loudness, purity)


def tags_of(mp3):
    """The texts of its ID3v2.3 tag."""
    assert mp3[:4] == b"ID3\3"
    at, end, texts = 10, 10 + sum(byte << 7 * place for place, byte in enumerate(mp3[9:5:-1])), {}
    while at < end:
        name, size = mp3[at : at + 4].decode(), int.from_bytes(mp3[at + 4 : at + 8])
        texts[name] = mp3[at + 10 + (8 if name == "COMM" else 1) : at + 10 + size].decode("utf-16")
        at += 10 + size
    return texts


def audio_files(data):
    return sorted(path for folder in data.glob("audio-*") for path in folder.iterdir())


def kept_sentences(data):
    """Each file that the built-in voice has kept, with its bytes. The voice never says a thing the same way twice."""
    return {path.name: path.read_bytes() for path in data.glob("spoken-*/*/*.flac")}


class Studio:
    """One script, as a teacher gives it a recording."""

    _homework_version = UNWRITTEN

    def __init__(self, facilitator, text=None, id=None):
        self.facilitator, self.id = facilitator, id or facilitator.save(text)["id"]
        self.api = f"/api/scripts/{self.id}"

    def attempt(self, method, path="", **options):
        return self.facilitator.http.open(self.api + path, method=method, buffered=True, **options)

    def call(self, method, path="", **options):
        reply = self.attempt(method, path, **options)
        assert reply.status_code < 300, reply.json
        return reply

    def page(self, name):
        reply = self.facilitator.http.get(f"/console/scripts/{self.id}/{name}")
        assert reply.status_code == 200
        return reply.text

    def edit(self, text):
        self.call("PUT", json={"text": text, "version": self.call("GET").json["version"]})

    def upload(self, content):
        self.call("PUT", "/recording", data=content)
        return self

    def read(self, words, take=None):
        self.call("PUT", f"/takes/{take_key(words)}", data=take or a_take())

    def make(self, voice="own", **options):
        """Returns how that ended."""
        self.call("POST", "/making", json={"voice": voice, **options})
        return self.made()

    def made(self):
        return eventually(lambda: self.making["state"] in ("idle", "failed") and self.making, MAKING_SECONDS)

    @property
    def making(self):
        self.facilitator.socketio.sleep(0.01)
        return self.call("GET", "/making").json

    @property
    def recording(self):
        return self.call("GET", "/recording").data

    def send_home(self, *studios):
        self.call("PUT", "/home", json={"practices": [studio.id for studio in studios]})

    def set_homework(self, text):
        saved = self.call("PUT", "/home/notes", json={"notes": text, "version": self._homework_version})
        self._homework_version = saved.json["version"]

    def open(self, **options):
        return self.facilitator.open(script=self.id, **options)
