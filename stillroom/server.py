"""The listening socket and the web server. No other module names the engine."""

import errno
import os
import signal
import socket
import time
import warnings
from collections.abc import Callable
from typing import Any

from stillroom.logs import silent_logger
from stillroom.settings import CannotStart

_BACKLOG = 4096
_MAX_CONNECTIONS = 50_000


def patch() -> None:
    """Make the standard library cooperative. Call this before Flask is imported, and never in pytest."""
    os.environ.setdefault("EVENTLET_NO_GREENDNS", "yes")
    with warnings.catch_warnings(action="ignore"):  # Its deprecation notice is no use to a teacher.
        import eventlet

    eventlet.monkey_patch()


def listen(host: str, port: int) -> socket.socket:
    """Our own listener, because eventlet's lets a second server take the same port."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.socket(family)
        if os.name == "posix":  # On Windows this option would allow that second server.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        listener.bind((host, port))
        listener.listen(_BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotStart(
                f"Port {port} is already in use, so close the other Stillroom or program that has it, "
                f"or start with --port {port + 1}."
            ) from None
        raise CannotStart(
            f"Stillroom cannot listen on {host} port {port} ({error.strerror}), so try another --host or --port."
        ) from None
    return listener


def serve(listener: socket.socket, app: Callable[..., Any], when_ready: Callable[[], None]) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    import eventlet.wsgi

    class QuietProtocol(eventlet.wsgi.HttpProtocol):  # type: ignore[misc]
        def log_message(self, *_details: object) -> None:
            """A garbled request, such as a phone trying https, would be printed with its address and time."""

    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _frame: signals.append(received))
    eventlet.spawn(
        eventlet.wsgi.server,
        listener,
        app,
        max_size=_MAX_CONNECTIONS,
        protocol=QuietProtocol,
        log=silent_logger(),
        log_output=False,
        debug=False,
    )
    when_ready()
    while not signals:
        time.sleep(0.1)
