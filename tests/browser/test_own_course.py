"""A teacher's own course: a manual through the plan's table, pictures on every screen, and the library's places."""

import base64

from playwright.sync_api import expect

from tests.support.accessibility import NARROWEST, audit
from tests.support.browser import LAPTOP, PHONE, button, look, shows, take_home, words
from tests.support.pictures import colour_of, picture, slides, week_of_a_manual

PLAN = """Week two

18:30–18:40 Welcome
18:40–19:25 Body scan
Blankets out first.
Coming back (5 min)
Let nobody stand up quickly.
19:25–19:40 Break
19:40–20:30 Inquiry
What did you notice?"""
SEND_A_FILE = """(target, [type, name, encoded]) => {
  const files = new DataTransfer();
  files.items.add(new File([Uint8Array.from(atob(encoded), (c) => c.charCodeAt(0))], name, { type: "image/png" }));
  const how = { bubbles: true, cancelable: true, dataTransfer: files, clipboardData: files };
  target.dispatchEvent(type === "drop" ? new DragEvent(type, how) : new ClipboardEvent(type, how));
}"""


def file(name, content):
    return {"name": name, "mimeType": "image/png" if name.endswith("png") else "x/y", "buffer": content}


def editor(venue, text, **options):
    page = venue.laptop("/console/scripts/new", locale="en-GB", **options)
    page.get_by_label("Your text").fill(text)
    return page


def table(venue, text=PLAN):
    page = editor(venue, text)
    button(page, "Make it a class").click()
    expect(page.locator("#plan-check")).not_to_be_empty()
    return page


def part(page, place):
    return page.locator("#plan tbody[data-part]").nth(place)


def has_parts(page, *names):
    expect(page.locator("#plan .name")).to_have_count(len(names))
    for place, name in enumerate(names):
        expect(part(page, place).get_by_label("Name")).to_have_value(name)


def colour_shown(image):
    expect(image).to_have_js_property("complete", True)
    return colour_of(image.screenshot())


def test_a_week_of_a_manual_is_led_with_its_pictures_and_nothing_is_typed(venue):
    page = editor(venue, "")
    page.locator("#file").set_input_files(file("week1.docx", week_of_a_manual()))
    shows(page, "Words to speak, or a plan?")
    look(page, "doubt")
    button(page, "Make it a class").click()
    shows(page, "These parts end at 11:00, as your plan does.")
    part(page, 1).locator("summary").click()
    audit(page, (LAPTOP, NARROWEST))
    look(page, "plan")
    button(page, "Save and lead").click()
    button(page, "Open a room").click()
    code = page.locator(".big-code").first.inner_text()
    phone, wall = venue.device(PHONE), venue.device(LAPTOP)
    with phone.expect_response("**/pictures/*"):  # The first is fetched ahead.
        phone.goto(f"/r/{code}")
        wall.goto(f"/r/{code}/wall")
        shows(page, "1 phone")
        button(page, "Start").click()
        button(page, "Start anyway").click()
    expect(page.locator("#note")).to_contain_text("who has a bad back")
    for text in ("The raisin", "Figure 1: A raisin"):
        button(page, "Next").click()
        expect(page.locator("#current")).to_have_text(text)

    for name, screen in {"phone": phone, "wall": wall}.items():
        expect(words(screen)).to_have_text("Figure 1: A raisin")
        assert (colour_shown(words(screen).locator("img")), "allergies" in screen.content()) == ("red", False)
        look(screen, f"picture-{name}")
    assert colour_shown(page.locator("#picture img")) == "red"
    venue.pass_time(minutes=10)
    expect(page.locator("#countdown")).to_have_text("20:00")
    expect(page.locator("#ends")).to_have_text("Class ends 11:40")
    look(page, "picture-console")
    words(phone).click()
    assert phone.locator(".enlarged img").bounding_box()["width"] > 2 * PHONE["width"]
    audit(phone, (PHONE,))
    look(phone, "picture-enlarged")

    page.locator("#note").focus()
    page.keyboard.press("ArrowDown")
    page.wait_for_function("() => document.querySelector('#note').scrollTop > 0")
    assert page.locator("#note").evaluate("note => parseFloat(getComputedStyle(note).fontSize)") >= 18
    page.keyboard.press("PageDown")
    expect(phone.locator(".enlarged")).to_be_hidden()


