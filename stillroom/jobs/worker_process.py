"""The worker process: it connects to the server that started it, and runs one job after another."""

import ctypes
import faulthandler
import os
import pickle
import signal
import socket
import sys
import traceback
from contextlib import suppress
from typing import Any

from stillroom.jobs.kinds import JobKind
from stillroom.language.speaking import speaking
from stillroom.refusal import Refusal

SECRET_VARIABLE = "STILLROOM_WORKER_SECRET"
_LENGTH_BYTES = 8
_OVERTIME_SECONDS = 5
_BELOW_NORMAL_ON_WINDOWS = 0x4000
_server: socket.socket | None = None


def send(connection: socket.socket, message: object) -> None:
    content = pickle.dumps(message)
    connection.sendall(len(content).to_bytes(_LENGTH_BYTES) + content)


def receive(connection: socket.socket) -> Any:
    return pickle.loads(_exactly(connection, int.from_bytes(_exactly(connection, _LENGTH_BYTES))))


def report_progress(share: float) -> None:
    """Tell the server how far the job has got, from 0 to 1. Outside a worker this does nothing."""
    if _server:
        send(_server, ("progress", share))


def _give_way_to_the_server() -> None:
    """Lower this worker's priority for good. Threads already started may keep theirs."""
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_ON_WINDOWS)
    else:
        os.nice(10)


def serve(port: int) -> None:
    global _server
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C stops the server, which then stops this.
    with socket.create_connection(("127.0.0.1", port)) as _server, suppress(EOFError, OSError):
        _server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        _server.sendall(os.environ[SECRET_VARIABLE].encode())
        while True:
            send(_server, _outcome(*receive(_server)))


def _outcome(kind: JobKind, language: str, job: Any, arguments: tuple[object, ...]) -> tuple[str, object]:
    if kind.gives_way:
        _give_way_to_the_server()
    if kind.most_bytes and kind.disposable and sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (kind.most_bytes, kind.most_bytes))
    # Exit if the job overruns, so that a stuck one cannot outlive a server that was killed meanwhile.
    faulthandler.dump_traceback_later(kind.seconds + _OVERTIME_SECONDS, exit=True)
    try:
        with speaking(language):
            return "result", job(*arguments)
    except Refusal as refusal:
        return "result", refusal
    except Exception as fault:  # Leave out its message, which may quote someone's words.
        return "fault", "".join(traceback.format_tb(fault.__traceback__)) + type(fault).__name__
    finally:
        faulthandler.cancel_dump_traceback_later()


def _exactly(connection: socket.socket, count: int) -> bytearray:
    content = bytearray()
    while len(content) < count:
        if not (part := connection.recv(min(count - len(content), 1 << 20))):
            raise EOFError
        content += part
    return content


if __name__ == "__main__":
    # Import this module by name, so that jobs which import it see the same `_server`.
    from stillroom.jobs import worker_process

    worker_process.serve(int(sys.argv[1]))
