"""How long a Next waits during a large restore or backup, a long course's report, and a long handout."""

import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import requests

from bench.harness import INSTALLED, stillroom
from bench.pressing import print_delays
from bench.stalls import Request, prose
from bench.years import fill
from stillroom import bounds
from stillroom.script.built_in import practices
from stillroom.store.database.media_files import MediaFiles
from stillroom.store.database.opening import open_store
from stillroom.store.database.tables import FIRST_FACILITATOR
from stillroom.store.teacher.recordings import Recordings
from stillroom.store.teacher.take_home import as_practice
from tests.support.workshop import BEARER

CLASSES, PEOPLE, PHONES = 80, 12, 30
ANSWERS: list[dict[str, Any]] = [{"score": 3}, {"text": "I noticed my breath."}, {"text": "calm"}, {"choice": 0}]
WEEK = (
    "[scale 1-5] Lately\n- I was patient\n- I rested\n\n[reflect] Well?\n\n[word] One word\n\n[poll] Which?\n- A\n- B"
)


def command(*arguments: object) -> None:
    subprocess.run([*INSTALLED, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def backup_of_a_gigabyte(scratch: Path) -> Path:
    """2,000 rooms and ten recordings of 100 MB."""
    fill(scratch / "source", 2000)
    with closing(open_store(scratch / "source")) as database:
        media = MediaFiles(database, scratch / "source")
        for entry in practices().values():
            with media.unfinished() as path:
                path.write_bytes(os.urandom(bounds.RECORDING_BYTES))
                Recordings(database, media, FIRST_FACILITATOR, entry.id).keep(path, "mp3", as_practice(entry), "own", 1)
    command("backup", scratch / "backup", "--data", scratch / "source")
    return scratch / "backup"


def long_course(server: Any) -> str:
    course, script = server.call("/api/courses", {"name": "Long"})["id"], server.save(WEEK)
    for _ in range(CLASSES):
        room = server.open_saved(script, course=course).start()
        for step, sent in enumerate(ANSWERS):
            room.do("goto", step=step)
            with ThreadPoolExecutor(PEOPLE) as phones:
                list(phones.map(lambda answer: answer(), [partial(room.answer, step, **sent)] * PEOPLE))
        room.do("end")
    return f"/console/courses/{course}/report"


def long_handout(server: Any) -> str:
    scripts = [server.save(prose(bounds.SCRIPT_BYTES)) for _ in range(bounds.PRACTICES_SENT_HOME)]
    patiently = partial(requests.request, headers=BEARER, timeout=300)  # Each of these reads all twenty.
    patiently("PUT", f"{server.url}/api/scripts/{scripts[0]}/home", json={"practices": scripts}).raise_for_status()
    return f"/r/{patiently('POST', f'{server.url}/api/rooms', json={'script': scripts[0]}).json()['code']}/take-home"


def together(request: Request, url: str) -> None:
    with ThreadPoolExecutor(PHONES) as phones:
        list(phones.map(request.send, [url] * PHONES))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, stillroom() as server:
        backup, report, handout = backup_of_a_gigabyte(Path(folder)), long_course(server), long_handout(server)
        os.sync()  # Or the disk would still be busy with the gigabytes that were just prepared.
        print_delays(
            server,
            {
                f"The report of a course of {CLASSES} rooms": partial(Request(report).send, server.url),
                "A handout of twenty 1 MB practices": partial(Request(handout).send, server.url),
                f"{PHONES} phones fetch that at once": partial(together, Request(handout), server.url),
                "Restoring 1 GB": partial(command, "restore", backup, "--data", server.data),
                "Backing that up": partial(command, "backup", Path(folder, "again"), "--data", server.data),
            },
        )


if __name__ == "__main__":
    main()
