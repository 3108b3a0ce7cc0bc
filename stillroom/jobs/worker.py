"""Heavy jobs run in another process, so that they cannot hold up a room that is live.

A job and its result travel over a loopback socket. Pipes would block eventlet for good on Windows, and temporary
files would put people's words on the disk.
"""

import atexit
import os
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from hmac import compare_digest
from pathlib import Path
from typing import Any, TypeVar

from stillroom.codes import new_secret
from stillroom.jobs.kinds import JobKind
from stillroom.jobs.worker_process import SECRET_VARIABLE, receive, send
from stillroom.language.speaking import current_language
from stillroom.language.translatable import _
from stillroom.refusal import Refusal

Result = TypeVar("Result")
_START_SECONDS = 60
_MOST_AT_ONCE = 4


class WorkerFailed(Exception):
    """The job raised something other than a Refusal, or its process died."""


class _TimedOut(WorkerFailed):
    pass


def in_worker(
    kind: JobKind,
    job: Callable[..., Result],
    *arguments: object,
    characters: int = 0,
    on_progress: Callable[[float], None] = lambda _share: None,
) -> Result:
    """Call a module-level function in a worker, and return its result or raise its Refusal.

    `characters` is how much text the job has, for kinds that keep small jobs in this process.
    To cancel a job, raise from `on_progress`.
    """
    if characters < kind.fewest_characters:
        return job(*arguments)
    try:
        outcome = _pool.run(kind, job, arguments, on_progress)
    except WorkerFailed as failure:
        cause = (isinstance(failure, _TimedOut) and kind.if_too_slow) or kind.if_failed
        if not cause:
            raise
        raise Refusal(*cause) from None
    if isinstance(outcome, Refusal):
        raise outcome
    result: Result = outcome
    return result


class _Worker:
    def __init__(self) -> None:
        secret = new_secret()
        search_path = os.pathsep.join(filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]))
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "stillroom.jobs.worker_process", str(listener.getsockname()[1])],
                env={**os.environ, "PYTHONPATH": search_path, SECRET_VARIABLE: secret},
                # Discard its output, since a library may print the text that it was given.
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            self._connection = self._accept(listener, secret.encode())

    def _accept(self, listener: socket.socket, secret: bytes) -> socket.socket:
        """Return the first connection that sends the secret. Any program on this computer can connect to the port."""
        listener.settimeout(0.2)
        deadline = time.monotonic() + _START_SECONDS
        while self.is_alive and time.monotonic() < deadline:
            with suppress(OSError):
                connection, _address = listener.accept()
                connection.settimeout(5)
                with suppress(OSError):
                    if compare_digest(connection.recv(len(secret)), secret):
                        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                        return connection
                connection.close()
        self._end_process()
        raise Refusal("server_error", _("Stillroom could not start the process that does this work. Please try again."))

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def run(self, kind: JobKind, job: object, arguments: object, on_progress: Callable[[float], None]) -> Any:
        deadline = time.monotonic() + kind.seconds
        try:
            self._connection.settimeout(kind.seconds)
            send(self._connection, (kind, current_language(), job, arguments))
            while True:
                self._connection.settimeout(max(deadline - time.monotonic(), 0.001))
                match receive(self._connection):
                    case "progress", share:
                        on_progress(share)
                    case "fault", where:
                        raise WorkerFailed(where)
                    case _, outcome:
                        return outcome
        except TimeoutError:
            raise _TimedOut from None
        except (OSError, EOFError):
            raise WorkerFailed("The worker process died.") from None

    def stop(self) -> None:
        self._connection.close()
        self._end_process()

    def _end_process(self) -> None:
        self._process.kill()
        self._process.wait()


class _Pool:
    """Keeps one worker between jobs, because starting one takes far longer than most jobs do."""

    def __init__(self) -> None:
        self._idle: list[_Worker] = []
        self._turns: threading.Semaphore | None = None
        atexit.register(self._stop_idle)

    def run(self, kind: JobKind, job: object, arguments: object, on_progress: Callable[[float], None]) -> Any:
        # Made at first use, since this module may load before the engine has patched `threading`.
        self._turns = self._turns or threading.Semaphore(_MOST_AT_ONCE)
        with self._turns:
            worker = _Worker() if kind.disposable else self._take()
            try:
                outcome = worker.run(kind, job, arguments, on_progress)
            except BaseException:
                worker.stop()
                raise
            if kind.disposable or self._idle:
                worker.stop()
            else:
                self._idle.append(worker)
        return outcome

    def _take(self) -> _Worker:
        with suppress(IndexError):
            worker = self._idle.pop()
            if worker.is_alive:
                return worker
            worker.stop()
        return _Worker()

    def _stop_idle(self) -> None:
        while self._idle:
            self._idle.pop().stop()


_pool = _Pool()
