"""What a course's page is told: dates, homework, attachments, weeks shared ahead, and the exported folder."""

import io
import json
import re
from datetime import UTC, datetime
from zipfile import ZipFile

import pytest
from icalendar import Calendar
from PIL import Image

from facilitator.take_home import api as take_home_api
from stillroom import bounds
from stillroom.course.homework import as_html
from tests.support.once import in_the_kept_worker
from tests.support.pictures import colour_of, picture, saved, slides
from tests.support.sound import Studio, an_mp3
from tests.support.workshop import UNWRITTEN, Facilitator, plain, run_here

ACROSS_THE_CHANGE = ["2027-03-23T18:30:00+01:00", "2027-03-30T18:30:00+02:00", "2027-04-06T18:30:00+02:00"]


@pytest.fixture(autouse=True)
def one_worker():
    with in_the_kept_worker(take_home_api, "PICTURES_JOB"):
        yield


@pytest.fixture
def weeks(facilitator):
    return [Studio(facilitator, f"# Week {name}\n> Mind Sam.\n[activity 2 h] Sit") for name in ("one", "two", "three")]


@pytest.fixture
def course(facilitator, weeks):
    course = facilitator.start_course("Tuesdays; <b>, at six")
    dates = [{"starts": starts, "place": "The hall, upstairs"} for starts in ACROSS_THE_CHANGE]
    course.call("PATCH", to_come=[week.id for week in weeks], dates=dates)
    return course


def fetched(course, address):
    return course.facilitator.stranger.get(address, buffered=True)


def page(course):
    return fetched(course, f"/r/{course.code}/course.json").json


def events(course):
    return Calendar.from_ical(fetched(course, f"/r/{course.code}/course.ics").data).events


def attach(week, name, content):
    return week.attempt("POST", "/attachments", query_string={"name": name}, data=content)


def share_ahead(course, week, *, shared=True):
    course.call("PUT", f"/ahead/{week.id}", shared=shared)


def test_the_calendar_is_right_across_a_change_of_clocks_and_a_moved_class_keeps_its_id(course, clock):
    before = events(course)
    dates = course.call("GET")["dates"]
    clock.advance(days=1)
    course.call("PATCH", dates=[dates[0], {"starts": "2027-03-31T09:00+02:00"}, dates[2]])

    assert [(event.start, event.end.hour) for event in before] == [
        (datetime(2027, 3, 23, 17, 30, tzinfo=UTC), 19),
        (datetime(2027, 3, 30, 16, 30, tzinfo=UTC), 18),
        (datetime(2027, 4, 6, 16, 30, tzinfo=UTC), 18),
    ]
    assert (before[0]["summary"], before[0]["location"]) == (course.name, "The hall, upstairs")
    assert [date["starts"] for date in dates] == ACROSS_THE_CHANGE
    moved = events(course)[1]
    assert (moved.uid, moved.start.hour, moved["sequence"] > before[1]["sequence"]) == (before[1].uid, 7, True)


@pytest.mark.parametrize(
    ("starts", "cause"),
    [("2027-03-23T18:30", "offset"), ("Tuesday", "date and time"), ("0001-01-01T00:00+01:00", "year")],
)
def test_a_date_that_could_mean_anything_is_refused(course, starts, cause):
    reply = course.facilitator.http.patch(course.api, json={"dates": [{"starts": starts}]})

    assert (reply.status_code, cause in reply.json["message"], len(events(course))) == (400, True, 3)


def test_her_first_page_has_the_class_whose_date_comes_first(facilitator, course, weeks, clock):
    clock.advance(days=1)
    facilitator.start_course("Later").call("PATCH", to_come=[weeks[1].id], dates=[{"starts": ACROSS_THE_CHANGE[2]}])

    first_page = plain(facilitator.http.get("/console").text)

    assert re.search(r"Your next class Week one .+? · 2[34] March 2027", first_page)


def test_dates_that_changed_in_another_tab_are_not_overwritten(course):
    assert course.facilitator.http.patch(course.api, json={"dates": [], "dates_were": []}).json["error"] == "stale"


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_class_that_is_led_afresh_takes_no_other_classs_date(course, weeks, is_deleted):
    false_start, _ = (course.open(script=weeks[0].id).start() for _ in range(2))
    if is_deleted:
        course.facilitator.http.delete(false_start.api)
    share_ahead(course, weeks[1])

    (week,) = page(course)["weeks"]

    assert week["begins"] == datetime.fromisoformat(ACROSS_THE_CHANGE[1]).timestamp() * 1000
    assert len(events(course)) == 3


