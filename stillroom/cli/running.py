"""Finding the Stillroom that already serves a data folder, so that a second start can open its console instead."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from stillroom.codes import new_id, new_secret
from stillroom.language.translatable import _
from stillroom.server import addresses
from stillroom.settings import CannotStart, Settings
from stillroom.store.database import data_folder

_FILE_NAME = "running"
_PATIENCE_SECONDS = 60  # A server that has only just started answers once it is ready.


@dataclass(frozen=True)
class Running:
    """Where a server is running. It answers `path` with `proof`, so no other program there gets the sign-in key."""

    host: str
    port: int
    public_url: str | None
    path: str = field(default_factory=lambda: f"/running/{new_id()}")
    proof: str = field(default_factory=new_secret)


@contextmanager
def one_start_at_a_time(settings: Settings) -> Iterator[None]:
    """Wait until any earlier start has announced itself. After a double click, two run at once."""
    from filelock import FileLock

    data_folder.prepare(settings.data)
    with FileLock(data_folder.private_file(settings.data / "starting.lock")):
        yield


@contextmanager
def announced(settings: Settings) -> Iterator[Running]:
    """Say in the data folder where this server is. Refuse if another serves it, unless they share a PostgreSQL."""
    from stillroom.store.database.opening import sqlite_file  # Imported late, after the engine has patched.

    running = Running(settings.host, settings.port, settings.public_url)
    with ExitStack() as until_it_stops:
        if main_file := sqlite_file(settings.data, settings.database):
            until_it_stops.enter_context(_alone_with(main_file, settings))
        file = data_folder.private_file(settings.data / (_FILE_NAME if main_file else f"{_FILE_NAME}-{settings.port}"))
        until_it_stops.callback(file.unlink, missing_ok=True)
        with suppress(OSError):  # A full disk must not stop the start.
            file.write_text(json.dumps(asdict(running)), encoding="utf-8")
        yield running


def refuse_if_served(settings: Settings) -> None:
    """Name the server of this SQLite folder, if it has one. Then another port would not help."""
    from stillroom.store.database.opening import sqlite_file

    if (main_file := sqlite_file(settings.data, settings.database)) and main_file.exists():
        with _alone_with(main_file, settings):
            return


@contextmanager
def _alone_with(main_file: Path, settings: Settings) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(data_folder.private_file(main_file.with_suffix(".lock")), timeout=0)
    try:
        lock.acquire()
    except Timeout:
        if other := already_running(settings):
            why = _(
                "Another Stillroom is already serving %(folder)s at %(address)s, so use that one, or stop it first.",
                address=addresses.own_address(other),
            )
        else:
            why = _("Another Stillroom is already serving %(folder)s, so use that one, or stop it first.")
        raise CannotStart(why.filled(folder=settings.data)) from None
    try:
        yield
    finally:
        lock.release()


def already_running(settings: Settings) -> Settings | None:
    """Return the settings with the address of a Stillroom that serves this data folder, or None if none does."""
    for other in filter(None, map(_answering, settings.data.glob(f"{_FILE_NAME}*"))):
        return replace(settings, host=other.host, port=other.port, public_url=other.public_url)
    return None


def _answering(file: Path) -> Running | None:
    from http.client import HTTPConnection, HTTPException  # Imported late, after the engine has patched sockets.

    try:
        other = Running(**json.loads(file.read_bytes()))
        host = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(other.host, other.host)
        with closing(HTTPConnection(host, other.port, timeout=_PATIENCE_SECONDS)) as connection:
            connection.request("GET", other.path)
            return other if connection.getresponse().read(len(other.proof)) == other.proof.encode() else None
    except (OSError, ValueError, TypeError, HTTPException):
        return None
