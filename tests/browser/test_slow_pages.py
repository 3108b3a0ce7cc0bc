"""A teacher's page whose script is slow to arrive."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import button


@pytest.mark.parametrize(
    ("path", "press"),
    [
        ("/console", "Start a course"),
        ("/console/courses/{course}", "Rename"),
        ("/console/scripts/{script}", "Rename"),
        ("/console/rooms/{room}", "Ask a question"),
    ],
)
def test_a_button_works_as_soon_as_it_can_be_seen(venue, path, press):
    script, course = venue.server.save("Hello."), venue.server.call("/api/courses", {"name": "Tuesdays"})
    room, page = venue.server.open_saved(script).start(), venue.laptop()

    def late(route):
        page.wait_for_timeout(1500)
        route.continue_()

    page.route("**/*.page.*.js", late)
    page.goto(path.format(script=script, course=course["id"], room=room.id), wait_until="commit")
    button(page, press).click()

    expect(page.get_by_role("dialog")).to_be_visible()
