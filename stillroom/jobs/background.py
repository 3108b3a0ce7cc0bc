"""Run long jobs in the background, and keep their progress for the pages that ask."""

import logging
import threading
from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Literal, NotRequired, TypedDict

from stillroom.language.translatable import Translatable, _
from stillroom.refusal import Refusal

Stage = Literal["waiting", "downloading", "making"]


class JobStatusJson(TypedDict):
    state: Literal["idle", "failed"] | Stage
    share: NotRequired[float]
    cause: NotRequired[str]  # The error word. It is not called `error`, which would mean a refused call.
    why: NotRequired[Translatable]
    can_download: NotRequired[bool]


class _Cancelled(Exception):
    pass


class BackgroundJob:
    def __init__(self) -> None:
        self.status: JobStatusJson = {"state": "waiting"}
        self.is_cancelled = False

    def progress(self, stage: Stage, share: float) -> None:
        """Note how far the job has got, or stop it here if it was cancelled."""
        if self.is_cancelled:
            raise _Cancelled
        self.status = {"state": stage, "share": share}


def failed(refusal: Refusal) -> JobStatusJson:
    can_download = bool(refusal.details.get("can_download"))
    return {"state": "failed", "cause": refusal.error, "why": refusal.message, "can_download": can_download}


Work = Callable[[BackgroundJob], None]


class BackgroundJobs:
    """This process's background jobs, by key. Memory is enough, since a proxy keeps each teacher on one process."""

    def __init__(self, spawn: Callable[..., object]) -> None:
        self._spawn = spawn
        self._jobs: dict[Hashable, BackgroundJob] = {}
        self._queues: dict[str, threading.Lock] = defaultdict(threading.Lock)

    def status(self, key: Hashable) -> JobStatusJson:
        return self._jobs[key].status if key in self._jobs else {"state": "idle"}

    def is_running(self, key: Hashable) -> bool:
        return self.status(key)["state"] not in ("idle", "failed")

    def start(self, key: Hashable, work: Work, *, queue: str) -> None:
        """Start a job in place of any other with this key. Jobs in one queue run one at a time."""
        self.cancel(key)
        job = self._jobs[key] = BackgroundJob()
        self._spawn(_run, job, work, self._queues[queue])

    def cancel(self, key: Hashable) -> None:
        if job := self._jobs.pop(key, None):
            job.is_cancelled = True


def _run(job: BackgroundJob, work: Work, turn: threading.Lock) -> None:
    try:
        with turn:
            if not job.is_cancelled:
                work(job)
    except _Cancelled:
        return
    except Refusal as refusal:
        job.status = failed(refusal)
    except Exception:
        logging.getLogger(__name__).exception("A background job failed.")
        job.status = failed(Refusal("server_error", _("Something went wrong in Stillroom. Please try again.")))
    else:
        job.status = {"state": "idle"}
