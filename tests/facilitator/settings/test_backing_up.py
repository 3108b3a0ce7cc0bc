"""Back up and Restore on the Settings page, and the limit on a teacher's stored files."""

from html import unescape

import pytest

from stillroom import bounds
from stillroom.media.sound.outline import take_key
from stillroom.store.database.opening import open_store
from tests.support.sound import Studio, a_take, an_mp3, audio_files
from tests.support.workshop import Facilitator, plain

pytestmark = pytest.mark.slow


def add_teacher(facilitator, name):
    """Not by the command. Run in this process, that would drop the server's locks, on which the worker relies."""
    link = facilitator.http.post("/api/teachers", json={"name": name}).json["link"]
    teacher = facilitator.app.test_client()
    teacher.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {link.partition('key=')[2]}"
    return teacher


def back_up(teacher):
    return teacher.post("/console/backup", buffered=True).data


def preview(teacher, backup):
    return unescape(plain(teacher.post("/api/restore/preview", data=backup).json["html"]))


def settings(teacher):
    return plain(teacher.get("/console/settings").text)


@pytest.mark.both_databases
def test_the_preview_changes_nothing_and_names_what_then_comes_back(facilitator, clock):
    teacher, course = facilitator.http, facilitator.start_course("Tuesdays")
    gone = Studio(facilitator, "# Gone <b>\n[reflect] Well?\n[poll] Which?\n- A\n- B").upload(an_mp3())
    edited, binned, _ = (Studio(facilitator, f"# {title}\nRest.") for title in ("Edited", "Binned", "Same"))
    room = facilitator.finished_room(["one", "two", "three"], script=gone.id)
    brief = facilitator.open(script="tour", delete_after_days=1)
    backup = back_up(teacher)
    for deleted in (room.api, brief.api, course.api, gone.api, binned.api):
        teacher.delete(deleted)
    gone.call("POST", "/purge")
    edited.edit("# Edited\nRest longer.")
    clock.advance(days=2)

    shown = preview(teacher, backup)

    assert shown == (
        "2 scripts Binned Gone <b> 1 script that differs, as a copy Edited 1 course Tuesdays "
        "1 room Gone <b> · 15 January 2027 A room comes back as it was on the day of the backup, with any answer that "
        "was withdrawn later. 1 sound file This leaves out 1 room whose day of deletion has passed."
    )
    assert teacher.get(room.api).status_code == 404
    done = teacher.post("/api/restore", data=backup).json["lines"]
    assert (done[0], done[1].endswith("Edited (from a backup)")) == (
        "Brought back 2 scripts, 1 course, 1 room, 1 sound file.",
        True,
    )
    assert (sorted(room.texts()), gone.recording) == (["one", "three", "two"], an_mp3())
    assert not teacher.post("/api/restore/preview", data=backup).json["any"]
    assert not list(facilitator.data.glob("stillroom-*"))


def test_it_says_when_she_last_backed_up_and_a_download_that_was_cut_off_does_not_count(facilitator, clock, tmp_path):
    second = add_teacher(facilitator, "Second")
    facilitator.http.post("/console/backup").close()
    assert "No backup is on record" in settings(facilitator.http)
    assert not list(facilitator.data.glob("stillroom-*"))

    back_up(facilitator.http)

    assert "You last backed up on 15 January 2027" in settings(facilitator.http)
    assert "No backup is on record" in settings(second)
    facilitator.command_line("backup", tmp_path / "everyone")
    assert "You last backed up" in settings(second)


def test_a_teachers_backup_holds_only_her_things_and_she_can_restore_no_other(facilitator, clock, tmp_path):
    facilitator.finished_room(["heliotrope"] * 3)
    Studio(facilitator, "# Heliotrope\nRest.").upload(an_mp3()).edit("# Heliotrope\nRest more.")
    second = add_teacher(facilitator, "Second")
    script = second.post("/api/scripts", json={"text": "# Marigold\nRest."}).json["id"]
    firsts, seconds = back_up(facilitator.http), back_up(second)
    second.delete(f"/api/scripts/{script}")

    assert (b"eliotrope" in seconds, an_mp3()[500:600] in seconds, b"Marigold" in firsts) == (False, False, False)
    assert [second.post(path, data=firsts).status_code for path in ("/api/restore/preview", "/api/restore")] == [
        403
    ] * 2
    assert second.post("/api/restore", data=seconds).json["lines"][0] == "Brought back 1 script."
    elsewhere = Facilitator(tmp_path / "elsewhere", clock)
    assert "things that belong to Second" in preview(elsewhere.http, seconds)
    elsewhere.stop()


def test_a_file_that_is_no_whole_backup_is_refused_by_its_cause(facilitator):
    backup = back_up(facilitator.http)

    for content in (b"", b"# A script", backup[:-4096], backup[:-1] + b"\x01"):
        refusal = facilitator.http.post("/api/restore", data=content).json
        assert refusal["message"].startswith("That file is cut short, damaged or not a Stillroom backup")


@pytest.mark.parametrize("path", ["/api/restore/preview", "/api/restore"])
def test_the_database_of_another_data_folder_is_refused_since_it_holds_no_answers(facilitator, tmp_path, path):
    open_store(tmp_path / "old laptop").close()

    refused = facilitator.http.post(path, data=(tmp_path / "old laptop" / "stillroom.db").read_bytes())

    assert (refused.status_code, refused.json["error"]) == (400, "bad_request")
    assert refused.json["message"].startswith("That file is part of a data folder, and holds none of its answers.")


@pytest.mark.both_databases
def test_a_teacher_can_store_up_to_her_limit_and_replace_but_not_add_past_it(facilitator, monkeypatch):
    monkeypatch.setattr(bounds, "STORED_BYTES", len(an_mp3()) + 1000)
    first, other = Studio(facilitator, "# One\nRest.").upload(an_mp3()), Studio(facilitator, "# Two\nRest.")
    first.upload(an_mp3(pitch=300))

    refused = [
        other.attempt("PUT", "/recording", data=an_mp3()),
        other.attempt("PUT", f"/takes/{take_key('Rest.')}", data=a_take()),
    ]

    assert [(reply.status_code, reply.json["error"]) for reply in refused] == [(507, "storage_full")] * 2
    assert (len(audio_files(facilitator.data)), other.attempt("GET", "/recording").status_code) == (1, 404)
    assert add_teacher(facilitator, "Second").put("/api/scripts/tour/recording", data=an_mp3()).status_code == 200
    past = facilitator.open(script=first.id)
    past.do("end")
    first.call("DELETE", "/recording")
    assert other.attempt("PUT", "/recording", data=an_mp3()).status_code == 507
    past.call("DELETE", "")
    other.upload(an_mp3())


def test_only_the_first_teacher_sees_and_changes_the_teachers_and_where_people_join(facilitator):
    second, _ = add_teacher(facilitator, "Second"), add_teacher(facilitator, "Third")

    refused = [
        second.post(f"/api/teachers{path}", json={"name": "Third", "returning": True}) for path in ("", "/remove")
    ]

    assert {reply.status_code for reply in (*refused, second.put("/api/joining", json={"where": "wifi"}))} == {403}
    assert ("Third" in settings(second), "Third" in settings(facilitator.http)) == (False, True)
