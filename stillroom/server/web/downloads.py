"""Sending files a little at a time, so that a live room is not held up. Sound has ranges, so that players can seek."""

import io
import re
import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from gzip import GzipFile
from pathlib import Path
from typing import IO
from urllib.parse import quote

from flask import request
from werkzeug import Response
from werkzeug.exceptions import RequestedRangeNotSatisfiable
from werkzeug.utils import send_file
from werkzeug.wsgi import FileWrapper

from stillroom.codes import digest
from stillroom.course.take_home import Attachment, Practice
from stillroom.jobs.turns import OneAtATime, in_turns
from stillroom.language.translatable import _
from stillroom.media.sound.tags import current_tag, open_with_tag

_TYPES = {
    ".mp3": "audio/mpeg",
    ".m4a": "audio/mp4",
    ".flac": "audio/flac",
    ".pdf": "application/pdf",
    ".webp": "image/webp",
}
_BYTES_A_TURN = 65_536
_PAUSE_SECONDS = 0.001
_ZIPPING = OneAtATime()


class _InTurns(FileWrapper):
    """Sends a file with a pause between blocks. Otherwise a fast download would never let another request run."""

    def __init__(self, file: IO[bytes], _buffer_size: int) -> None:
        super().__init__(file, _BYTES_A_TURN)

    def __next__(self) -> bytes:
        time.sleep(_PAUSE_SECONDS)
        return super().__next__()


def file_stem(title: str) -> str:
    return " ".join(re.findall(r"\w+", title))[:80] or "Stillroom"


def download(content: bytes, title: str, extension: str, mimetype: str) -> Response:
    file = io.BufferedReader(io.BytesIO(content))  # Handed a BytesIO, Werkzeug would copy all of it to learn its size.
    response = send_file(
        file,
        _environ(),
        mimetype,
        as_attachment=True,
        download_name=f"{file_stem(title)}.{extension}",
        conditional=False,
    )
    response.content_length = len(content)
    response.headers["Cache-Control"] = "no-store"
    return response


def gzipped(content: bytes) -> bytes:
    is_long = len(content) > _BYTES_A_TURN
    with _ZIPPING if is_long else nullcontext(), GzipFile("", "wb", 6, zipped := io.BytesIO()) as file:
        for start in in_turns(range(0, len(content), _BYTES_A_TURN)):
            file.write(content[start : start + _BYTES_A_TURN])
    return zipped.getvalue()


def download_once(path: Path, name: str, mimetype: str, *, when_sent: Callable[[], None] = lambda: None) -> Response:
    """Send a file that was made for this request. Unlike `send_file`'s, this response runs its `call_on_close`."""

    def blocks() -> Iterator[bytes]:
        with path.open("rb") as file:
            yield from _InTurns(file, _BYTES_A_TURN)
        when_sent()

    response = Response(blocks(), mimetype=mimetype)
    response.headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(name)}"
    response.content_length = path.stat().st_size
    return response


def _environ() -> dict[str, object]:
    return {**request.environ, "wsgi.file_wrapper": _InTurns}


def send_stored(path: Path, name: str, tag: bytes | None = None) -> Response:
    """It has no Last-Modified. An address can go back to an older file, so only the ETag shows freshness."""
    file, etag = open_with_tag(path, tag), path.stem + (f"-{digest(tag.hex())[:8]}" if tag else "")
    response = send_file(
        file,
        _environ(),
        _TYPES[path.suffix],
        as_attachment=True,
        download_name=name + path.suffix,
        etag=etag,
        conditional=False,
    )
    response.content_length = file.seek(0, io.SEEK_END)
    file.seek(0)
    response.cache_control.private = True
    response.accept_ranges = "bytes"
    try:
        return response.make_conditional(request.environ, accept_ranges=True, complete_length=response.content_length)
    except RequestedRangeNotSatisfiable:
        file.close()
        raise


def send_picture(path: Path) -> Response:
    """What is at a picture's address never changes, so a phone that fetched it ahead need not ask again."""
    response = Response(path.read_bytes(), mimetype="image/webp")
    response.headers["Cache-Control"] = "private, max-age=86400, immutable"
    return response


def send_recording(path: Path, practice: Practice) -> Response:
    stem, is_computer = file_stem(practice.title), practice.recording and practice.recording.voice == "built_in"
    name = _("%(title)s (computer voice)", title=stem) if is_computer else stem
    return send_stored(path, str(name), current_tag(practice))


def send_attachment(path: Path, attachment: Attachment) -> Response:
    """Always as a download, of the type that its content was found to have."""
    return send_stored(path, file_stem(attachment.name))
