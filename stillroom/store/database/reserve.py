"""A little disk space that is held back, since even removing something from a database takes some."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

RESERVE_BYTES = 300_000


@contextmanager
def reserve_lent(database_file: Path) -> Iterator[None]:
    """Give up the reserve if the disk is nearly full. Afterward take back as much as there is room for."""
    reserve = database_file.with_suffix(".reserve")
    if shutil.disk_usage(reserve.parent).free < RESERVE_BYTES:
        reserve.unlink(missing_ok=True)
    try:
        yield
    finally:
        with suppress(OSError):
            reserve.touch(0o600)
            with reserve.open("ab", buffering=0) as file:
                file.write(bytes(max(RESERVE_BYTES - file.tell(), 0)))