def test_she_corrects_the_parts_against_her_own_times(venue):
    page = table(venue)
    part(page, 0).get_by_label("Minutes").fill("95")
    shows(page, "Your plan ends at 20:30; these parts end at 21:55.")
    button(page, "Undo").click()
    shows(page, "These parts end at 20:30, as your plan does.")
    page.reload()
    button(page, "Edit as a table").click()
    shows(page, "These parts end at 20:30, as your plan does.")

    part(page, 1).locator("summary").click()
    button(part(page, 1), "Start a part here").nth(1).click()
    has_parts(page, "Welcome", "Body scan", "Coming back", "Break", "Inquiry")
    button(part(page, 2), "Move down").click()
    button(part(page, 3), "Merge with next").dblclick()
    has_parts(page, "Welcome", "Body scan", "Break", "Coming back")
    part(page, 1).get_by_label("What it is").select_option("A body scan")
    part(page, 3).locator("summary").click()
    part(page, 3).get_by_label("Show on screens").last.check()
    part(page, 3).get_by_label("Name").fill("Sharing")
    expect(page.locator("#own-text")).to_contain_text("19:40–20:30 Inquiry")
    page.set_viewport_size(PHONE)
    look(page, "plan-phone")
    button(page, "Save").click()

    expect(page.locator("#save-state")).to_have_text("Saved")
    assert venue.server.saved_texts()[0].split("\n\n") == [
        *("# Week two", "[starts 18:30]", "## Welcome", "[activity 10 min] Welcome"),
        *("## Body scan", "> Blankets out first.", "[practice] A body scan", "## Break", "[recess 15 min]"),
        *("## Sharing", "> Let nobody stand up quickly.", "> Inquiry", "[activity 55 min] Sharing"),
        "What did you notice?\n",
    ]


def test_a_class_keeps_its_start_after_another_plan_and_in_another_browser(venue):
    page = table(venue)
    button(page, "Save and lead").click()
    run_sheet = page.get_by_role("link", name="Run sheet").get_attribute("href")
    page.goto("/console/scripts/new")
    page.get_by_label("Your text").fill("10:00–10:30 Sitting\n10:30–11:00 Walking")
    button(page, "Make it a class").click()
    shows(page, "These parts end at 11:00")

    for browser in (page, venue.laptop(run_sheet, locale="en-GB")):
        browser.goto(run_sheet)
        expect(browser.locator("#agenda tbody td").first).to_have_text("18:30")


def test_a_plan_is_not_led_as_speech_because_she_overlooked_the_question(venue):
    page = editor(venue, PLAN)

    button(page, "Save and lead").click()
    button(page.get_by_role("dialog"), "Make it a class").click()

    has_parts(page, "Welcome", "Body scan", "Break", "Inquiry")
    assert venue.server.saved_texts() == []


def test_pictures_are_dropped_pasted_and_made_from_slides_and_go_home_in_the_handout(venue, tmp_path):
    page = editor(venue, "# Stress\n\nThis is the cycle.\n\n[silence 20s]\n\nRest.")
    pictures = page.locator("#pieces img")
    for count, (how, target, colour) in enumerate([("drop", "This is", "red"), ("paste", "Rest.", "blue")], start=1):
        row = page.locator("#pieces > li", has_text=target)
        row.focus()
        row.evaluate(SEND_A_FILE, [how, "a.png", base64.b64encode(picture(colour)).decode()])
        expect(pictures).to_have_count(count)
    page.locator("#slides-file").set_input_files(file("talk.pdf", slides("green", "yellow")))
    expect(pictures).to_have_count(4)
    page.locator("#picture-files").set_input_files(file("broken.png", b"not one"))
    shows(page, "broken.png: This is not a picture")
    page.get_by_label("Caption").last.fill("<b>The last</b>")
    page.keyboard.press("Enter")
    look(page, "editor-pictures")
    button(page, "Save and lead").click()
    expect(page.locator("h1")).to_have_text("Stress")
    look(page, "script-pictures")
    room = venue.server.open_saved(page.url.rpartition("/")[2])
    phone = venue.phone(room)
    room.do("end")

    phone.goto(take_home(phone, tmp_path))

    phone.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
    expect(phone.locator("figcaption")).to_have_text(["This is the cycle.", "Rest.", "<b>The last</b>"])
    assert [colour_shown(image) for image in phone.locator("figure img").all()] == ["red", "blue", "green", "yellow"]
    look(phone, "handout-pictures")


