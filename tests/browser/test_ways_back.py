"""Nothing that a teacher does in passing costs her work."""

from playwright.sync_api import expect

from tests.support.accessibility import audit
from tests.support.browser import PHONE, button, look, shows


def test_a_file_opened_over_a_saved_script_becomes_a_second_script(venue):
    page = venue.laptop("/console/scripts/new")
    page.locator("#text").fill("# First\nSit.")
    button(page, "Save").click()
    expect(page.locator("#save-state")).to_have_text("Saved")

    page.locator("#file").set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"# Second\nStand."})
    page.wait_for_url("**/scripts/new")
    page.locator("#rehearse").click()

    page.wait_for_url("**/console/rooms/*")
    assert [text.split()[1] for text in venue.server.saved_texts()] == ["First", "Second"]


def test_she_deletes_a_practice_brings_it_back_and_goes_back_a_version(venue):
    rest = venue.server.save("# Rest\nLie down.\n\n[silence 2 min]")
    for version in range(1, 21):
        text = "# Rest\nSit up." if version == 20 else f"# Rest\nLie down.\n\n[silence {version} s]"
        venue.server.call(f"/api/scripts/{rest}", {"text": text, "version": version}, "PUT")
    venue.server.save("# Week one\n[practice] Rest")
    page = venue.laptop(f"/console/scripts/{rest}")

    button(page, "Delete").click()
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_text(["Week one"])
    look(page, "deleting")
    button(page, "Delete it").click()
    page.get_by_text("Recently deleted").click()
    page.get_by_role("link", name="Rest", exact=True).click()
    expect(button(page, "Bring it back")).to_be_visible()
    look(page, "deleted")
    button(page, "Bring it back").click()
    page.get_by_role("link", name="Earlier versions").click()
    shows(page, "Lie down.")
    audit(page, [PHONE])
    expect(button(page, "Go back to this version")).to_be_in_viewport()
    expect(page.get_by_text("Lie down.")).to_be_in_viewport()
    look(page, "versions-phone")
    audit(page)
    look(page, "versions")
    button(page, "Go back to this version").click()

    page.wait_for_url(f"**/scripts/{rest}")
    shows(page, "Lie down.")


def test_each_ungrouping_can_be_undone_after_a_double_click_and_other_presses(venue):
    room = venue.server.open("[reflect] Well?", minimum=1).start()
    room.answer(0, "calm")
    room.do("end")
    (card,) = venue.server.call(f"{room.api}/cards")["questions"][0]["cards"]
    venue.server.call(f"{room.api}/themes", {"step": 0, "name": "Ease", "cards": [card["id"]]})
    venue.server.call(f"{room.api}/themes", {"step": 0, "name": "Other"})
    page = venue.laptop(f"/console/rooms/{room.id}/review")

    button(page, "Ungroup").first.dblclick()
    expect(page.get_by_role("heading", name="Ease")).to_have_count(0)
    expect(button(page, "Undo")).to_be_focused()
    page.locator("h1").click()
    button(page, "Ungroup").click()
    shows(page, "2 ungrouped.")
    audit(page, [PHONE])
    look(page, "ungrouped")
    button(page, "Undo").click()
    expect(page.get_by_role("heading", name="Other")).to_be_visible()
    button(page, "Undo").click()

    expect(page.locator(".group", has_text="calm").get_by_role("heading")).to_have_text("Ease")
