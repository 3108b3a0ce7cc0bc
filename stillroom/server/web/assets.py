"""Find and serve the scripts, styles and other files that tools/build-assets.js writes to static/built/."""

import gzip
import json
import re
from functools import lru_cache
from pathlib import PurePosixPath

from flask import Response, abort, request

from stillroom.settings import WEB_ROOT

_BUILT = WEB_ROOT / "static" / "built"
_MANIFEST = _BUILT / "manifest.json"
_HASH = re.compile(r"\.[A-Z2-7]{8}(?=\.)")
# Not from `mimetypes`: Windows takes those from its registry, where they are often wrong.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".map": "application/json",
    ".mp4": "video/mp4",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}


def asset(source: str) -> str:
    """Return the address of the file built from `source`, which is a path inside static/."""
    return f"/static/{_manifest()[source]}"


def asset_text(source: str) -> str:
    """Return the text of the file built from `source`."""
    return (_BUILT / _manifest()[source]).read_text(encoding="utf-8")


def static_file(filename: str) -> Response:
    """Serve a built file, to be cached for a year if the address has its hash.

    A page that stays open through an upgrade may ask for a hash that is gone, as the silent video and the microphone's
    worklet are fetched at first use. It gets the present version, which is not cached.
    """
    manifest, source = _manifest(), _HASH.sub("", filename)
    name = manifest.get(source) or abort(404)
    content, compressed = _load(name)
    response = Response(content, mimetype=_TYPES[PurePosixPath(name).suffix])
    if not name.endswith(".mp4") and request.accept_encodings.quality("gzip"):
        response.set_data(compressed)
        response.content_encoding = "gzip"
    response.vary.add("Accept-Encoding")
    if filename == name != source:
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
    if f"{source}.map" in manifest:
        response.headers["SourceMap"] = asset(f"{source}.map")
    # Safari plays no video from a server that ignores ranges.
    response.make_conditional(request, accept_ranges=True, complete_length=response.content_length)
    return response


def _manifest() -> dict[str, str]:
    """Return each source's built name. It is read again after a build, so a running server needs no restart."""
    return _read_manifest(_MANIFEST.stat().st_mtime_ns)


@lru_cache(maxsize=1)
def _read_manifest(_modified: int) -> dict[str, str]:
    return dict(json.loads(_MANIFEST.read_bytes()))


@lru_cache(maxsize=128)
def _load(name: str) -> tuple[bytes, bytes]:
    """Return a built file, plain and compressed. A whole room asks for the same ones at once."""
    content = (_BUILT / name).read_bytes()
    return content, gzip.compress(content)
