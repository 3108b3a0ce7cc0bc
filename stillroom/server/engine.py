"""The listening socket and the web server. No other module names eventlet or gevent."""

import errno
import gc
import io
import os
import signal
import socket
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from types import SimpleNamespace
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from stillroom.language.translatable import _
from stillroom.server.capacity import MOST_CONNECTIONS, Descriptors, Places, places_with_select, watching_each_once
from stillroom.server.connections import Connection, Stalls
from stillroom.server.logs import silent_logger
from stillroom.server.sockets.direct import OUTLET, Outlet
from stillroom.settings import SESSION_COOKIE_PREFIX, CannotStart, require_extra

ENGINES = ("eventlet", "gevent")
_BACKLOG = 4096
_MOST_UNSENT_BYTES = 131_072
_GRACE_SECONDS = 0.2
_SILENT_WEBSOCKET_SECONDS = 45  # Longer than a ping and the wait for its reply. Engine.IO sets this only on eventlet.
_CONNECTION = "stillroom.connection"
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
        # Without this, a download that nobody reads takes megabytes before it stalls. Not every system has it.
        with suppress(AttributeError, OSError):
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _MOST_UNSENT_BYTES)
        listener.bind((host, port))
        listener.listen(_BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotStart(
                f"Port {port} is already in use, so close the other Stillroom or program that has it, "
                f"or start with --port {port + 1}."
            ) from None
        raise CannotStart(
            _(
                "Stillroom cannot listen on %(host)s port %(port)s (%(cause)s), so try another --host or --port.",
                host=host,
                port=str(port),
                cause=error.strerror,
            )
        ) from None
    return listener


def serve(
    engine: str,
    listener: socket.socket,
    app: WSGIApplication,
    when_ready: Callable[[], None],
    watch: Callable[[], None] = lambda: None,
) -> None:
    """Serve until Ctrl-C or SIGTERM, or until `watch` raises."""
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _frame: signals.append(received))
    # With thousands of sockets, the default collector stops in the middle of every broadcast.
    # Higher thresholds make a collection of either young generation long enough to hold up a Next.
    gc.freeze()
    gc.set_threshold(5_000, 10, 200)
    gc.enable()
    start = _start_gevent if engine == "gevent" else _start_eventlet
    start(listener, app)
    when_ready()
    while not signals:
        watch()
        time.sleep(0.1)
    # Let answers that are being committed get their confirmation. Phones send any others again.
    time.sleep(_GRACE_SECONDS)


