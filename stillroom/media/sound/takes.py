"""Tidying and reading takes. A take is one step, read in the teacher's own voice."""

import io
from collections.abc import Iterator, Mapping
from pathlib import Path

import soundfile

from stillroom import bounds
from stillroom.language.translatable import _
from stillroom.media.sound.mixing import Reader
from stillroom.media.sound.outline import SAMPLES_A_SECOND, take_key
from stillroom.media.sound.speech import Samples, samples, trimmed_and_levelled
from stillroom.media.whole_files import written_to_disk
from stillroom.refusal import Refusal


def tidy(heard: Path, target: Path) -> None:
    """Trim and level the microphone's WAV, and save it as FLAC, which loses nothing before the MP3 is made."""
    try:
        with heard.open("rb") as file:
            sound, rate = soundfile.read(file, frames=samples(bounds.TAKE_MINUTES * 60), dtype="float32")
    except soundfile.SoundFileError:
        rate = 0
    if rate != SAMPLES_A_SECOND or sound.ndim != 1:
        raise Refusal("bad_audio", _("A take is a WAV file with one channel at %(rate)s Hz.", rate=SAMPLES_A_SECOND))
    if (speech := trimmed_and_levelled(sound)) is None:
        raise Refusal("bad_audio", _("Nothing was heard. Check that the meter moves when you speak."))
    encoded = io.BytesIO()
    soundfile.write(encoded, speech, SAMPLES_A_SECOND, format="FLAC", subtype="PCM_16")
    with written_to_disk(target) as out:
        out.write(encoded.getvalue())


def reader_of(takes: Mapping[str, Path]) -> Reader:
    def read(words: str) -> Iterator[Samples]:
        try:
            saved = io.BytesIO(takes[take_key(words)].read_bytes())
        except FileNotFoundError:
            raise Refusal("stale", _("A step was recorded again meanwhile. Make the recording once more.")) from None
        yield soundfile.read(saved, dtype="float32")[0]

    return read
