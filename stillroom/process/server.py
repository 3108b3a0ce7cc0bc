"""The listening socket and the web server. No other module names eventlet or gevent."""

import errno
import gc
import os
import signal
import socket
import time
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from stillroom.process.descriptors import Descriptors
from stillroom.process.logs import silent_logger
from stillroom.settings import CannotStart, require_extra

ENGINES = ("eventlet", "gevent")
_BACKLOG = 4096
_MAX_CONNECTIONS = 100_000
_IDLE_SECONDS = 10
_GRACE_SECONDS = 0.2
_BUSY = b'{"error": "server_full", "message": "Stillroom has no connections to spare. Try again shortly."}'
_BUSY_HEADERS = [("Content-Type", "application/json"), ("Content-Length", str(len(_BUSY))), ("Connection", "close")]

_Accepted = tuple[socket.socket, object]


def patch(engine: str) -> None:
    """Make the standard library cooperative. Call this before Flask is imported, and never in pytest."""
    gc.disable()  # Until `serve`. What is loaded at start is all kept, so collecting would only slow it.
    os.environ["PSYCOPG_WAIT_FUNC"] = "wait_selector"  # Its default waits in C, and stops every other request.
    if engine == "gevent":
        require_extra("gevent", "gevent", "The gevent engine")
        from gevent import monkey

        monkey.patch_all()
        return
    os.environ.setdefault("EVENTLET_NO_GREENDNS", "yes")  # It would add a third to the time to start.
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


def serve(engine: str, listener: socket.socket, app: WSGIApplication, when_ready: Callable[[], None]) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _frame: signals.append(received))
    # With thousands of sockets, the default collector stops in the middle of every broadcast.
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
    gc.enable()
    descriptors = Descriptors()
    start = _start_gevent if engine == "gevent" else _start_eventlet
    start(listener, _in_front_of(app, descriptors), descriptors)
    when_ready()
    while not signals:
        time.sleep(0.1)
    # Answers that are being committed get their confirmation. Any others are sent again by their phones.
    time.sleep(_GRACE_SECONDS)


def _in_front_of(app: WSGIApplication, descriptors: Descriptors) -> WSGIApplication:
    def front(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Compression costs each socket over 100 kB, and a snapshot is too small to gain from it.
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        is_newcomer = environ["PATH_INFO"].startswith("/socket.io") and "sid=" not in environ.get("QUERY_STRING", "")
        if is_newcomer and not descriptors.enough_for_a_newcomer():
            start_response("503 Service Unavailable", list(_BUSY_HEADERS))
            return [_BUSY]
        return app(environ, start_response)

    return front


def _admitted(connection: socket.socket, descriptors: Descriptors) -> bool:
    if descriptors.can_spare(connection.fileno()):
        return True
    connection.close()
    return False


def _start_eventlet(listener: socket.socket, app: WSGIApplication, descriptors: Descriptors) -> None:
    import eventlet.debug
    import eventlet.wsgi

    class QuietProtocol(eventlet.wsgi.HttpProtocol):  # type: ignore[misc]
        def log_message(self, *_details: object) -> None:
            """A garbled request, such as a phone trying https, would be printed with its address and time."""

    class PatientListener:
        """eventlet's server ends for good at the first accept that fails."""

        def accept(self) -> _Accepted:
            while True:
                with suppress(OSError):
                    connection, address = listener.accept()
                    if _admitted(connection, descriptors):
                        return connection, address
                time.sleep(0.01)

        def __getattr__(self, name: str) -> object:
            return getattr(listener, name)

    eventlet.debug.hub_exceptions(False)  # These are broken connections, and can quote what was sent.
    eventlet.spawn(
        eventlet.wsgi.server,
        PatientListener(),
        app,
        max_size=_MAX_CONNECTIONS,
        keepalive=_IDLE_SECONDS,
        protocol=QuietProtocol,
        log=silent_logger(),
        log_output=False,
        debug=False,
    )


def _start_gevent(listener: socket.socket, app: WSGIApplication, descriptors: Descriptors) -> None:
    import gevent
    from gevent.pywsgi import WSGIServer

    class SparingServer(WSGIServer):  # type: ignore[misc]
        def handle(self, connection: socket.socket, address: object) -> None:
            if _admitted(connection, descriptors):
                super().handle(connection, address)

    gevent.get_hub().exception_stream = None  # It would print the time and the client's address.
    SparingServer(listener, app, log=None, error_log=None).start()
