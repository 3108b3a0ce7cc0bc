"""Detect a SQLite file that was cut short or altered. SQLite itself reads missing bytes as zeros.

A backup has a checksum of its pages, kept in the header field that SQLite leaves to programs (`user_version`).
"""

import zlib
from pathlib import Path

_HEADER_BYTES = 100
_PAGE_SIZE, _PAGE_COUNT, _CHECKSUM = slice(16, 18), slice(28, 32), slice(60, 64)


def is_cut_short(path: Path) -> bool:
    return path.stat().st_size < _declared_size(_header(path))


def write_checksum(path: Path) -> None:
    checksum = _checksum(path)
    with path.open("r+b") as file:
        file.seek(_CHECKSUM.start)
        file.write(checksum)


def has_checksum(path: Path) -> bool:
    return any(_header(path)[_CHECKSUM])


def fails_its_checksum(path: Path) -> bool:
    """Return whether the file has a checksum that does not match. Backups from earlier versions have none."""
    return has_checksum(path) and _header(path)[_CHECKSUM] != _checksum(path)


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEADER_BYTES)


def _declared_size(header: bytes) -> int:
    return int.from_bytes(header[_PAGE_SIZE]) * int.from_bytes(header[_PAGE_COUNT])


def _checksum(path: Path) -> bytes:
    checksum, left = 0, _declared_size(_header(path)) - _HEADER_BYTES
    with path.open("rb") as file:
        file.seek(_HEADER_BYTES)
        while left > 0 and (part := file.read(min(left, 1 << 20))):
            checksum, left = zlib.crc32(part, checksum), left - len(part)
    return checksum.to_bytes(4)
