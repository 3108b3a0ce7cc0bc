"""Finding the Stillroom that already serves a data folder, so that a second start can open its console instead."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace

from stillroom.codes import new_id, new_secret
from stillroom.settings import Settings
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
def announced(settings: Settings) -> Iterator[Running]:
    running = Running(settings.host, settings.port, settings.public_url)
    data_folder.prepare(settings.data)
    file = data_folder.private_file(settings.data / _FILE_NAME)
    with suppress(OSError):  # A full disk must not stop the start.
        file.write_text(json.dumps(asdict(running)), encoding="utf-8")
    try:
        yield running
    finally:
        file.unlink(missing_ok=True)


def already_running(settings: Settings) -> Settings | None:
    """Return the settings with the address of the Stillroom that serves this data folder, or None if none does."""
    from http.client import HTTPConnection, HTTPException  # Imported late, after the engine has patched sockets.

    try:
        other = Running(**json.loads((settings.data / _FILE_NAME).read_bytes()))
        host = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(other.host, other.host)
        with closing(HTTPConnection(host, other.port, timeout=_PATIENCE_SECONDS)) as connection:
            connection.request("GET", other.path)
            is_ours = connection.getresponse().read(len(other.proof)) == other.proof.encode()
    except (OSError, ValueError, TypeError, HTTPException):
        return None
    return replace(settings, host=other.host, port=other.port, public_url=other.public_url) if is_ours else None
