"""Phones are told when their course has moved on, and the teacher is offered to end what she left open."""

import pytest

from tests.support.workshop import UNWRITTEN, plain


@pytest.fixture
def course(facilitator):
    return facilitator.start_course()


def has_moved_on(facilitator, phone):
    facilitator.do_chores()
    return phone.latest("news")["moved_on"]


@pytest.mark.both_databases
def test_a_newer_class_draws_phones_and_an_older_one_only_if_it_is_led(facilitator, course, clock):
    forgotten = course.open("One.\n\nTwo.").start()
    left_behind = forgotten.join()
    assert not has_moved_on(facilitator, left_behind)
    clock.advance(days=7)

    this_week = course.open("Hello.").start()
    phone = this_week.join()
    assert [has_moved_on(facilitator, one) for one in (left_behind, phone)] == [True, False]
    this_week.do("end")
    assert not has_moved_on(facilitator, phone)
    clock.advance(60)
    forgotten.do("next")
    assert has_moved_on(facilitator, phone)


def test_a_room_that_was_opened_by_mistake_gives_its_phones_back(facilitator, course):
    course.open("Hello.").start()
    mistake = course.open("Oops.")
    phone = mistake.join()

    mistake.do("end")

    assert has_moved_on(facilitator, phone)


def test_opening_a_class_offers_to_end_the_last_and_erases_only_what_was_agreed(facilitator, course):
    ready, too_few = (course.open(f"# {title}\n[reflect] Well?").start() for title in ("Ready", "Too few"))
    for room in (ready, ready, ready, too_few):
        room.join().answer(0, "calm")
    form = {"script": "the-breath", "course": course.id}

    asked = plain(facilitator.http.post("/console/rooms", data=form, follow_redirects=True).text)
    facilitator.http.post("/console/rooms", data={**form, "settled": "true", "end": [ready.id, too_few.id]})

    assert ("End Ready" in asked, asked.count("would be erased unread")) == (True, 1)
    assert [room.questions[0]["state"] for room in (ready, too_few)] == ["released", "open"]
    facilitator.http.post("/console/rooms", data={**form, "settled": "true", "erase": too_few.id})
    assert too_few.questions[0]["state"] == "erased"


def test_a_courses_page_tells_nobody_of_a_note_or_a_withdrawal(facilitator, course):
    room = course.open("[reflect] Well?", minimum=1).start()
    phone = room.join()
    phone.answer(0, "calm")
    room.do("end")
    page = f"/r/{course.code}/course"
    known = {"X-Known-Version": facilitator.stranger.get(page).headers["X-Version"]}

    phone.withdraw(0)
    room.call("PUT", "/notes", notes="Slower.", version=UNWRITTEN)

    assert facilitator.stranger.get(page, headers=known).status_code == 204
    room.call("PATCH", "", shared=True)
    assert facilitator.stranger.get(page, headers=known).status_code == 200