def test_quiet_screens_keep_her_words_back_unless_someone_asks_to_read(venue):
    image = venue.server.add_picture(picture())
    script = venue.server.save(f"Breathe.\n\n[reflect] Well?\n\n![A tree](picture:{image})\n\n[recess 5 min] Tea.")
    page = venue.laptop(f"/console/scripts/{script}")
    page.get_by_label("Quiet screens").check()
    look(page, "quiet-choice")
    button(page, "Open a room").click()
    shows(page, "0 phones")
    expect(venue.laptop("/console/scripts/tour").get_by_label("Quiet screens")).to_be_checked()
    room = venue.server.open_saved(script, screens="quiet")
    phone, reader, wall = venue.phone(room), venue.phone(room), venue.wall(room)
    shows(phone, "This screen stays quiet")
    button(reader, "Settings").click()
    reader.get_by_label("Always show the words").check()
    reader.keyboard.press("Escape")

    room.start()

    expect(words(reader)).to_have_text("Breathe.")
    for screen in (phone, wall):
        expect(screen.locator("#stage")).to_have_attribute("data-step", "0")
        expect(screen.get_by_text("Breathe.")).to_have_count(0)
    look(phone, "quiet-phone")
    look(wall, "quiet-wall")
    for command, text in [("next", "Well?"), ("next", "A tree"), ("next", "Tea."), ("ground", "eyes be open")]:
        room.do(command)
        for screen in (phone, wall):
            expect(words(screen)).to_contain_text(text)


def test_several_files_become_a_course_whose_next_class_is_her_first_page(venue):
    page = venue.laptop()
    button(page, "Hide the samples").click()
    shows(page, "You have no scripts of your own yet.")
    page.get_by_role("link", name="Courses").click()
    look(page, "courses-empty")
    files = [
        file("week 10.md", b"Sit down.\n\n![The cycle](img/cycle.png)\n\n(pause)"),
        file("week 2.txt", PLAN.encode()),
        file("week 3.docx", b"PK\3\4"),
        file("cycle.png", picture()),
    ]

    page.locator("#course-files").set_input_files(files)
    page.get_by_label("Name of the course").fill("Tuesdays")
    button(page, "Start the course").click()

    expect(page.get_by_role("dialog").locator("li")).to_contain_text(
        ["Week two: a plan", "Week 10: words to speak", "week 3.docx: This Word or OpenDocument file is damaged"]
    )
    look(page, "course-summary")
    button(page, "Open the course").click()
    expect(page.locator("h1")).to_have_text("Tuesdays")
    assert "![The cycle](picture:" in venue.server.saved_texts()[0]
    page.goto("/console")
    expect(page.locator("#next-class")).to_contain_text("Week two")
    for size, name in ((LAPTOP, "laptop"), (PHONE, "phone")):
        page.set_viewport_size(size)
        look(page, f"courses-{name}")
    page.get_by_role("link", name="Scripts").click()
    expect(page.locator(".listing a")).to_have_text(["Week 10", "Week two"])
    look(page, "scripts-phone")


def test_a_length_can_be_typed_with_a_decimal_comma(venue):
    page = table(venue)

    part(page, 0).get_by_label("Minutes").clear()
    page.keyboard.type("7,5")
    button(page, "Show the steps").click()

    shows(page, "Activity · 7 min 30 s")


def test_a_missing_picture_takes_its_place_in_the_table(venue):
    page = table(venue, f"{PLAN}\n\n![A lake](Lake.png)")
    expect(part(page, 3).locator("summary")).to_contain_text("1 shown")

    page.locator("#picture-files").set_input_files(file("lake.png", picture()))
    part(page, 3).locator("summary").click()

    shows(page, "Picture: A lake")
    expect(page.get_by_text("Missing picture")).to_have_count(0)
