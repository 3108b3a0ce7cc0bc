"""Pages that follow the server in place, with no reload."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, shows, words

# Every sentence on the wall, whether it is in sight or waits in a template or an attribute.
SENTENCES = """() => [
  document.documentElement.lang,
  document.body.textContent,
  document.getElementById("caption").dataset.held,
  ...[...document.querySelectorAll("template")].map((template) => template.outerHTML),
]"""


def loads_of(page):
    """A list that grows if the page is loaded again."""
    loads = []
    page.on("request", lambda request: request.is_navigation_request() and loads.append(request.url))
    return loads


@pytest.fixture
def room(venue):
    """An ended room, in which four people each gave one word."""
    room = venue.server.open("[word] One word", minimum=1).start()
    for number, word in enumerate(["calm", "calm", "warm", "bakery"]):
        room.answer(0, word, receipt=str(number) * 32)
    room.do("end")
    return room


def withdraw_the_last(venue, room):
    venue.server.call("/api/answers/withdraw", {"pass": room.room_pass, "step": 0, "receipt": "3" * 32})


def test_a_report_drops_a_withdrawn_word_and_its_controls_still_work(venue, room):
    venue.server.call(f"{room.api}/report", {"step": 0, "included": True}, method="PUT")
    page = venue.laptop(f"/console/rooms/{room.id}/report", script="window.print = () => (window.printed = true);")
    page.get_by_text("Choose polls and word clouds").click()
    shows(page, "bakery")
    loads = loads_of(page)

    withdraw_the_last(venue, room)

    expect(page.locator(".cloud li")).to_have_text(["warm", "calm"])
    expect(page.get_by_text("Choose polls and word clouds")).to_be_focused()
    button(page, "Print").click()
    assert (page.evaluate("printed"), loads) == (True, [])
    page.get_by_label("One word").click()
    expect(page.locator(".cloud")).to_have_count(0)


def test_a_sheet_tries_again_if_it_could_not_be_fetched(venue, room):
    page = venue.laptop(f"/console/rooms/{room.id}/print")
    shows(page, "bakery")
    page.route("**/print", lambda route: route.fulfill(body="<main>Sign in to this Wi-Fi</main>"), times=1)

    withdraw_the_last(venue, room)

    shows(page, "3 answers")
    expect(page.get_by_text("bakery")).to_have_count(0)


def test_the_sheet_of_a_deleted_room_gives_way_to_the_refusal(venue, room):
    page = venue.laptop(f"/console/rooms/{room.id}/print")
    loads = loads_of(page)

    venue.server.call(room.api, method="DELETE")

    expect(page.get_by_role("link", name="Back to the library")).to_be_visible()
    assert ("bakery" in page.content(), loads) == (False, [])


def test_a_wall_that_changes_its_language_reads_like_one_opened_in_it(venue):
    room = venue.server.open("Hello.").start()
    console, wall = venue.console(room), venue.wall(room)
    loads = loads_of(wall)
    console.get_by_text("Set up the room").click()

    console.get_by_label("Wall language").select_option("de")

    shows(wall, "Hello.")
    expect(wall.locator("html")).to_have_attribute("lang", "de")
    opened_in_german = venue.wall(room)
    expect(words(opened_in_german)).to_have_text("Hello.")
    assert (wall.evaluate(SENTENCES), loads) == (opened_in_german.evaluate(SENTENCES), [])
