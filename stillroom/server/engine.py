"""The listening socket and the web server. No other module names eventlet or gevent."""

import errno
import gc
import os
import signal
import socket
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from types import SimpleNamespace
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from stillroom.server.capacity import MOST_CONNECTIONS, Descriptors, Places, watching_each_once
from stillroom.server.logs import silent_logger
from stillroom.settings import SESSION_COOKIE_PREFIX, CannotStart, require_extra

ENGINES = ("eventlet", "gevent")
_BACKLOG = 4096
_MAX_CONNECTIONS = 100_000
_IDLE_SECONDS = 10
_GRACE_SECONDS = 0.2
_DESCRIPTOR = "stillroom.descriptor"
_BUSY = b'{"error": "server_full", "message": "Stillroom has no connections to spare. Try again shortly."}'
_BUSY_HEADERS = [("Content-Type", "application/json"), ("Content-Length", str(len(_BUSY))), ("Connection", "close")]

_Accepted = tuple[socket.socket, object]


def patch(engine: str) -> None:
    """Make the standard library cooperative. Call this before Flask is imported, and never in pytest."""
    gc.disable()  # Until `serve`. Everything loaded at start is kept, so collecting would only slow it.
    os.environ["PSYCOPG_WAIT_FUNC"] = "wait_selector"  # Its default waits in C, and stops every other request.
    if engine == "gevent":
        require_extra("gevent", "gevent", "The gevent engine")
        from gevent import monkey

        monkey.patch_all()
        return
    os.environ.setdefault("EVENTLET_NO_GREENDNS", "yes")  # Green DNS would add a third to the start-up time.
    with warnings.catch_warnings(action="ignore"):  # Its deprecation notice is no use to a teacher.
        import eventlet

    with _hidden_lock_set_aside():
        eventlet.monkey_patch()


@contextmanager
def _hidden_lock_set_aside() -> Iterator[None]:
    """Take `threading`'s lock out of a default argument while eventlet patches, and put the new one back.

    Since Python 3.13 the lock is kept there too, where eventlet cannot replace it.
    """
    internals = vars(threading)
    finalizer = getattr(internals.get("_DeleteDummyThreadOnDel"), "__del__", None)
    if not finalizer or not finalizer.__defaults__ or finalizer.__defaults__[0] is not internals["_active_limbo_lock"]:
        yield
        return
    others = finalizer.__defaults__[1:]
    finalizer.__defaults__ = (None, *others)
    yield
    finalizer.__defaults__ = (internals["_active_limbo_lock"], *others)


def listen(host: str, port: int) -> socket.socket:
    """Return a listening socket. eventlet's own would let a second server take the same port."""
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
    # A much higher threshold makes each collection long enough to hold up a Next.
    gc.freeze()
    gc.set_threshold(20_000, 50, 100)
    gc.enable()
    descriptors = Descriptors()
    start = _start_gevent if engine == "gevent" else _start_eventlet
    start(listener, app, descriptors)
    when_ready()
    while not signals:
        time.sleep(0.1)
    # Let answers that are being committed get their confirmation. Phones send any others again.
    time.sleep(_GRACE_SECONDS)


def _in_front_of(app: WSGIApplication, descriptors: Descriptors, places: Places) -> WSGIApplication:
    def front(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Compression costs each socket over 100 kB, and a snapshot is too small to gain from it.
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        if not environ["PATH_INFO"].startswith("/socket.io"):
            return app(environ, start_response)
        is_newcomer = "sid=" not in environ.get("QUERY_STRING", "")
        is_console = SESSION_COOKIE_PREFIX in environ.get("HTTP_COOKIE", "")
        if is_newcomer and not (
            descriptors.enough_for_a_newcomer(environ[_DESCRIPTOR])
            and places.enough_for_a_newcomer(is_console=is_console)
        ):
            start_response("503 Service Unavailable", list(_BUSY_HEADERS))
            return [_BUSY]
        with places.held_by_a_screen():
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
    from eventlet.hubs import get_hub, selects

    places = Places(limited=isinstance(get_hub(), selects.Hub))
    if places.limited:
        selects.select = SimpleNamespace(select=watching_each_once(selects.select.select))
    connections = eventlet.GreenPool(MOST_CONNECTIONS if places.limited else _MAX_CONNECTIONS)

    class QuietProtocol(eventlet.wsgi.HttpProtocol):  # type: ignore[misc]
        def log_message(self, *_details: object) -> None:
            """Log nothing. A garbled request, such as https, would be printed with its address and time."""

        def handle_one_response(self) -> None:
            self.environ[_DESCRIPTOR] = self.connection.fileno()
            if places.are_crowded_by(connections.running()):
                self.close_connection = True
            super().handle_one_response()

    class PatientListener:
        """Retries a failed accept, which would otherwise stop eventlet's server for good."""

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
        _in_front_of(app, descriptors, places),
        custom_pool=connections,
        keepalive=_IDLE_SECONDS,
        protocol=QuietProtocol,
        log=silent_logger(),
        log_output=False,
        debug=False,
    )


def _start_gevent(listener: socket.socket, app: WSGIApplication, descriptors: Descriptors) -> None:
    import gevent
    from gevent.pywsgi import WSGIHandler, WSGIServer

    class Handler(WSGIHandler):  # type: ignore[misc]
        def get_environ(self) -> WSGIEnvironment:
            return {**super().get_environ(), _DESCRIPTOR: self.socket.fileno()}

    class SparingServer(WSGIServer):  # type: ignore[misc]
        def handle(self, connection: socket.socket, address: object) -> None:
            if _admitted(connection, descriptors):
                super().handle(connection, address)

    gevent.get_hub().exception_stream = None  # It would print the time and the client's address.
    front = _in_front_of(app, descriptors, Places(limited=False))
    SparingServer(listener, front, handler_class=Handler, log=None, error_log=None).start()
