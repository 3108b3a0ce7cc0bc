"""The worker's sound jobs. Each imports its libraries when it runs, so the server never loads them."""

from collections.abc import Mapping
from pathlib import Path

from stillroom.jobs.pretrained import VOICE
from stillroom.jobs.worker_process import give_way_to_the_server
from stillroom.media.sound.outline import Outline


def download_voice(outline: Outline) -> None:
    """Download the built-in voice, or refuse first if the script is not in English."""
    from stillroom.media.sound.voice import require_english

    require_english(outline)
    VOICE.download()


def speak(outline: Outline, target: Path) -> int:
    """Write an MP3 in the built-in voice, and return its length in milliseconds."""
    give_way_to_the_server()
    from stillroom.media.sound import mixing, voice

    return mixing.write_recording(outline, voice.reader_for(outline), target, by=voice.LABEL)


def join_takes(outline: Outline, takes: Mapping[str, Path], target: Path) -> int:
    """Write an MP3 from the teacher's takes, and return its length in milliseconds."""
    give_way_to_the_server()
    from stillroom.media.sound import mixing
    from stillroom.media.sound.takes import reader_of

    return mixing.write_recording(outline, reader_of(takes), target)


def tidy_take(heard: Path, target: Path) -> None:
    from stillroom.media.sound import takes

    takes.tidy(heard, target)


def inspect_upload(path: Path) -> tuple[str, int]:
    """Return an uploaded file's true extension, and its length in milliseconds."""
    from stillroom.media.sound import uploads

    return uploads.inspect(path)