def _in_front_of(app: WSGIApplication, places: Places, plain: Callable[[Any], socket.socket]) -> WSGIApplication:
    """`plain` returns the non-blocking socket that is inside one of the engine's."""

    def front(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        connection: Connection = environ.pop(_CONNECTION)
        connection.begin_request()
        if not environ["PATH_INFO"].startswith("/socket.io") or environ["REQUEST_METHOD"] != "GET":
            return app(environ, start_response)
        query = environ.get("QUERY_STRING", "")
        is_newcomer = "sid=" not in query
        is_console = "remote=" in query or SESSION_COOKIE_PREFIX in environ.get("HTTP_COOKIE", "")
        if not places.enough_for_a_screen(is_console=is_console, is_newcomer=is_newcomer):
            start_response("503 Service Unavailable", list(_BUSY_HEADERS))
            return [_BUSY]
        if environ.get("HTTP_UPGRADE", "").lower() == "websocket":
            # Compression costs each socket over 100 kB, and a snapshot is too small to gain from it.
            environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
            environ["wsgi.errors"] = io.StringIO()  # eventlet writes a broken socket's address here.
            connection.socket.settimeout(_SILENT_WEBSOCKET_SECONDS)
            outlet = environ[OUTLET] = Outlet(connection.socket, plain(connection.socket))
            # The WebSocket libraries of both engines look here for their socket.
            environ["eventlet.input"] = SimpleNamespace(get_socket=lambda: outlet)
        with places.held_by_a_screen():
            return app(environ, start_response)

    return front


def _admit(listener: socket.socket, places: Places, stalls: Stalls) -> _Accepted:
    """Return the next connection, once it has a place. It may carry an answer, so stalled ones make room for it."""
    while True:
        with suppress(OSError):  # A failed accept would stop the server for good.
            accepted = listener.accept()
            break
        time.sleep(0.01)
    while places.are_full():
        time.sleep(0.001)  # First let the others read whatever has come.
        if places.are_full():
            stalls.drop_longest()
    places.take()
    return accepted


def _start_eventlet(listener: socket.socket, app: WSGIApplication) -> None:
    import eventlet.debug
    import eventlet.wsgi
    from eventlet.hubs import get_hub, selects

    places, stalls = Descriptors().places(), Stalls()
    if isinstance(get_hub(), selects.Hub):
        places = places_with_select()
        selects.select = SimpleNamespace(select=watching_each_once(selects.select.select))

    class Protocol(eventlet.wsgi.HttpProtocol):  # type: ignore[misc]
        def __init__(self, *arguments: object) -> None:
            try:
                with suppress(OSError):  # eventlet would print a line for the broken connection.
                    super().__init__(*arguments)  # This serves the connection to its end.
            finally:
                places.give_back()

        def setup(self) -> None:
            super().setup()
            self._client = Connection(self.connection, stalls, partial(eventlet.kill, eventlet.getcurrent()))
            self.rfile, self.wfile = io.BufferedReader(self._client), io.BufferedWriter(self._client)

        def get_environ(self) -> WSGIEnvironment:
            return {**super().get_environ(), _CONNECTION: self._client}

        def log_message(self, *_details: object) -> None:
            """Log nothing. A garbled request, such as https, would be printed with its address and time."""

    class Listener:
        def accept(self) -> _Accepted:
            return _admit(listener, places, stalls)

        def __getattr__(self, name: str) -> object:
            return getattr(listener, name)

    eventlet.debug.hub_exceptions(False)  # These are broken connections, and can quote what was sent.
    eventlet.spawn(
        eventlet.wsgi.server,
        Listener(),
        _in_front_of(app, places, plain=lambda green: green.fd),
        max_size=MOST_CONNECTIONS,
        protocol=Protocol,
        log=silent_logger(),
        log_output=False,
        debug=False,
    )


def _start_gevent(listener: socket.socket, app: WSGIApplication) -> None:
    import gevent
    from gevent.pywsgi import WSGIHandler, WSGIServer

    places, stalls = Descriptors().places(), Stalls()

    def interrupt(task: Any, error: Exception) -> None:
        """Raise the error in the task now. `gevent.kill` would do so later, when the task may have moved on."""
        gevent.get_hub().loop.run_callback(gevent.getcurrent().switch)
        task.throw(error)

    class Handler(WSGIHandler):  # type: ignore[misc]
        def __init__(self, client: socket.socket, address: object, server: object) -> None:
            self._client = Connection(client, stalls, partial(interrupt, gevent.getcurrent()))
            super().__init__(client, address, server, io.BufferedReader(self._client))

        def get_environ(self) -> WSGIEnvironment:
            return {**super().get_environ(), _CONNECTION: self._client}

        def handle_one_response(self) -> None:
            super().handle_one_response()
            if OUTLET in self.environ:  # gevent would wait for another request, and the WebSocket may still be reading.
                self.close_connection = True
                self.socket.close()

        def _handle_client_error(self, error: Exception) -> object:
            # gevent would print a traceback for each connection that breaks in its headers.
            return None if isinstance(error, OSError) else super()._handle_client_error(error)

        def _sendall(self, data: bytes) -> None:
            unsent = memoryview(data)
            while unsent:
                sent = self._client.write(unsent)
                self.response_length += sent
                unsent = unsent[sent:]

    def serve_one(client: socket.socket, address: object) -> None:
        try:
            with client:
                server.handle(client, address)
        finally:
            places.give_back()

    def accept_all() -> None:
        while True:
            gevent.spawn(serve_one, *_admit(listener, places, stalls))

    gevent.get_hub().exception_stream = None  # It would print the time and the client's address.
    front = _in_front_of(app, places, plain=lambda green: green._sock)
    server = WSGIServer(listener, front, handler_class=Handler, log=None, error_log=None)
    server.init_socket()
    gevent.spawn(accept_all)
