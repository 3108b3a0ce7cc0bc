"""Heavy work in a process of its own, so that it cannot hold up a room that is running."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from stillroom.refusal import Refusal


def run_in_worker(module: str, *arguments: str, stdin: bytes, seconds: int) -> Any:
    """Run a module that calls `serve_as_worker`. Raises its Refusal, or a SubprocessError."""
    search_path = os.pathsep.join(filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]))
    finished = subprocess.run(
        [sys.executable, "-P", "-m", module, *arguments],
        input=stdin,
        capture_output=True,
        timeout=seconds,
        check=True,
        env={**os.environ, "PYTHONPATH": search_path},
    )
    reply = json.loads(finished.stdout)
    if "error" in reply:
        raise Refusal(reply["error"], reply["message"])
    return reply["result"]


def serve_as_worker(work: Callable[[bytes], Any]) -> None:
    try:
        json.dump({"result": work(sys.stdin.buffer.read())}, sys.stdout)
    except Refusal as refusal:
        json.dump(refusal.as_json(), sys.stdout)
