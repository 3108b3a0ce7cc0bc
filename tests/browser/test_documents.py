"""PDFs that Chromium wrote, and a document's way from the editor to every screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import documents
from tests.support.browser import PHONE, button, shows, take_home, words
from tests.support.documents import FAULTS, expected_steps, printed_by_chromium, script_of

VERSE = "May I be steady\nMay I be kind\nMay I begin again"


@pytest.fixture
def blank_page(chromium):
    with chromium.new_page() as page:
        yield page


@pytest.mark.parametrize(
    ("style", "options"),
    [
        ("", {}),
        ("body { font: 15px / 1.6 sans-serif }", {"format": "A5"}),
        ("main { columns: 2; column-gap: 2em; text-align: justify }", {}),
        ("main { columns: 3 } h2 { column-span: all }", {"landscape": True}),
        ("p { margin: 0; text-indent: 2em } .verse { text-indent: 0; margin: 1em 4em }", {"format": "Letter"}),
        ("h1, h2, .verse { text-align: center } h2 + p::first-letter { initial-letter: 2 }", {"tagged": True}),
    ],
    ids=["plain", "small pages", "two columns", "three columns", "indented", "centred, with drop caps"],
)
def test_a_pdf_that_chromium_wrote_gives_the_same_steps_however_it_is_set(blank_page, style, options):
    script = script_of(printed_by_chromium(blank_page, style, **options))

    assert (script["title"], script["steps"]) == (documents.TITLE, expected_steps())


LONG = documents.PARAGRAPHS[1]
ARABIC = "اجلس بهدوء ولاحظ أنفاسك وهي تدخل وتخرج حتى تشعر بالراحة."
HEBREW = "שבו בנוחות במשך 10 דקות (או יותר) עם Stillroom ונשמו."
REFRAIN = "May I be safe and well."
COUNTED = [f"{word.title()} is here too." for word in re.findall(r"\w{4,}", documents.PARAGRAPHS[3])]
LABELS = ["Notice what is here", "Now gather", "Let it widen again"]
ODDITIES = {
    "a title of two lines": ("<h1>A Rest<br>for Parents</h1><p>Sit down.</p>", ["Sit down."]),
    "a footnote's mark": ("<p>Sit down.<sup>1</sup></p>", ["Sit down."]),
    "cues in a table's last column": (
        f"<table width=100%><tr><td>Feel your feet.<td>Pause 10 seconds<tr valign=top><td>{LONG}<td width=200>(bell)",
        ["Feel your feet.", "silence", LONG, "bell"],
    ),
    "a refrain that opens every page": (
        "".join(f"<p style='break-before: page'>{REFRAIN}</p><p>{text}</p>" for text in documents.PARAGRAPHS),
        [step for text in documents.PARAGRAPHS for step in (REFRAIN, text)],
    ),
    "a passage in small type that runs to the foot of the page": (
        f"<p>{'</p><p>'.join([LONG] * 12)}</p>" + f"<small>{''.join(f'<p>{text}</p>' for text in COUNTED)}</small>",
        [LONG] * 12 + COUNTED,
    ),
    "letters set wide, and words of one or two letters": (
        "<p style='letter-spacing: 0.4em'>Rest here.</p><p>I am so.</p><p>4 3 2 1.</p>",
        ["Rest here.", "I am so.", "4 3 2 1."],
    ),
    "a table of labels and their text": (
        "<table>" + "".join(f"<tr valign=top><td width=40%>{label}<td>{LONG}" for label in LABELS),
        [step for label in LABELS for step in (label, LONG)],
    ),
    "a list in two columns": (
        f"<p>Soften these:</p><ul style='columns: 2'><li>Jaw<li>Neck<li>Hands<li>Feet</ul><p>{LONG}</p>",
        ["Soften these:\nJaw\nNeck\nHands\nFeet", LONG],
    ),
    "a header on the second page alone": (
        f"<h1>A Rest</h1><p>{LONG}</p><p style='break-before: page'>A Rest (continued)</p><br><p>Stand up.</p>",
        [LONG, "Stand up."],
    ),
    "a section for the leader": (
        f"<h1>A Rest</h1><p>Sit.</p><p>{LONG}</p><p>Stand up.</p><h2>Tips for the leader</h2><p>Go slowly.</p>",
        ["Sit.", LONG, "Stand up."],
    ),
    "a byline": ("<h1>A Rest</h1><p><i>by Harbour Street Sitters</i></p><p>Sit down.</p>", ["Sit down."]),
    "Arabic": (f"<p dir=rtl>{ARABIC}</p>", [ARABIC]),
    "Hebrew, with a number, brackets and a Latin word": (f"<p dir=rtl>{HEBREW}</p>", [HEBREW]),
}


@pytest.mark.parametrize("oddity", ODDITIES)
def test_a_pdf_is_read_as_a_person_would_read_it(blank_page, oddity):
    page, (html, expected) = blank_page, ODDITIES[oddity]
    page.set_content(html)

    script = script_of(page.pdf(margin=dict.fromkeys(("top", "bottom", "left", "right"), "1.5cm")))

    assert [step.get("text") or step["kind"] for step in script["steps"]] == expected
    assert not any(step.get("section") for step in script["steps"])


def opened(venue, name):
    page = venue.laptop("/console/scripts/new")
    page.locator("#file").set_input_files(FAULTS / name)
    expect(page.locator("#pieces > li").first).to_be_visible()
    return page


def test_the_editor_says_what_was_left_out_and_brings_it_back(venue):
    page = opened(venue, "page-furniture.pdf")
    button(page, "Left out: 3 page headers and 3 page footers").click()
    expect(page.locator(".left_out").first).to_be_focused()

    button(page.locator(".left_out", has_text="3 page footers"), "Bring it back").click()

    expect(page.locator("#pieces .say", has_text="More scripts are in the hall cupboard.")).to_be_visible()
    expect(button(page, "Left out: 3 page headers")).to_be_visible()
    expect(page.locator(".left_out")).to_contain_text("Harbour Street Sitting Group 1 of 3")


def test_struck_out_words_are_brought_back_into_their_sentence(venue):
    page = opened(venue, "struck-out-and-drop-cap.docx")

    button(page, "Bring it back").click()

    expect(page.locator("#pieces .say > p").last).to_have_text("Breathe as you like. Hold it for twenty counts.")


def test_verse_keeps_its_lines_on_every_screen_in_print_and_at_home(venue, tmp_path):
    editor = opened(venue, "verse.docx")
    seen = [editor.locator("#pieces").inner_text()]
    button(editor, "Save and lead").click()
    seen.append(editor.locator(".script-text").inner_text())
    editor.get_by_role("link", name="Print").click()
    editor.wait_for_url("**/print")
    editor.emulate_media(media="print")
    seen.append(editor.locator(".script-text").inner_text())
    room = venue.server.open(VERSE.replace("\n", "\\\n")).start()
    phone, wall, console = venue.phone(room), venue.wall(room), venue.console(room)
    expect(console.locator("#current")).not_to_be_empty()
    seen += [words(phone).inner_text(), words(wall).inner_text(), console.locator("#current").inner_text()]
    expect(console.locator("#outline")).to_contain_text("May I be steady / May I be kind")
    room.do("end")
    saved = take_home(phone, tmp_path)
    home = venue.device(PHONE)
    home.goto(saved)
    home.get_by_text("Read the whole practice").click()
    seen.append(home.locator(".whole-practice").inner_text())

    assert [VERSE in text for text in seen] == [True] * 7


def test_fit_asks_before_it_makes_one_silence_most_of_the_practice(venue):
    page = venue.laptop("/console/scripts/new")
    page.get_by_label("Your text").fill("Sit down. (pause 30s) Stand up.")
    page.get_by_label("Minutes to fit").fill("20")

    for answer, total in [("Leave it as it is", "Total 0:32"), ("Fit anyway", "Total 20:00")]:
        button(page, "Fit to 20 minutes").click()
        shows(page, "One silence would last 19 min 58 s")
        button(page, answer).click()
        shows(page, total)
