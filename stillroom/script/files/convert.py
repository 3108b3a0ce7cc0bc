"""The process that `opening` starts: a file on standard input, its text or a refusal as JSON out."""

import json
import sys
from collections.abc import Iterable
from importlib import import_module

from stillroom import limits
from stillroom.refusal import Refusal


def _collect(lines: Iterable[str]) -> str:
    """Stops once there is more text than a script may have."""
    kept, size = [], 0
    for line in lines:
        kept.append(line.encode(errors="replace").decode())
        size += len(line) + 1
        if size > limits.SCRIPT_BYTES + 1:
            break
    return "\n".join(kept).strip() + "\n"


if __name__ == "__main__":
    converter = import_module(f"stillroom.script.files.{sys.argv[1]}")
    try:
        json.dump({"text": _collect(converter.lines(sys.stdin.buffer.read()))}, sys.stdout)
    except Refusal as refusal:
        json.dump(refusal.as_json(), sys.stdout)
