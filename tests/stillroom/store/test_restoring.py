"""Restoring adds what is missing and changes nothing. Neither it nor a backup leaves a copy behind."""

import subprocess
import sys
from unittest.mock import patch

import pytest

from stillroom.script.built_in import practices
from stillroom.store.database import backup
from tests.support.server import ROOT
from tests.support.services import program
from tests.support.sound import Studio, an_mp3, audio_files
from tests.support.workshop import Facilitator, stored_bytes

pytestmark = pytest.mark.slow

TEXTS = ["Soft", "Tight", "Warm"]


def own_titles(facilitator):
    return sorted(
        script["title"] for script in facilitator.http.get("/api/scripts").json["scripts"][len(practices()) :]
    )


@pytest.mark.both_databases
def test_restoring_brings_back_what_is_missing_and_changes_nothing_that_is_here(facilitator, tmp_path):
    edited, purged, deleted = (Studio(facilitator, f"# {title}\nRest.") for title in ("Edited", "Purged", "Deleted"))
    past = facilitator.finished_room(TEXTS, script=facilitator.save("# Past\n[reflect] Well?")["id"])
    live = facilitator.open(script=past.script_id, check_ins=True, minimum=1).start()
    phone = live.join()
    phone.answer(0, "second thoughts")
    phone.post("/api/check-ins", id="a" * 32, name="Window seat")
    assert facilitator.command_line("backup", tmp_path / "copy").exit_code == 0
    past.call("DELETE", "")
    phone.withdraw(0)
    live.do("close", step=0)
    edited.edit("# Edited\nRest longer.")
    for script in (purged, deleted):
        script.call("DELETE")
    purged.call("POST", "/purge")
    facilitator.save("# Since\nHello.")

    said = [facilitator.command_line("restore", tmp_path / "copy").stdout for _ in range(2)]

    assert own_titles(facilitator) == ["Deleted", "Edited", "Edited (from a backup)", "Past", "Purged", "Since"]
    assert "Rest longer." in edited.call("GET").json["text"]
    assert (sorted(past.texts()), live.questions[0]["state"]) == (TEXTS, "released")
    assert b"second thoughts" not in facilitator.stored
    assert ("Brought back 2 scripts, 1 room." in said[0], "Edited (from a backup)" in said[0]) == (True, True)
    assert said[1].startswith("No script, course, room or sound file was missing.\nNothing")
    assert b"Window seat" not in (tmp_path / "copy").read_bytes()
    assert (tmp_path / "copy").stat().st_mode & 0o077 == 0


def test_a_class_comes_back_with_its_practice_whatever_that_is_called_now(facilitator, tmp_path):
    rest = Studio(facilitator, "# Rest\nLie down.")
    _kept, purged = (Studio(facilitator, f"# {title}\n[practice] Rest") for title in ("Kept", "Purged"))
    facilitator.command_line("backup", tmp_path / "copy")
    purged.call("DELETE")
    purged.call("POST", "/purge")
    rest.edit("# The breath\nLie down.")

    def restored():
        assert facilitator.command_line("restore", tmp_path / "copy").exit_code == 0
        listed = facilitator.http.get("/api/scripts").json["scripts"]
        return {script["title"]: Studio(facilitator, id=script["id"]) for script in listed}

    restored()["Kept (from a backup)"].call("DELETE")

    for title in ("Kept (from a backup)", "Purged"):
        assert [step["text"] for step in restored()[title].call("GET").json["steps"]] == ["Lie down."]


def test_a_course_takes_back_its_rooms_unless_they_are_in_another(facilitator, tmp_path):
    course, other = facilitator.start_course(), facilitator.start_course("Other")
    kept, moved = (course.open("Hello.").start() for _ in range(2))
    facilitator.command_line("backup", tmp_path / "copy")
    course.call("DELETE")
    moved.call("PATCH", "", course=other.id)

    facilitator.command_line("restore", tmp_path / "copy")

    assert [[room["id"] for room in one.call("GET")["rooms"]] for one in (course, other)] == [[kept.id], [moved.id]]


