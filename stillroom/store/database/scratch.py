"""Folders for unfinished work, which may hold people's words. One whose process was killed is found and removed.

Each has a note in the data folder that says where it is, and a lock that its process holds while it lives.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from stillroom.codes import new_id
from stillroom.media.whole_files import UNFINISHED, disk_trouble_as_refusal


@contextmanager
def scratch_folder(data: Path, *, inside: Path | None = None) -> Iterator[Path]:
    note = data / f"stillroom-{new_id()}.note"
    place = (inside or data).absolute()
    try:
        with _lock_of(note):
            try:
                with disk_trouble_as_refusal():
                    note.write_bytes(bytes(place))
                    _folder_of(note, place).mkdir(mode=0o700)
                yield _folder_of(note, place)
            finally:
                _remove(note, place)
    finally:
        _remove_lock(note)


def remove_abandoned(data: Path) -> None:
    for note in data.glob("stillroom-*.note"):
        with suppress(OSError):  # That includes a lock that is still held.
            with _lock_of(note):
                _remove(note, Path(os.fsdecode(note.read_bytes())))
            _remove_lock(note)
    for copy in data.glob("tmp*/restoring"):  # Where an earlier release could leave one.
        shutil.rmtree(copy.parent, ignore_errors=True)


def _lock_of(note: Path) -> FileLock:
    return FileLock(note.with_suffix(".lock"), timeout=0, mode=0o600)


def _folder_of(note: Path, place: Path) -> Path:
    return place / (note.stem + UNFINISHED)


def _remove(note: Path, place: Path) -> None:
    """The note stays while the folder may still be there, as on a drive that has been unplugged."""
    shutil.rmtree(_folder_of(note, place), ignore_errors=True)
    if place.is_dir() and not _folder_of(note, place).exists():
        note.unlink(missing_ok=True)


def _remove_lock(note: Path) -> None:
    with suppress(OSError):
        note.with_suffix(".lock").unlink()
