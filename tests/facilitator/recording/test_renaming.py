"""A recording's tags follow its script's title and credit, wherever the file is offered."""

import io
from zipfile import ZipFile

import pytest

from tests.support.sound import Studio, an_mp3, decoded, tags_of

pytestmark = pytest.mark.slow

TITLE = "Abendruhe für müde Füße"


@pytest.fixture
def studio(facilitator):
    studio = Studio(facilitator, "# Evening\nCredit: Ann\n\nRest.")
    studio.read("Rest.")
    assert studio.make() == {"state": "idle"}
    return studio


def rename(studio):
    studio.call("POST", "/rename", json={"title": TITLE, "version": studio.call("GET").json["version"]})


def offered(room):
    return room.facilitator.stranger.get(f"/r/{room.code}/take-home.mp3", buffered=True)


def test_the_tags_follow_a_rename_or_an_edit_and_the_sound_stays(studio):
    before = studio.recording

    rename(studio)
    assert tags_of(studio.recording) == {"TIT2": TITLE, "TPE1": "Ann"}
    studio.edit("# Dusk\nCredit: Ben\n\nRest.")

    assert tags_of(studio.recording) == {"TIT2": "Dusk", "TPE1": "Ben"}
    assert (decoded(studio.recording) == decoded(before)).all()
    assert "Make it again" not in studio.page("recording")


def test_a_browser_that_has_the_old_tags_gets_the_new_and_can_still_seek(studio):
    old = studio.call("GET", "/recording").headers["ETag"]
    assert studio.attempt("GET", "/recording", headers={"If-None-Match": old}).status_code == 304

    rename(studio)

    whole = studio.call("GET", "/recording", headers={"If-None-Match": old})
    assert (tags_of(whole.data)["TIT2"], whole.content_length) == (TITLE, len(whole.data))
    for first, last in [(0, 1), (20, 500), (1000, len(whole.data) - 1)]:
        part = studio.call("GET", "/recording", headers={"Range": f"bytes={first}-{last}"})
        assert (part.status_code, part.data) == (206, whole.data[first : last + 1])
    assert studio.call("GET", "/recording", headers={"Range": "bytes=9-", "If-Range": old}).data == whole.data


@pytest.mark.both_databases
def test_open_rooms_follow_and_one_that_has_ended_waits_to_be_asked(facilitator, studio):
    ended, still_open = studio.open().start(), studio.open()
    ended.do("end")
    in_a_class = Studio(facilitator, "# Week\n[practice] Evening\n\n[break 5 min]").open()

    rename(studio)

    titles = [tags_of(offered(room).data)["TIT2"] for room in (still_open, in_a_class, studio.open(), ended)]
    assert titles == [TITLE, TITLE, TITLE, "Evening"]
    assert "Abendruhe" in offered(still_open).headers["Content-Disposition"]
    assert "Offer that instead" in ended.page("home")
    ended.call("POST", "/home")
    assert tags_of(offered(ended).data)["TIT2"] == TITLE


def test_a_copy_has_its_own_title(facilitator, studio):
    copy = studio.call("POST", "/copy").json

    assert tags_of(Studio(facilitator, id=copy["id"]).recording)["TIT2"] == copy["title"] != "Evening"
    assert tags_of(studio.recording)["TIT2"] == "Evening"


def test_a_courses_folder_for_the_web_has_the_new_tags(facilitator, studio):
    course = facilitator.start_course()
    studio.open(course=course.id).call("PATCH", "", shared=True)

    rename(studio)

    with ZipFile(io.BytesIO(facilitator.http.get(f"/api/courses/{course.id}/site.zip", buffered=True).data)) as site:
        assert [tags_of(site.read(name))["TIT2"] for name in site.namelist() if name.endswith(".mp3")] == [TITLE]


def test_a_rename_while_it_is_being_made_is_not_undone(studio):
    room = studio.open()
    ahead = Studio(studio.facilitator, "[bell x108]\n" * 30)
    ahead.call("POST", "/making", json={"voice": "own"})
    studio.call("POST", "/making", json={"voice": "own"})

    rename(studio)
    assert studio.making["state"] == "waiting"
    ahead.call("DELETE", "/making")

    assert studio.made() == {"state": "idle"}
    assert tags_of(offered(room).data)["TIT2"] == TITLE


def test_an_upload_gets_the_new_name_and_still_no_tags(studio):
    studio.upload(an_mp3())

    rename(studio)

    sent = studio.call("GET", "/recording")
    assert (sent.data, "Abendruhe" in sent.headers["Content-Disposition"]) == (an_mp3(), True)
