"""Leading in another language than English."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, button, shows


def test_she_chooses_german_in_settings_and_her_console_and_remote_follow(venue):
    room = venue.server.open("[silence 60s]\n[bell]\n[recess 58 min] Tee", minimum=1)
    page = venue.laptop("/console/settings")
    page.get_by_label("Language").select_option("Deutsch")
    expect(page.get_by_role("heading", level=1)).to_have_text("Einstellungen")
    page.goto(f"/console/rooms/{room.id}")
    remote = venue.device(PHONE)
    remote.goto("/remote/" + venue.server.call(f"{room.api}/remotes", {})["url"].partition("/remote/")[2])

    room.start().do("extend")
    for console in (page, remote):
        expect(console.locator("#phones")).to_have_text("0 Handys")
        expect(console.locator("#outline .cue").first).to_have_text("Stille · 1 min 30 s")
    room.do("goto", step=2)
    for console in (page, remote):
        expect(console.locator("#timer-words")).to_have_text("Weiter um 10:58")
    button(page, "Frage stellen").click()
    page.get_by_label("Deine Frage").fill(" ")
    button(page, "Stellen").click()
    expect(page.locator("#message")).to_have_text(
        "Eine Frage braucht Worte, und eine Umfrage mindestens zwei Optionen."
    )


def test_a_wall_writes_the_time_as_its_language_does(venue):
    room = venue.server.open("[recess 58 min] Tee").start()
    wall = venue.wall(room)
    shows(wall, "Back at 10:58 AM")

    room.do("wall_language", language="de")

    expect(wall.get_by_text("Weiter um 10:58", exact=True)).to_be_visible()
