"""Writing a file so that a crash or a full disk never leaves half of it under its name."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from stillroom.codes import new_id
from stillroom.language.translatable import _
from stillroom.refusal import Refusal, disk_full

UNFINISHED = ".unfinished"
NO_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def unfinished_in(folder: Path, mode: int = 0o600) -> Iterator[Path]:
    """Yield a new empty file, for the caller to rename once it is complete. Otherwise it is removed at the end."""
    path = folder / (new_id() + UNFINISHED)
    try:
        with disk_trouble_as_refusal():
            path.touch(mode)
            yield path
    finally:
        with suppress(OSError):
            path.unlink()


@contextmanager
def written_to_disk(path: Path) -> Iterator[BinaryIO]:
    with disk_trouble_as_refusal(), path.open("r+b") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def disk_trouble_as_refusal() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in NO_SPACE:
            raise disk_full() from None
        raise Refusal(
            "server_error", _("Stillroom could not write the file (%(cause)s).", cause=error.strerror)
        ) from None
