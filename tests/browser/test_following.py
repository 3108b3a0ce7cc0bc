"""Every open screen follows: phones and walls to the class that is open, and pages to what changed elsewhere."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import audit
from tests.support.browser import PHONE, button, look, shows, words
from tests.support.sound import an_mp3
from tests.support.workshop import UNWRITTEN


@pytest.fixture
def course(venue):
    return venue.server.call("/api/courses", {"name": "Tuesdays"})


def test_phones_and_walls_follow_to_this_weeks_class_with_their_words_and_settings(venue, course):
    last_week = venue.server.open(
        "# One\n[scale 1-5] How kindly?\n\n[journal] Well?", course=course["id"], minimum=1
    ).start()
    last_week.answer(0, score=3)
    last_week.do("next")
    phone, wall = venue.phone(last_week), venue.wall(last_week)
    phone.get_by_role("textbox").fill("Half a thou")
    button(phone, "Settings").click()
    for choice in ("Largest", "Never dim this screen", "Ring the bell on this device"):
        phone.get_by_label(choice).check()
    script = venue.server.save("# Two\n[scale 1-5] How kindy?")
    laptop = venue.laptop(f"/console/scripts/{script}?course={course['id']}")

    button(laptop, "Open a room").click()
    expect(laptop.get_by_label("End One")).to_be_checked()
    laptop.get_by_label("It is the same").check()
    audit(laptop)
    look(laptop, "before-opening")
    button(laptop, "Open a room").dblclick()

    for screen in (phone, wall):
        expect(screen.locator("#title")).to_have_text("Two")
    assert [room["ended"] for room in venue.server.call(f"/api/courses/{course['id']}")["rooms"]] == [True, False]
    expect(phone.locator("html")).to_have_css("font-size", "24px")
    assert phone.locator("#comfort :checked").evaluate_all("all => all.map(({ name }) => name)") == ["size", "stay-lit"]
    look(phone, "followed")
    phone.get_by_role("link", name="Your earlier words").click()
    expect(phone.get_by_role("textbox")).to_have_value("Half a thou")
    look(phone, "looking-back")
    phone.get_by_role("link", name="Join the class").click()
    shows(phone, "You are in.")


def test_a_phone_is_not_led_away_in_the_middle_of_a_sentence(venue, course):
    phone = venue.phone(venue.server.open("[reflect] Well?", course=course["id"]).start())
    phone.get_by_role("textbox").fill("Half a thou")

    venue.server.open("Hello.", course=course["id"]).start()

    shows(phone, "Join the class")
    venue.pass_time(31)
    expect(words(phone)).to_have_text("Hello.")
    shows(phone, "Your earlier words")


def test_screens_in_a_room_that_was_deleted_wait_for_the_next(venue, course):
    mistake = venue.server.open("Oops.", course=course["id"])
    phone, wall = venue.phone(mistake), venue.wall(mistake)
    venue.server.call(mistake.api, method="DELETE")
    shows(phone, "This room has been deleted")

    venue.server.open("Hello.", course=course["id"]).start()

    for screen in (phone, wall):
        expect(words(screen)).to_have_text("Hello.")


def saved_by(page, control):
    with page.expect_download() as saving:
        control.click()
    return saving.value.path().read_bytes()


def test_the_last_screen_and_the_courses_page_follow_what_goes_home_and_give_one_handout(venue, course):
    script = venue.server.save("# Rest\n[journal] Well?")
    room = venue.server.open_saved(script, course=course["id"]).start()
    phone = venue.phone(room)
    phone.get_by_role("textbox").fill("my own words")
    room.do("end")
    saved_by(phone, button(phone, "Take the practice home"))
    other_tab = phone.context.new_page()
    other_tab.goto(f"/r/{course['code']}")

    venue.server.call(f"/api/scripts/{script}/home/notes", {"notes": "Sit daily.", "version": UNWRITTEN}, "PUT")
    venue.server.send("PUT", f"/api/scripts/{script}/recording", an_mp3())
    venue.server.call(f"{room.api}/home", {})
    venue.server.call(room.api, {"shared": True}, "PATCH")

    for page in (phone, other_tab):
        shows(page, "Sit daily.")
        assert saved_by(page, page.get_by_role("link", name="Save the recording")) == an_mp3()
    handout = saved_by(phone, button(phone, "Take the practice home"))
    assert re.search(b"(?s)Sit daily.*my own words", handout)
    assert saved_by(other_tab, other_tab.get_by_role("link", name="Take the practice home")) == handout
    phone.context.set_offline(True)
    for page in (phone, other_tab):
        page.get_by_role("link", name="Save the recording").click()
        shows(page, "The recording could not be fetched")
    look(other_tab, "shared-week")


def test_review_print_compare_and_the_report_follow_another_tab(venue, course):
    script = venue.server.save("[reflect] Well?")
    room, other = (venue.server.open_saved(script, minimum=1).start() for _ in range(2))
    room.answer(0, "calm")
    room.do("close", step=0)
    here = f"/console/rooms/{room.id}"
    review = venue.laptop(f"{here}/review", viewport=PHONE)
    printed, compared, report = tabs = [review.context.new_page() for _ in range(3)]
    for tab, path in zip(
        tabs, (f"{here}/print", f"{here}/compare", f"/console/courses/{course['id']}/report"), strict=True
    ):
        tab.goto(path)
    review.get_by_label("Private notes").fill("Typed here.")
    shows(printed, "Typed here.")

    (card,) = venue.server.call(f"{room.api}/cards")["questions"][0]["cards"]
    venue.server.call(f"{room.api}/cards/{card['id']}", {"step": 0, "starred": True}, "PATCH")
    shows(printed, "★ calm")
    venue.server.call(f"{room.api}/notes", {"notes": "Went well.", "audience": "sponsor", "version": UNWRITTEN}, "PUT")
    venue.server.call(room.api, {"course": course["id"]}, "PATCH")
    room.do("ask", text="Warm enough?")
    other.do("ask", text="Can you hear?")

    expect(review.get_by_label("Words for the sponsor")).to_have_value("Went well.")
    expect(review.get_by_label("Private notes")).to_have_value("Typed here.")
    expect(review.get_by_label("Its course")).to_have_value(course["id"])
    expect(review.locator("[aria-pressed=true]")).to_have_count(1)
    for page, text in ((review, "Warm enough?"), (compared, "Can you hear?"), (report, "Went well.")):
        shows(page, text)
