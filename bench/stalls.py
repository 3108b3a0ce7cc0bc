"""How long each heavy job delays a Next in another room."""

import secrets
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import requests

from bench.documents import first_pages, printed
from bench.harness import resident_kb, stillroom
from bench.pressing import print_delays
from stillroom import bounds
from tests.support.workshop import BEARER

SENTENCES = "Let the breath come and go as it likes, and notice where you feel it most clearly today. " * 3


@dataclass(frozen=True)
class Request:
    path: str
    body: dict[str, Any] | None = None
    file: bytes | None = field(default=None, repr=False)
    status: int = 200

    def send(self, url: str) -> int:
        """Returns the size of the reply."""
        method = "GET" if self.body is None and self.file is None else "POST"
        files = {"file": ("script", self.file)} if self.file else None
        reply = requests.request(method, url + self.path, json=self.body, files=files, headers=BEARER, timeout=300)
        assert reply.status_code == self.status, reply.text[:200]
        return len(reply.content)


def prose(size: int) -> str:
    """Half of it is notes, so that 1 MB stays within the limit on steps."""
    paragraph = f"> {SENTENCES}\n\n{SENTENCES}\n\n"
    return paragraph * (size // len(paragraph))


def heavy_jobs(server: Any) -> dict[str, Request]:
    asking = server.open("[reflect] Well?").start()
    german = {"pass": asking.room_pass, "step": 0, "receipt": secrets.token_hex(16)}
    long_script = server.call("/api/scripts", {"text": prose(bounds.SCRIPT_BYTES)})["id"]
    long_room = server.call("/api/rooms", {"script": long_script})
    long_heading = "# Title\n\n## " + "heading " * 8_000 + "\n\n" + f"{SENTENCES[:88]}\n\n" * bounds.STEPS
    return {
        "Saving a 1 MB script": Request("/api/scripts", {"text": prose(bounds.SCRIPT_BYTES)}, status=201),
        "Its page": Request(f"/console/scripts/{long_script}"),
        "Its download": Request(f"/api/scripts/{long_script}/download"),
        "Searching the library": Request("/api/scripts?q=breath"),
        "Opening a room with it": Request("/api/rooms", {"script": long_script}, status=201),
        "That room's console": Request(f"/console/rooms/{long_room['id']}"),
        "Its take-home file": Request(f"/r/{long_room['code']}/take-home"),
        "The editor's preview of 100 kB": Request("/api/drafts/read", {"text": prose(100_000)}),
        "A 150-page PDF": Request("/api/drafts/file", file=first_pages(printed("body { font-size: 32px }"), 150)),
        "The first German answer": Request("/api/answers", {**german, "text": "Ich habe Wiebke nie verziehen."}),
        "Refusing 9.9 MB that is not UTF-8": Request(
            "/api/drafts/file", file=("Дышите свободно.\n" * 582_000).encode("cp1251"), status=413
        ),
        "A 250 kB script with a long heading": Request("/api/scripts", {"text": long_heading}, status=201),
    }


def main() -> None:
    with stillroom() as server:
        print_delays(server, {name: partial(job.send, server.url) for name, job in heavy_jobs(server).items()})
        print(f"\nThe server then holds {resident_kb(server.process.pid) / 1000:.0f} MB.")


if __name__ == "__main__":
    main()
