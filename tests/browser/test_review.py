"""The review page, the writer's say over their answer, and the demo."""

import io
import re

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.browser import button, shows
from tests.support.hub import Hub
from tests.support.server import QuickServer, Server
from tests.support.waiting import eventually

TEXTS = ["My chest softened.", "A tight chest.", "So tired of the bakery.", "<b>hi</b>"]


def review(venue):
    room = venue.server.open("[reflect] Well?").start()
    for text in TEXTS:
        room.answer(0, text)
    room.do("end")
    page = venue.laptop(f"/console/rooms/{room.id}/review")
    expect(page.locator(".card")).to_have_count(4)
    return room, page


def card(page, text):
    return page.locator(".card", has_text=text)


def test_search_star_hide_black_out_and_notes(venue):
    room, page = review(venue)
    shows(page, "<b>hi</b>")

    page.get_by_label("Search these reflections").fill("CHEST tight")
    expect(page.locator(".card")).to_have_count(1)
    button(page, "Star").click()
    expect(page.locator(".starred")).to_have_count(1)
    page.get_by_label("Search these reflections").fill("")
    button(card(page, "softened"), "Hide").click()
    expect(page.locator(".card")).to_have_count(3)
    shows(page, "4 answers · 1 hidden")
    button(page, "Black out a phrase").click()
    page.get_by_label("Phrase", exact=True).fill("the bakery")
    button(page, "Black it out").click()
    shows(page, "So tired of █████.")
    page.get_by_label("Private notes").fill("Slower next time.")
    page.get_by_label("Words for the sponsor").fill("A steady group.")
    expect(page.locator(".notes .state")).to_have_text(["· saved"] * 2)

    page.reload()
    page.get_by_label("Starred only").check()
    expect(page.locator(".card .reflection")).to_have_text(["A tight chest."])
    expect(page.get_by_label("Private notes")).to_have_value("Slower next time.")
    expect(page.get_by_label("Words for the sponsor")).to_have_value("A steady group.")
    button(page, "Delete this room").click()
    button(page, "Delete for good").click()
    shows(page, "None yet")
    expect(page.get_by_text(room.code)).to_have_count(0)


def test_cards_are_grouped_by_suggestion_mouse_and_keyboard(venue, model):
    _, page = review(venue)
    page.set_viewport_size({"width": 1280, "height": 1200})
    button(page, "Suggest themes").click()
    first_theme = page.locator(".group").first
    expect(first_theme.locator("h3")).to_have_text("Chest")
    button(page, "Rename").click()
    page.get_by_label("Name of the theme").fill("The body")
    page.keyboard.press("Enter")
    expect(first_theme.locator("h3")).to_have_text("The body")

    card(page, "tired").locator(".grip").drag_to(first_theme.locator("h3"))
    expect(first_theme.locator(".card")).to_have_count(3)
    card(page, "<b>").get_by_label("Theme").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowUp")
    page.wait_for_load_state("networkidle")
    assert (first_theme.locator(".card").count(), page.get_by_role("dialog").count()) == (3, 0)
    page.keyboard.press("Enter")

    expect(first_theme.locator(".card")).to_have_count(4)
    expect(card(page, "<b>").get_by_label("Theme")).to_be_focused()


def test_the_review_offers_the_download_says_why_it_failed_and_shows_its_progress(venue_for, model, tmp_path):
    with Hub() as hub, QuickServer(tmp_path / "data", env=hub.environment(tmp_path)) as server:
        _, page = review(venue_for(server))
        hub.is_up = False
        button(page, "Suggest themes").click()
        shows(page, "one download of 24 MB")
        button(page, "Download it").click()
        shows(page, "could not reach it on the internet. You can still group the cards yourself.")

        hub.is_up = True
        button(page, "Download it").click()
        eventually(lambda: 0.4 < page.get_by_role("progressbar").evaluate("bar => bar.value") < 0.6)
        hub.send_the_rest.set()

        expect(page.locator(".group h3").first).to_have_text("Chest")
        shows(page, "This is a first sorting.")
        expect(page.get_by_role("progressbar")).to_be_hidden()


