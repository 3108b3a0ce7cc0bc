"""Sending sound: with ranges, so that players can seek, and a little at a time, so that a live room is not held up."""

import time
from pathlib import Path
from typing import IO

from flask import request
from werkzeug import Response
from werkzeug.utils import send_file
from werkzeug.wsgi import FileWrapper

from stillroom.course.take_home import Recording
from stillroom.server.web.plumbing import file_stem

_TYPES = {".mp3": "audio/mpeg", ".m4a": "audio/mp4", ".flac": "audio/flac"}
_BYTES_A_TURN = 65_536
_PAUSE_SECONDS = 0.001


class _InTurns(FileWrapper):
    """Sends a file with a pause between blocks. Otherwise a fast download would never let another request run."""

    def __init__(self, file: IO[bytes], _buffer_size: int) -> None:
        super().__init__(file, _BYTES_A_TURN)

    def __next__(self) -> bytes:
        time.sleep(_PAUSE_SECONDS)
        return super().__next__()


def send_audio(path: Path, name: str) -> Response:
    environ = {**request.environ, "wsgi.file_wrapper": _InTurns}
    response = send_file(
        path, environ, _TYPES[path.suffix], as_attachment=True, download_name=name + path.suffix, etag=path.stem
    )
    response.cache_control.private = True
    response.accept_ranges = "bytes"
    del response.last_modified  # An address can go back to an older file, so only the ETag shows freshness.
    return response


def send_recording(path: Path, title: str, recording: Recording) -> Response:
    return send_audio(path, file_stem(title) + (" (computer voice)" if recording.voice == "built_in" else ""))