def test_a_room_gets_a_new_code_if_it_must_and_stays_away_once_its_day_has_passed(facilitator, tmp_path, clock):
    room = facilitator.open("Hello.")
    clock.advance(days=-36_500 // 2)
    expired = facilitator.open("Hello.", delete_after_days=1)
    facilitator.command_line("backup", tmp_path / "copy")
    for one in (room, expired):
        one.call("DELETE", "")
    with patch("stillroom.store.database.rows.courses.new_code", return_value=room.code):
        newer = facilitator.open("# Newer\nHello.")

    said = facilitator.command_line("restore", tmp_path / "copy").stdout

    assert ("has a new code" in said, "Left out 1 room" in said) == (True, True)
    assert (newer.welcome["title"], room.code in room.page("review")) == ("Newer", False)
    assert facilitator.http.get(expired.api).status_code == 404


@pytest.mark.both_databases
def test_a_recording_that_is_replaced_during_a_backup_is_in_it(facilitator, tmp_path, clock):
    studio, pack_media = Studio(facilitator, "Rest.").upload(an_mp3(1)), backup._pack_media
    room = studio.open()

    with patch.object(backup, "_pack_media", lambda *details: studio.upload(an_mp3(3)) and pack_media(*details)):
        assert facilitator.command_line("backup", tmp_path / "copy").stderr == ""

    elsewhere = Facilitator(tmp_path / "elsewhere", clock)
    elsewhere.command_line("restore", tmp_path / "copy")
    offered = elsewhere.stranger.get(f"/r/{room.code}/take-home.mp3", buffered=True).data
    assert Studio(elsewhere, id=studio.id).recording == offered == an_mp3(3)
    elsewhere.stop()


def test_a_missing_recording_is_offered_to_nobody_until_a_backup_brings_it_back(facilitator, tmp_path):
    studio, course = Studio(facilitator, "# Rest\nRest.").upload(an_mp3()), facilitator.start_course()
    room = studio.open(course=course.id)
    room.call("PATCH", "", shared=True)
    facilitator.command_line("backup", tmp_path / "copy")

    def offers():
        paths = (f"/r/{room.code}/take-home/offer", f"/r/{course.code}/course")
        return ["/recordings/" in facilitator.stranger.get(path).text for path in paths]

    audio_files(facilitator.data)[0].unlink()

    teachers = [facilitator.http.get("/console").text, studio.page("home"), studio.page("recording"), room.page("home")]
    assert (offers(), ["nobody is offered it" in page for page in teachers]) == ([False] * 2, [True] * 4)
    assert not any('/recording" download' in page for page in teachers)
    assert "1 sound file" in facilitator.command_line("restore", tmp_path / "copy").stdout
    assert offers() == [True] * 2


KILLED = """
import os, signal, sys
from stillroom.store.database import backup
from stillroom.store.teacher.restoring import Restoring
backup._pack_media = Restoring.run = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
import app
app.main()
"""


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_kill_leaves_no_copy_of_what_is_later_withdrawn(facilitator, tmp_path, command):
    room = facilitator.open("[reflect] Well?", minimum=1).start()
    phone = room.join()
    phone.answer(0, "second thoughts")
    (tmp_path / "stick").mkdir()
    file = tmp_path / "stick" / "copy"
    if command == "restore":  # With no checksum, as from an earlier release, it is read by way of a copy.
        facilitator.command_line("backup", file)
        file.write_bytes((whole := file.read_bytes())[:60] + bytes(4) + whole[64:])

    killed = subprocess.run([sys.executable, "-c", KILLED, command, file, "--data", facilitator.data], cwd=ROOT)
    file.unlink(missing_ok=True)
    phone.withdraw(0)
    assert (killed.returncode, b"second thoughts" in stored_bytes(tmp_path)) == (-9, True)
    facilitator.restart()

    assert (b"second thoughts" in stored_bytes(tmp_path), list(file.parent.iterdir())) == (False, [])


def test_on_a_disk_that_is_full_or_cannot_be_written(tmp_path):
    """bwrap gives the script a real disk of 3 MB, and a read-only view of a data folder."""
    small, source, view = (tmp_path / name for name in ("small", "source", "view"))
    for folder in (small, source, view):
        folder.mkdir()
    disks = ["--size", "3000000", "--tmpfs", small, "--ro-bind", source, view]
    script = [sys.executable, "-m", "tests.stillroom.store.short_of_space", tmp_path]

    ran = subprocess.run(
        [program("bwrap"), "--dev-bind", "/", "/", *disks, *script], cwd=ROOT, capture_output=True, text=True
    )

    assert (ran.returncode, ran.stdout) == (0, "All held.\n"), ran.stderr