def test_what_is_withdrawn_leaves_every_open_page(venue):
    room = venue.server.open("[reflect] Well?\n[poll] Which?\n- A\n- B").start()
    room.do("next")
    for number, text in enumerate(TEXTS[:3]):
        room.answer(0, text, receipt=str(number) * 32)
        room.answer(1, choice=0, receipt=str(number) * 32)
    console, page = venue.console(room), venue.laptop(f"/console/rooms/{room.id}/review")
    shows(console, "3 answers, more than the 1 phone seen")
    room.do("close", step=1)
    shows(console, "Closed · 3 answers")
    button(console, "Close and read").click()
    button(console.get_by_role("dialog"), "Close and read").click()
    shows(console, "the bakery")
    sheet = venue.laptop(f"/console/rooms/{room.id}/print")
    for screen in (page, sheet):
        shows(screen, "the bakery")

    for step in (0, 1):
        venue.server.call("/api/answers/withdraw", {"pass": room.room_pass, "step": step, "receipt": "2" * 32})

    for screen in (console, page, sheet):
        expect(screen.get_by_text("the bakery")).to_have_count(0)
        shows(screen, "A tight chest.")
    expect(page.locator(".bars td:last-child")).to_have_text(["2", "0"])
    expect(page.locator(".standing")).to_have_text(["2 answers"] * 2)
    button(console, "Done").click()
    button(console.locator("#questions li", has_text="Which?"), "Read").click()
    shows(console, "too few to show the group")
    venue.server.call(room.api, method="DELETE")
    shows(page, "This room has been deleted")
    expect(page.locator(".card")).to_have_count(0)


def test_a_black_out_shows_where_the_facilitators_own_words_still_hold_it(venue):
    _, page = review(venue)
    page.get_by_label("Private notes").fill("Ask about the <i>bakery</i>.")
    button(page, "Black out a phrase").click()
    page.get_by_label("Phrase", exact=True).fill("the bakery")
    button(page, "Black it out").click()

    expect(page.get_by_role("dialog")).to_contain_text("Private notes: Ask about the <i>bakery</i>.")


def test_an_answer_kept_on_the_phone_is_never_sent_and_outlives_the_room(venue):
    room = venue.server.open("[reflect] Well?").start()
    phone, posts = venue.phone(room), []
    phone.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    phone.get_by_role("textbox").fill("only for me")
    phone.get_by_label("Keep it on my phone").check()
    button(phone, "Keep").click()
    shows(phone, "Kept on this phone")

    venue.server.call(room.api, method="DELETE")
    phone.reload()

    shows(phone, "This room has been deleted")
    expect(phone.get_by_role("textbox")).to_have_value("only for me")
    assert posts == []


def test_the_demo_has_marked_samples_and_leaves_nothing_behind(venue_for, tmp_path):
    with Server(None, verb="demo", env={"TMPDIR": str(tmp_path)}) as demo:
        venue = venue_for(demo)
        page = venue.laptop()
        page.get_by_role("link", name="Sample: a course").click()
        page.get_by_role("link", name="A workshop on self-forgiveness", exact=True).click()
        expect(page.locator(".board:visible").first.locator(".card")).to_have_count(14)
        page.goto("/console")
        page.get_by_role("link", name="Sample: a live room").click()
        shows(page, "14 phones")
        button(page, "Start").click()
        page.locator("#outline").get_by_text("What did you notice").click()
        expect(page.locator("#questions")).to_contain_text("answers")
        eventually(lambda: "0 answers" not in page.locator("#questions").inner_text())
        assert list(tmp_path.glob("stillroom-demo-*"))

        demo.process.terminate()

        assert (demo.process.wait(), list(tmp_path.glob("stillroom-demo-*"))) == (0, [])


def test_the_browsers_own_print_of_the_review_leaves_out_what_print_does(venue):
    room = venue.server.open("[reflect] Well?\n[word] One word", minimum=1).start()
    room.do("next")
    for step, text in [(0, "My chest softened."), (0, "So tired of the bakery."), (1, "calm"), (1, "rubbish")]:
        room.answer(step, text)
    room.do("end")
    page = venue.laptop(f"/console/rooms/{room.id}/review")
    button(card(page, "bakery"), "Hide").click()
    button(page, "Strike “rubbish”, 1").click()
    expect(button(page, "Bring back “rubbish”, 1")).to_be_visible()
    page.get_by_label("Show hidden").check()
    shows(page, "bakery")

    printed = " ".join(sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf())).pages)

    assert [text in printed for text in ("My chest softened.", "calm", "1 hidden")] == [True] * 3
    assert not re.search("bakery|rubbish|Star|Delete this room", printed)
