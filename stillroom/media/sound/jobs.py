"""The worker's sound jobs. Each imports its libraries when it runs, so the server never loads them."""

from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from stillroom.course.take_home import VoicePace
from stillroom.language.translatable import _
from stillroom.media.sound.outline import Outline
from stillroom.refusal import Refusal


def speak(outline: Outline, pace: VoicePace, kept_in: Path | None, target: Path) -> int:
    """Write an MP3 in the built-in voice, and return its length in milliseconds. See `KeptSpeech` for `kept_in`."""
    from stillroom.media.sound import mixing
    from stillroom.media.sound.kept_speech import KeptSpeech
    from stillroom.media.sound.voice import BuiltInVoice

    kept = KeptSpeech(kept_in) if kept_in else None
    length = mixing.write_recording(outline, BuiltInVoice(pace, kept).read, target, "built_in")
    if kept:
        kept.drop_the_unused()
    return length


def speak_sample(words: str, pace: VoicePace) -> bytes:
    """Return an MP3 of one step in the built-in voice, or of its beginning if it is long."""
    from stillroom.media.sound import mixing
    from stillroom.media.sound.voice import BuiltInVoice

    return mixing.sample(words, BuiltInVoice(pace).read)


def join_takes(outline: Outline, takes: Mapping[str, Path], target: Path) -> int:
    """Write an MP3 from the teacher's takes, and return its length in milliseconds."""
    from stillroom.media.sound import mixing
    from stillroom.media.sound.takes import reader_of

    return mixing.write_recording(outline, reader_of(takes), target, "own")


def tidy_take(heard: Path, target: Path) -> None:
    from stillroom.media.sound import takes

    takes.tidy(heard, target)


def clean_upload(source: Path, target: Path) -> tuple[str, int]:
    """Write an upload's sound alone to `target`, and return its extension and its length in milliseconds."""
    if not find_spec("av"):
        raise Refusal(
            "server_error",
            _(
                "Stillroom reads sound files with PyAV, which is not installed here. "
                "On macOS 13, start Stillroom with Python 3.14 or earlier."
            ),
        )
    from stillroom.media.sound import uploads

    return uploads.clean(source, target)
