"""Serving static/, as small as it can be without a build step: a whole room loads it at once."""

import gzip
import hashlib
import mimetypes
import re
from functools import lru_cache
from pathlib import Path

from flask import Response, abort, request
from werkzeug.security import safe_join

from stillroom.settings import WEB_ROOT

# Windows takes these from its registry, where they are often wrong, and browsers then refuse the file.
_TEXT_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_COMMENT_LINES = re.compile(rb"(?m)^ *(?:// .*|/\*\*(?:[^*]|\*(?!/))*\*/)$")


def static_file(filename: str) -> Response:
    path = Path(safe_join(str(WEB_ROOT / "static"), filename) or abort(404))
    try:
        content, compressed, etag = _load(path, path.stat().st_mtime_ns)
    except (OSError, ValueError):
        abort(404)
    response = Response(content, mimetype=_TEXT_TYPES.get(path.suffix) or mimetypes.guess_type(path)[0])
    if path.suffix in _TEXT_TYPES and request.accept_encodings.quality("gzip"):
        response.set_data(compressed)
        response.content_encoding = "gzip"
    response.vary.add("Accept-Encoding")
    response.set_etag(etag, weak=True)
    response.cache_control.no_cache = True
    # Safari plays no video from a server that ignores ranges.
    response.make_conditional(request, accept_ranges=True, complete_length=response.content_length)
    return response


@lru_cache(maxsize=128)
def _load(path: Path, _modified: int) -> tuple[bytes, bytes, str]:
    """The file, the same compressed, and its tag."""
    content = path.read_bytes()
    if path.suffix == ".js":  # Line numbers stay as they are, for stack traces.
        content = _COMMENT_LINES.sub(lambda comment: b"\n" * comment[0].count(b"\n"), content)
    return content, gzip.compress(content), hashlib.sha256(content).hexdigest()[:16]
