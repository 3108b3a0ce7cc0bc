"""Where sound is kept: beside the database, in backups, and no longer than it is used."""

import resource
import signal
import socket
import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest
from sqlalchemy import func, update

from stillroom.jobs.background import BackgroundJobs
from stillroom.media.sound.outline import take_key
from stillroom.store.database.connection import Database
from stillroom.store.database.reserve import RESERVE_BYTES
from stillroom.store.database.tables import recordings, room_practices
from tests.support.server import QuickServer, run
from tests.support.sound import MAKING_SECONDS, Studio, a_take, an_mp3, audio_files, listen
from tests.support.waiting import eventually
from tests.support.workshop import KEY, Facilitator, stored_bytes

pytestmark = pytest.mark.slow

MP3, OTHER = an_mp3(300), an_mp3(2, 600)
LONG = "[bell]\n\n[silence 3 hours]"


def unfinished(server):
    return list(server.data.glob("audio-*/*.unfinished/*"))


def test_sound_stays_out_of_the_sqlite_file_even_after_a_restore(facilitator, tmp_path):
    Studio(facilitator, "Rest.").upload(MP3)
    facilitator.command_line("backup", tmp_path / "copy")
    facilitator.command_line("restore", tmp_path / "copy")

    assert not any(MP3[5000:5100] in path.read_bytes() for path in facilitator.data.glob("stillroom.db*"))
    assert [path.read_bytes() for path in audio_files(facilitator.data)] == [MP3]


@pytest.mark.both_databases
@pytest.mark.parametrize("last", ["room", "expiry", "course", "teacher"])
def test_a_file_goes_when_nothing_uses_it(facilitator, last):
    facilitator.http = facilitator.add_teacher("Second")
    studio, course = Studio(facilitator, "Rest.").upload(MP3), facilitator.start_course()
    studio.read("Rest.")
    room = studio.open(course=course.id, delete_after_days=1)
    room.do("end")
    studio.upload(OTHER)
    assert len(audio_files(facilitator.data)) == 3
    studio.call("DELETE")
    studio.call("POST", "/purge")
    assert [path.read_bytes() for path in audio_files(facilitator.data)] == [MP3]

    if last == "room":
        room.call("DELETE", "")
    elif last == "course":
        course.call("DELETE", "?rooms=delete")
    elif last == "teacher":
        facilitator.command_line("facilitator", "remove", "Second", "--erase")
    else:
        facilitator.clock.advance(days=2)
        facilitator.do_chores()

    assert audio_files(facilitator.data) == []
    assert len(facilitator.stored) < len(MP3) + RESERVE_BYTES


@pytest.mark.both_databases
def test_a_backup_carries_recordings_takes_and_homework_to_another_computer(facilitator, tmp_path, clock):
    laptop = Facilitator(tmp_path / "laptop", clock)
    there = Studio(laptop, "Rest.").upload(MP3)
    there.read("Rest.", a_take(pitch=700))
    there.set_homework("Sit daily.")
    past = there.open()
    past.do("end")
    there.upload(OTHER)
    laptop.command_line("backup", tmp_path / "first")
    laptop.stop()
    Studio(facilitator, "Its own.").upload(an_mp3(1))

    facilitator.command_line("restore", tmp_path / "first")
    facilitator.command_line("backup", tmp_path / "second")
    facilitator.command_line("restore", tmp_path / "second")

    here = Studio(facilitator, id=there.id)
    assert (here.recording, len(audio_files(facilitator.data))) == (OTHER, 4)
    assert facilitator.stranger.get(f"/r/{past.code}/take-home.mp3", buffered=True).data == MP3
    assert "Sit daily." in here.page("home")
    here.make()
    assert [heard.pitch for heard in listen(here.recording)] == [700]


def test_a_backup_put_in_the_databases_place_gives_up_its_sound(facilitator, tmp_path, clock):
    script = Studio(facilitator, "Rest.").upload(MP3).id
    (folder := tmp_path / "elsewhere").mkdir()
    facilitator.command_line("backup", folder / "stillroom.db")

    elsewhere = Facilitator(folder, clock)

    assert Studio(elsewhere, id=script).recording == MP3
    elsewhere.stop()
    with closing(sqlite3.connect(folder / "stillroom.db")) as database:
        assert database.execute("SELECT count(*) FROM audio_parts").fetchone() == (0,)


def test_a_file_that_was_deleted_by_hand_is_named_and_stops_no_backup(facilitator, tmp_path):
    studio = Studio(facilitator, "Rest.").upload(OTHER)
    (file,) = audio_files(facilitator.data)
    file.unlink()

    backed_up = facilitator.command_line("backup", tmp_path / "copy")

    assert (backed_up.exit_code, file.name in backed_up.stderr) == (0, True)
    assert "missing from Stillroom’s data folder" in studio.attempt("GET", "/recording").json["message"]


