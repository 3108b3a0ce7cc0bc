"""The worker that converts a Word file or PDF: its bytes on standard input, its text out."""

import sys
from collections.abc import Iterable
from importlib import import_module

from stillroom import bounds
from stillroom.process.worker import serve_as_worker


def _collect(lines: Iterable[str]) -> str:
    """Join the lines, stopping once there is more text than a script may have."""
    kept, size = [], 0
    for line in lines:
        kept.append(line.encode(errors="replace").decode())
        size += len(line) + 1
        if size > bounds.SCRIPT_BYTES + 1:
            break
    return "\n".join(kept).strip() + "\n"


if __name__ == "__main__":
    converter = import_module(f"stillroom.script.reading.files.{sys.argv[1]}")
    serve_as_worker(lambda content: _collect(converter.lines(content)))
