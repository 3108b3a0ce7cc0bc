"""Every kind of step and state, short and long, on every screen: nothing needed is clipped, covered or out of reach."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from stillroom.script.kinds import KINDS, Picture
from stillroom.script.pace import Length
from tests.support.browser import button, in_storage, look, words
from tests.support.pictures import picture
from tests.support.server import QuickServer

SMALL_PHONE, PHONE = {"width": 320, "height": 568}, {"width": 390, "height": 720}
CONSOLE, WALL = {"width": 1366, "height": 650}, {"width": 1280, "height": 720}
SENTENCES = {
    "en": "Let the shoulders drop, and notice whatever self-consciousness is still there, ",
    "de": "Lass die Schultern sinken, und bemerke die Selbstmitgefühlsübung, die noch da ist, ",
}

# An end of an element is seen if it is uppermost there: neither off the screen, clipped nor covered.
PROBLEMS = """({ atOnce, byScrolling }) => {
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((found) => found.checkVisibility() && found.offsetHeight);
  const isUppermost = (element, x, y) => element.contains(document.elementFromPoint(x, y));
  const problems = [];
  const report = (element, problem) => problems.push(`${problem}: ${element.outerHTML.slice(0, 90)}`);
  const endIsSeen = (element, end) => {
    const lines = element.getClientRects();
    const { left, right, top, bottom } = lines[end === "start" ? 0 : lines.length - 1];
    return isUppermost(element, (left + right) / 2, end === "start" ? top + 3 : bottom - 3);
  };
  const checkWidth = (element) => {
    const { left, right } = element.getBoundingClientRect();
    const spills = element.scrollWidth > element.clientWidth + 2;
    if (left < -1 || right > innerWidth + 1 || spills) report(element, "too wide");
  };
  for (const [selector, ends] of Object.entries(atOnce)) {
    for (const element of shown(selector)) {
      checkWidth(element);
      for (const end of ends) if (!endIsSeen(element, end)) report(element, `its ${end} is out of view`);
    }
  }
  for (const element of shown(byScrolling)) {
    checkWidth(element);
    for (const end of ["start", "end"]) {
      element.scrollIntoView({ block: end });
      if (!endIsSeen(element, end)) report(element, `its ${end} is out of reach`);
    }
  }
  if (document.documentElement.scrollHeight > innerHeight + 1) problems.push("the page scrolls");
  return problems;
}"""
REDRAW = """async () => {
  dispatchEvent(new Event("resize"));
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
}"""
WHOLE, START = ["start", "end"], ["start"]
WORDS = "#passage > :not(.leaving)"
ON_A_PHONE = {
    "atOnce": {"footer button": WHOLE, WORDS: START, ".resting #countdown": WHOLE, ".current .writing": START},
    "byScrolling": f"{WORDS}, #sheet :is(button:enabled, textarea, label, h2, p, blockquote)",
}
ON_THE_WALL = {
    "atOnce": {f"{WORDS}, #options li, .beneath p, .corner, .qr, .big-code, #title, .resting #countdown": WHOLE},
    "byScrolling": "nothing",
}
ON_THE_CONSOLE = {
    "atOnce": {
        "#controls button:enabled, .notice, #current, img, #choices, #note, .timer, #coming > p, .big-code": WHOLE
    },
    "byScrolling": "#side :is(.room-tools > *, #questions button, summary)",
}
ON_A_REMOTE = {
    "atOnce": {"#controls button:enabled, .notice, #countdown": WHOLE, "#current": START},
    "byScrolling": "#current, #choices, #note, #coming > p",
}


def text_of(language, length):
    """One sentence, so that the reader cannot split it."""
    return (SENTENCES[language] * 99)[: length - 2].rstrip(", ") + "x."


def script_of(language, length, options, picture_id):
    text = text_of(language, length)
    blocks = [f"# {text_of(language, min(length, 80))}"]
    for kind in KINDS.values():
        step = Picture(text, picture=picture_id) if kind is Picture else kind.from_editor(text, Length(600))
        written = step.own_form()
        written += "".join(
            f"\n- {number} {text_of(language, length // 10 + 4)}" for number in range(options) if kind.shortest_list
        )
        blocks += [f"> {text_of(language, min(length, 200))}", written.replace("[bell]", "[bell x108]")]
    return "\n\n".join(blocks)


@pytest.mark.parametrize("language", SENTENCES)
@pytest.mark.parametrize(
    ("length", "options", "longest_answer"), [(12, 0, 12), (420, 18, 5000)], ids=["short", "longest"]
)
def test_what_is_needed_is_in_view(venue, language, length, options, longest_answer):
    picture_id = venue.server.add_picture(picture(size=(600, 900) if options else (900, 400)))
    room = venue.server.open(
        script_of(language, length, options, picture_id), minimum=1, check_ins=True, help_contact="The desk"
    )
    largest = in_storage(f"{room.code}:comfort", {"size": "150"})
    small, phone = (
        venue.phone(room, SMALL_PHONE, script=largest, locale=language),
        venue.phone(room, PHONE, locale=language),
    )
    wall = venue.phone(room, WALL, "/wall", locale=language)
    console, remote = (venue.console(room, viewport=size, locale=language) for size in (CONSOLE, PHONE))
    screens = {
        "small": (small, ON_A_PHONE), "phone": (phone, ON_A_PHONE), "wall": (wall, ON_THE_WALL),
        "console": (console, ON_THE_CONSOLE), "remote": (remote, ON_A_REMOTE),
    }  # fmt: skip
    problems = []
    for page in (console, remote):
        page.locator("h1").click()

    def look(state, is_reached):
        for name, (page, needed) in screens.items():
            is_reached(page)
            page.evaluate(REDRAW)
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=Path(folder, f"{language}-{length}-{state}-{name}.png"))
            problems.extend(f"{state}, {name}: {problem}" for problem in page.evaluate(PROBLEMS, needed))

    def shows_state(name):
        return lambda page: expect(
            page.locator(f"[data-when~={name}]:visible, #wall .qr:visible").first
        ).to_be_visible()

    def shows_step(step):
        marks = f"#stage[data-step='{step}'], #outline [data-step='{step}'][aria-current=step]"
        return lambda page: expect(page.locator(marks)).to_be_attached()

    def shows_answer(page):
        expect(page.locator(f"{WORDS} small, #stop-showing:visible")).to_be_visible()

    def shows_totals(page):
        expect(page.locator(f"{WORDS} table, #on-show:text-matches('totals|Umfrage')").first).to_be_visible()

    look("lobby", shows_state("lobby"))
    room.start()
    venue.server.call("/api/check-ins", {"pass": room.room_pass, "id": "a" * 32, "name": "By the window"})
    expect(console.locator(".check-in")).to_be_visible()
    for step, kind in enumerate(KINDS):
        room.do("goto", step=step)
        look(kind, shows_step(step))
        if kind == "reflect":  # One is sent and one left unfinished, so that later steps share the screen with a card.
            for page in (small, phone):
                page.locator(".current textarea").fill(text_of(language, longest_answer))
            phone.locator(".current [value=group]").check()
            phone.locator(".current .primary:visible").click()
            expect(phone.locator(".current [data-when=sent]")).to_be_in_viewport()
            small.locator(".current textarea").blur()

    reflect, poll = (list(KINDS).index(kind) for kind in ("reflect", "poll"))
    for choice in (0, 0, 1, options + 1):
        room.answer(poll, choice=choice)
    for step in (reflect, poll):
        room.do("close", step=step)
    card = venue.server.call(f"{room.api}/cards")["questions"][0]["cards"][0]["id"]
    for state, step, is_reached in [("shown", reflect, shows_answer), ("totals", poll, shows_totals)]:
        room.do("show", step=step, card=card)
        look(state, is_reached)
    word = list(KINDS).index("word")
    for number in range(70 if options else 2):
        for _ in range(1 + 5 * (number == 1)):
            room.answer(word, f"{number}{text_of(language, min(length, 3 + number % 12 * 3))}")
    room.do("close", step=word)
    room.do("show", step=word)
    look(
        "cloud",
        lambda page: expect(
            page.locator(f"{WORDS} .cloud, #on-show:text-matches('cloud|wolke')").first
        ).to_be_visible(),
    )
    first = room.do("ground")["step"]
    look(
        "grounding",
        lambda page: expect(
            page.locator(f"#stage[data-step='{first}'], #where:text-matches('Grounding|Erdung')")
        ).to_be_attached(),
    )
    room.do("goto", step=len(KINDS) - 1)
    room.do("next")
    look("finished", shows_state("finished"))

    assert problems == []


def test_the_console_starts_each_step_at_its_top_and_looks_ahead_where_there_is_room(venue):
    room = venue.server.open(
        f"[say] {text_of('en', 5000)}\n\n[say] {text_of('de', 5000)}\n\nOne.\n\nTwo.\n\nThree.\n\nFour."
    )
    console = venue.console(room.start(), viewport=CONSOLE)
    console.locator("#coming").scroll_into_view_if_needed()

    button(console, "Next").click()
    expect(console.locator("#current")).to_contain_text("Lass")
    assert console.locator("#views").evaluate("view => view.scrollTop") == 0
    button(console, "Next").click()

    expect(console.locator("#coming > p:visible")).to_have_text(["Two.", "Three.", "Four."])


def test_the_wall_shows_the_way_to_join_during_a_question(venue):
    room = venue.server.open("Hello.\n\n[reflect] Well?").start()
    wall = venue.wall(room)
    expect(words(wall)).to_have_text("Hello.")
    expect(wall.locator(".qr:visible")).to_have_count(0)

    room.do("next")

    expect(wall.locator(".qr:visible")).to_be_in_viewport(ratio=1)


def test_a_review_of_forty_cards_uses_the_width_and_keeps_its_tools_at_hand(venue):
    room = venue.server.open("[reflect] Well?").start()
    for number in range(40):
        room.answer(0, text_of("en", 40 + number * 3))
    room.do("end")
    page = venue.laptop(f"/console/rooms/{room.id}/review", CONSOLE)
    expect(page.locator(".card")).to_have_count(40)

    page.locator(".card").last.scroll_into_view_if_needed()

    for tool in (button(page, "Black out a phrase"), page.get_by_role("searchbox"), page.get_by_label("Private notes")):
        expect(tool).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollHeight") < 3200


def test_many_requests_to_be_checked_on_are_counted_and_stay_in_their_order(venue):
    room = venue.server.open("Hello.", check_ins=True).start()
    console = venue.console(room, viewport=CONSOLE)

    for number in range(4):
        venue.server.call("/api/check-ins", {"pass": room.room_pass, "id": str(number) * 32, "name": f"Seat {number}"})
        expect(console.locator(".check-in").last).to_contain_text(f"Seat {number}")

    expect(console.get_by_text("4 requests are waiting.")).to_be_in_viewport()
    expect(console.locator(".check-in").last).to_be_in_viewport(ratio=1)


def test_an_address_as_long_as_funnels_leaves_the_code_on_the_wall(venue_for, tmp_path):
    with QuickServer(tmp_path, "--public-url", "https://a-teachers-macbook-pro-2.tail1a2b3c.ts.net") as server:
        room = server.open("[reflect] What did you notice?\n\n[recess 10 min]")
        wall = venue_for(server, server.url).wall(room)
        for step in (None, 0, 1):
            if step is not None:
                room.do("next" if step else "start")
                expect(wall.locator("#stage")).to_have_attribute("data-step", str(step))
            for part in wall.locator("#ways-in :is(.qr, .address, .big-code)").all():
                expect(part).to_be_in_viewport(ratio=1)
            look(wall, f"long-address-{step}")