def test_processes_that_share_no_disk_share_their_sound(tmp_path, postgres, redis):
    shared = ["--database", postgres.new_database(), "--redis", redis.url]
    with QuickServer(tmp_path / "a", *shared) as one, QuickServer(tmp_path / "b", *shared) as other:
        script = one.save("Rest.")
        room, api = one.open_saved(script), f"/api/scripts/{script}"
        one.send("PUT", f"{api}/takes/{take_key('Rest.')}", a_take(pitch=700))
        other.call(f"{api}/making", {"voice": "own"})
        eventually(lambda: other.call(f"{api}/making") == {"state": "idle"})
        assert listen(one.send("GET", f"/r/{room.code}/take-home.mp3").content)[0].pitch == 700

        other.send("PUT", f"{api}/recording", MP3)
        other.kill()

        assert one.send("GET", f"/r/{room.code}/take-home.mp3").content == MP3


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM])
def test_a_recording_that_is_being_made_is_resumed_after_a_stop_and_leaves_no_half_file(server, stop):
    api = f"/api/scripts/{server.save(LONG)}"
    server.send("PUT", f"{api}/recording", OTHER)
    server.call(f"{api}/making", {"voice": "own"})
    (half,) = eventually(lambda: [path for path in unfinished(server) if path.stat().st_size])

    server.process.send_signal(stop)
    server.process.wait()
    server.start()

    eventually(lambda: server.call(f"{api}/making")["state"] == "making")
    assert (half.exists(), server.send("GET", f"{api}/recording").content) == (False, OTHER)
    server.call(f"{api}/making", method="DELETE")
    server.kill()
    server.start()
    assert server.call(f"{api}/making") == {"state": "idle"}
    assert [path.read_bytes() for path in audio_files(server.data)] == [OTHER]


def test_a_resumed_recording_is_finished(facilitator):
    studio = Studio(facilitator, "[bell]")
    with patch.object(BackgroundJobs, "start"):
        studio.call("POST", "/making", json={"voice": "own"})

    facilitator.restart()

    eventually(lambda: studio.making == {"state": "idle"}, MAKING_SECONDS)
    assert listen(studio.recording, gap=2)[0].pitch == 260


@pytest.mark.both_databases
def test_a_second_process_leaves_the_firsts_unfinished_files_alone(server, database_url):
    api = f"/api/scripts/{server.save('Rest.')}"
    with socket.create_connection(("127.0.0.1", server.port)) as line:
        head = f"PUT {api}/recording HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {KEY}\r\nContent-Length: {len(OTHER)}"
        line.sendall(f"{head}\r\n\r\n".encode() + OTHER[:100])
        eventually(lambda: unfinished(server))

        if database_url:
            with QuickServer(server.data, "--database", database_url):
                pass
        else:
            with pytest.raises(AssertionError, match=f"already serving .* at {server.url},"), QuickServer(server.data):
                pass
            on_its_port = run(
                "serve", "--host", "127.0.0.1", "--port", server.port, "--data", server.data, "--no-browser"
            )
            assert "already serving" in on_its_port.stderr

        line.sendall(OTHER[100:])
        assert b"200 OK" in line.recv(1000)


def test_an_upload_that_breaks_off_is_not_kept(server):
    api = f"/api/scripts/{server.save('Rest.')}"
    with socket.create_connection(("127.0.0.1", server.port)) as line:
        head = f"PUT {api}/recording HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {KEY}\r\nContent-Length: {len(MP3)}"
        line.sendall(f"{head}\r\n\r\n".encode() + MP3[: len(MP3) // 2])
        eventually(lambda: unfinished(server))

    eventually(lambda: not audio_files(server.data))
    assert server.send("GET", f"{api}/recording").status_code == 404


def test_a_full_disk_is_named_and_leaves_no_half_file(server):
    api = f"/api/scripts/{server.save(LONG)}"
    server.send("PUT", f"{api}/recording", OTHER)
    # No file may pass this size, which is how a full disk looks to the server and to the workers that it starts.
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (len(MP3) - 1, resource.RLIM_INFINITY))

    uploaded = server.send("PUT", f"{api}/recording", MP3)
    server.call(f"{api}/making", {"voice": "own"})
    eventually(lambda: server.call(f"{api}/making")["state"] == "failed")

    assert (uploaded.json()["error"], server.call(f"{api}/making")["cause"]) == ("disk_full", "disk_full")
    assert [path.read_bytes() for path in audio_files(server.data)] == [OTHER]


@pytest.mark.both_databases
def test_an_upload_that_was_stored_with_its_tags_is_offered_only_once_it_has_lost_them(facilitator):
    studio, tagged = Studio(facilitator, "Rest.").upload(OTHER), OTHER + b"TAG" + b"At 12 Mill Lane".ljust(125, b"\0")
    room, database = studio.open(), facilitator.service(Database)
    room.do("end")
    (file,) = audio_files(facilitator.data)
    file.write_bytes(tagged)
    with database.writing() as connection:
        for table in (recordings, room_practices):
            as_before = func.replace(table.c.recording, '"is_stripped":true', '"is_stripped":false')
            connection.execute(update(table).values(recording=as_before))
    assert facilitator.stranger.get(f"/r/{room.code}/take-home.mp3").status_code == 404

    facilitator.restart()

    offered = facilitator.stranger.get(f"/r/{room.code}/take-home.mp3", buffered=True).data
    assert (offered == studio.recording, listen(offered)[0].pitch) == (True, 600)
    assert b"Mill Lane" not in stored_bytes(facilitator.data)
