"""What must hold on a full disk and a read-only one. test_restoring.py runs this where it has both."""

import shutil
import sys
from contextlib import suppress
from pathlib import Path

from tests.support.sound import Studio, an_mp3, audio_files
from tests.support.workshop import Facilitator, FakeClock, run_here

root, clock = Path(sys.argv[1]), FakeClock()
small, filler = root / "small", root / "small" / "filler"


def fill_the_disk(leaving=0):
    with suppress(OSError), filler.open("ab", buffering=0) as file:
        file.truncate(0)
        file.write(bytes(shutil.disk_usage(small).free - leaving))


def says_the_disk_is_full(result):
    return (result.exit_code, "is full" in result.stderr, len(result.stderr.splitlines())) == (1, True, 1)


# Backing up from a read-only folder, while its server runs and once that has stopped.
source = Facilitator(root / "source", clock)
past = source.finished_room(["Soft", "Tight", "Warm"])
recorded = Studio(source, "Rest.").upload(an_mp3())
assert run_here("backup", root / "running", "--data", root / "view").exit_code == 0
source.stop()
assert run_here("backup", root / "stopped", "--data", root / "view").exit_code == 0
assert b"Tight" in (root / "running").read_bytes()

# Opening a store, twice, however far the first attempt gets.
for free in (0, 8_000, 20_000, 40_000, 60_000, 120_000):
    fill_the_disk(free)
    for _ in range(2):
        assert says_the_disk_is_full(run_here("facilitator", "list", "--data", small / "new")), free
    shutil.rmtree(small / "new", ignore_errors=True)
filler.unlink()

# Removing things. This room's file is larger than the reserve.
here = Facilitator(small / "data", clock)
studio, room = Studio(here, "Sit.").upload(an_mp3()), here.open("[reflect] Well?").start()
phone = room.join()
for number in range(90):
    assert phone.answer(0, f"mark-{number:02} " + "so " * 1500, receipt=f"{number:032}").status_code == 200
room.do("close", step=0)
for number, free in enumerate((0, 30_000, 0)):
    fill_the_disk(free)
    assert phone.post("/api/answers/withdraw", step=0, receipt=f"{number:032}").status_code == 200
    assert f"mark-{number:02}".encode() not in here.stored
    assert not list(here.data.glob("answers-*/*.owed"))
fill_the_disk()
studio.call("DELETE", "/recording")
assert audio_files(here.data) == []

# Restoring, and starting again.
fill_the_disk()
assert says_the_disk_is_full(here.command_line("restore", root / "stopped"))
here.stop()
fill_the_disk()
here.restart()
assert room.questions[0]["count"] == 87
filler.unlink()
assert here.command_line("restore", root / "stopped").exit_code == 0
assert here.http.get(f"{past.api}/review").json["questions"][0]["count"] == 3
assert Studio(here, id=recorded.id).recording == an_mp3()
here.stop()
print("All held.")
