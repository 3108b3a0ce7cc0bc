"""The process that `opening` starts: a file on standard input, its text out."""

import sys
from collections.abc import Iterable
from importlib import import_module

from stillroom import limits
from stillroom.child import answer_parent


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
    answer_parent(lambda content: _collect(converter.lines(content)))
