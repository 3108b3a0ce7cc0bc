"""The worker's sound jobs. Each imports its libraries when it runs, so the server never loads them."""

from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from stillroom.jobs.pretrained import VOICE
from stillroom.language.translatable import _
from stillroom.media.sound.outline import Outline
from stillroom.refusal import Refusal


def download_voice(outline: Outline) -> None:
    """Download the built-in voice, or refuse first if the script is not in English."""
    from stillroom.media.sound.voice import require_english

    require_english(outline)
    VOICE.download()


def speak(outline: Outline, target: Path) -> int:
    """Write an MP3 in the built-in voice, and return its length in milliseconds."""
    from stillroom.media.sound import mixing, voice

    return mixing.write_recording(outline, voice.reader_for(outline), target, by=voice.LABEL)


def join_takes(outline: Outline, takes: Mapping[str, Path], target: Path) -> int:
    """Write an MP3 from the teacher's takes, and return its length in milliseconds."""
    from stillroom.media.sound import mixing
    from stillroom.media.sound.takes import reader_of

    return mixing.write_recording(outline, reader_of(takes), target)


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
