"""Reading takes up to seconds for a long script, so the server has the worker do all of it."""

from collections.abc import Callable

from stillroom.process.worker import Result, WorkerTimedOut, in_worker
from stillroom.refusal import Refusal

_PATIENCE_SECONDS = 120


def script_job(job: Callable[..., Result], *arguments: object) -> Result:
    try:
        return in_worker(job, *arguments, seconds=_PATIENCE_SECONDS)
    except WorkerTimedOut:
        raise Refusal("too_large", "This script takes too long to read. Split it into parts.") from None
