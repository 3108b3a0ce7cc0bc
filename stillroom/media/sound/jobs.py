"""The work on sound that the worker does. Each job imports its libraries there, so the server never loads them."""

from collections.abc import Mapping
from pathlib import Path

from stillroom.jobs.pretrained import VOICE
from stillroom.jobs.worker_process import give_way_to_the_server
from stillroom.media.sound.outline import Outline


def download_voice(outline: Outline) -> None:
    """Unless it could not read this script anyway."""
    from stillroom.media.sound.voice import require_english

    require_english(outline)
    VOICE.download()


def speak(outline: Outline, target: Path) -> int:
    """Writes an MP3 in the built-in voice, and returns its length."""
    give_way_to_the_server()
    from stillroom.media.sound import mixing, voice

    return mixing.write_recording(outline, voice.reader_for(outline), target, by=voice.LABEL)


def join_takes(outline: Outline, takes: Mapping[str, Path], target: Path) -> int:
    """Writes an MP3 in her own voice, and returns its length."""
    give_way_to_the_server()
    from stillroom.media.sound import mixing
    from stillroom.media.sound.takes import reader_of

    return mixing.write_recording(outline, reader_of(takes), target)


def tidy_take(heard: Path, target: Path) -> None:
    from stillroom.media.sound import takes

    takes.tidy(heard, target)


def inspect_upload(path: Path) -> tuple[str, int]:
    """Its proper extension, and its length."""
    from stillroom.media.sound import uploads

    return uploads.inspect(path)