def test_the_date_of_a_class_that_is_taken_out_is_no_longer_announced(course, weeks):
    course.call("PATCH", to_come=[weeks[0].id, weeks[2].id])

    assert [event.start.day for event in events(course)] == [23, 30]


def test_the_last_screen_and_the_handout_name_the_next_class_on_its_own_clock(course, weeks):
    room = course.open(script=weeks[0].id).start()
    room.do("end")

    for address in ("take-home/offer", "take-home"):
        reply = fetched(course, f"/r/{room.code}/{address}")
        text = plain(reply.json["html"] if reply.json else reply.text)
        assert ("Tuesday, 30 March 2027, 18:30" in text, "23 March" in text) == (True, False)


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_week_that_is_shared_before_it_is_led_follows_its_script_and_stays_shared(course, weeks):
    weeks[0].set_homework("Sit daily.")
    assert page(course)["weeks"] == []
    share_ahead(course, weeks[0])
    version = fetched(course, f"/r/{course.code}/course.json").headers["X-Version"]
    weeks[0].upload(an_mp3())

    (week,) = page(course)["weeks"]

    assert fetched(course, f"/r/{course.code}/course.json").headers["X-Version"] != version
    assert (week["title"], week["is_led"], week["homework"]) == ("Week one", False, "<p>Sit daily.</p>\n")
    sound = week["practices"][0]["sound"]["address"]
    assert (fetched(course, sound).mimetype, "Sit daily" in fetched(course, week["handout"]).text) == (
        "audio/mpeg",
        True,
    )
    share_ahead(course, weeks[0], shared=False)
    assert [fetched(course, address).status_code for address in (sound, week["handout"])] == [404, 404]
    share_ahead(course, weeks[0])
    room = course.open(script=weeks[0].id).start()
    assert [(week["title"], week["is_led"]) for week in page(course)["weeks"]] == [("Week one", True)]
    room.call("DELETE", "")
    assert [(week["title"], week["is_led"]) for week in page(course)["weeks"]] == [("Week one", False)]


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("## Daily\n- *Sit*\n- **Walk**", "<h3>Daily</h3><ul><li><em>Sit</em></li><li><strong>Walk</strong></li></ul>"),
        ("One line\n    and another", "<p>One line<br />and another</p>"),
        ("See www.example.org.", '<p>See <a href="http://www.example.org" LINK>www.example.org</a>.</p>'),
        ("[Notes](https://example.org/a)", '<p><a href="https://example.org/a" LINK>Notes</a></p>'),
        ("[Notes](example.org/a)", '<p><a href="https://example.org/a" LINK>Notes</a></p>'),
        ("<img src=x onerror=alert(1)>", "<p>&lt;img src=x onerror=alert(1)&gt;</p>"),
        ("[Tap](javascript:alert(1))", "<p>[Tap](javascript:alert(1))</p>"),
        ("![A](https://example.org/a.png)", '<p>!<a href="https://example.org/a.png" LINK>A</a></p>'),
    ],
)
def test_homework_is_markdown_with_no_html_and_nothing_fetched_from_elsewhere(typed, html):
    assert as_html(typed).replace("\n", "") == html.replace("LINK", 'target="_blank" rel="noreferrer"')


def test_homework_can_be_fifty_thousand_characters(course, weeks):
    longest = "Breathe.\n\n" * 5000
    too_long = weeks[0].attempt("PUT", "/home/notes", json={"notes": longest + "x", "version": UNWRITTEN})
    weeks[0].set_homework(longest)
    share_ahead(course, weeks[0])

    assert ("50,000" in too_long.json["message"], page(course)["weeks"][0]["homework"].count("<p>")) == (True, 5000)


