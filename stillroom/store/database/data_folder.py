"""The folder that holds the database and the sign-in key, readable only by its owner."""

import errno
import os
import tempfile
from pathlib import Path

from stillroom.codes import new_secret
from stillroom.language.translatable import _
from stillroom.media.whole_files import NO_SPACE, disk_trouble_as_refusal
from stillroom.refusal import disk_full
from stillroom.settings import CannotStart


def prepare(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        # Restrict only an empty folder. One with other things in it is not ours, and our files are private anyway.
        if not any(folder.iterdir()):
            folder.chmod(0o700)
    except OSError as error:
        raise _unwritable(folder, error) from None


def private_file(path: Path) -> Path:
    try:
        if not path.exists():
            path.touch(mode=0o600)
        elif not os.access(path, os.W_OK):  # Opening it to find out would drop SQLite's locks on it.
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    except OSError as error:
        raise _unwritable(path, error) from None
    return path


def stored_key(folder: Path) -> str:
    """Return the sign-in key, creating it at first start."""
    path = private_file(folder / "key")
    if not path.read_text(encoding="utf-8-sig").strip():
        with disk_trouble_as_refusal():
            path.write_text(new_secret() + "\n")
    return path.read_text(encoding="utf-8-sig").strip()


def _unwritable(path: Path, error: OSError) -> CannotStart:
    if error.errno in NO_SPACE:
        return CannotStart(disk_full().message)
    return CannotStart(
        _(
            "Stillroom cannot write to %(path)s (%(cause)s), so choose another folder with --data FOLDER.",
            path=path,
            cause=error.strerror,
        )
    )
