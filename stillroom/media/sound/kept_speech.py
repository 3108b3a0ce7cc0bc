"""The sentences that the built-in voice has spoken for a script, kept so that an edit costs only the new ones.

Each script has a folder, named `TEACHER-SCRIPT`. Anything here may vanish at any time, and is then spoken again.
"""

import io
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import soundfile

from stillroom import bounds
from stillroom.media.sound.outline import SAMPLES_A_SECOND
from stillroom.media.sound.speech import Samples
from stillroom.media.whole_files import unfinished_in, written_to_disk
from stillroom.refusal import Refusal


class KeptSpeech:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._used: set[str] = set()
        self._others: dict[Path, int] = {}  # The bytes in each other script's folder, least lately made first.
        self._size = 0
        with suppress(OSError):
            folder.parent.mkdir(mode=0o700, exist_ok=True)
            folder.mkdir(mode=0o700, exist_ok=True)
            folder.touch()
            oldest_first = sorted(folder.parent.iterdir(), key=lambda each: each.stat().st_mtime)
            self._others = {each: _bytes_in(each) for each in oldest_first}
            self._size = self._others.pop(folder, 0)
        teacher = folder.name.partition("-")[0]
        self._hers = [each for each in self._others if each.name.partition("-")[0] == teacher]

    def get(self, key: str, speak: Callable[[], Samples]) -> Samples:
        """Return a sentence's sound. It may come from another of her scripts, such as the original of a copy."""
        self._used.add(name := f"{key}.flac")
        for folder in (self._folder, *self._hers):
            with suppress(OSError, soundfile.SoundFileError):
                content = (folder / name).read_bytes()
                sound = _decoded(content)
                if folder != self._folder:
                    self._keep(name, content)
                return sound
        encoded = io.BytesIO()
        soundfile.write(encoded, speak(), SAMPLES_A_SECOND, format="FLAC", subtype="PCM_16")
        self._keep(name, encoded.getvalue())
        return _decoded(encoded.getvalue())

    def drop_the_unused(self) -> None:
        for file in self._folder.glob("*"):
            if file.name not in self._used:
                with suppress(OSError):
                    file.unlink()

    def _keep(self, name: str, content: bytes) -> None:
        while self._size + len(content) + sum(self._others.values()) > bounds.KEPT_SPEECH_BYTES:
            if not self._others:
                return
            del self._others[oldest := next(iter(self._others))]
            shutil.rmtree(oldest, ignore_errors=True)
        with suppress(Refusal), unfinished_in(self._folder) as path:
            with written_to_disk(path) as file:
                file.write(content)
            path.replace(self._folder / name)
            self._size += len(content)


def _decoded(content: bytes) -> Samples:
    sound: Samples = soundfile.read(io.BytesIO(content), dtype="float32")[0]
    return sound


def _bytes_in(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.glob("*"))