@pytest.mark.slow
def test_an_attachment_is_served_only_as_what_it_is_whatever_it_is_called(course, weeks):
    tagged = saved(Image.open(io.BytesIO(picture())), "JPEG", xmp=b"<x>At home in Leith</x>")
    attach(weeks[0], 'A "sheet"\r\n.html', slides("red"))
    attach(weeks[0], "Posture.pdf", tagged)
    share_ahead(course, weeks[0])

    sheet, posture = (fetched(course, each["address"]) for each in page(course)["weeks"][0]["attachments"])

    assert (sheet.mimetype, sheet.headers["Content-Disposition"]) == (
        "application/pdf",
        'attachment; filename="A sheet.pdf"',
    )
    assert (posture.mimetype, colour_of(posture.data), b"Leith" in posture.data) == ("image/webp", "red", False)
    assert sheet.headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"<html><script>alert(1)</script>%PDF-1.4", "a PDF or a picture"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "a PDF or a picture"),
        (lambda: slides("red")[:300], "damaged"),
        (lambda: bytes(bounds.ATTACHMENT_BYTES + 1), "20 MB"),
    ],
)
def test_anything_else_is_refused_with_the_cause(weeks, make, cause):
    assert cause in attach(weeks[0], "sheet.pdf", make()).json["message"]


@pytest.mark.slow
def test_the_same_name_replaces_an_attachment_and_there_is_a_limit(facilitator, weeks):
    statuses = [attach(weeks[0], f"{number}.pdf", slides("red")).status_code for number in [*range(11), 0]]

    assert (statuses, len(list(facilitator.data.rglob("*.pdf")))) == ([201] * 10 + [413, 201], 10)


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_past_room_keeps_its_attachments_and_prompts_through_a_backup_until_it_goes(course, weeks, tmp_path, clock):
    facilitator, room = course.facilitator, course.open(script=weeks[0].id).start()
    file = attach(weeks[0], "Sheet.pdf", slides("red")).json["id"]
    weeks[0].call("PUT", "/prompts/notes", json={"notes": "- What was kind?\n\nWhat was hard?", "version": UNWRITTEN})
    room.do("end")
    room.call("PATCH", "", shared=True)
    weeks[0].call("DELETE", f"/attachments/{file}")
    facilitator.command_line("backup", tmp_path / "backup")

    run_here("restore", tmp_path / "backup", "--data", tmp_path / "new")

    new = Facilitator(tmp_path / "new", clock)
    restored = new.stranger.get(f"/r/{course.code}/course.json").json
    assert (restored, restored["weeks"][0]["prompts"]) == (page(course), ["What was kind?", "What was hard?"])
    assert new.stranger.get(restored["weeks"][0]["attachments"][0]["address"], buffered=True).data[:5] == b"%PDF-"
    new.stop()
    facilitator.http.delete(room.api)
    assert list(facilitator.data.rglob("*.pdf")) == []


@pytest.mark.slow
def test_the_exported_folder_has_all_that_it_names_and_nothing_private(course, weeks):
    facilitator = course.facilitator
    weeks[0].upload(an_mp3()).edit("# Week one\n> Mind Sam.\n[reflect] Well?")
    file = attach(weeks[0], "Sheet.pdf", slides("red")).json["id"]
    room = course.open(script=weeks[0].id, minimum=1).start()
    phone = room.join()
    phone.answer(0, "my regret", share="group")
    asked = {"code": course.code, "receipt": "a" * 32, "text": "my doubt", "share": "group"}
    facilitator.stranger.post("/api/inbox", json=asked)
    course.call("PUT", f"/inbox/{course.call('GET', '/inbox')['questions'][0]['id']}", reply="Yes.", shared=True)
    private = ["Mind Sam", "my regret", "my doubt", "Week three", phone.room_pass, file[:32]]
    private += [course.code, course.id, room.code, room.id, "localhost"]
    room.do("end")
    room.call("PATCH", "", shared=True)
    share_ahead(course, weeks[1])

    with ZipFile(io.BytesIO(facilitator.http.get(f"{course.api}/site.zip", buffered=True).data)) as site:
        files = {name: site.read(name) for name in site.namelist()}

    index = files["index.html"].decode()
    description = json.loads(re.search(r'id="description">(.+?)</script>', index)[1])
    named = [*re.findall(r'(?:href|src)="([^"#]+)"', index), *re.findall(r'"(files/.+?|handouts/.+?)"', index)]
    assert set(files) == {*named, "index.html", "de.html", "es.html", "fr.html", "course.ics", "offline.js"}
    assert [week["title"] for week in description["weeks"]] == ["Week one", "Week two"]
    everything = " ".join(files).encode() + b"".join(content for name, content in files.items() if "app/" not in name)
    assert [secret for secret in private if secret.encode() in everything] == []
