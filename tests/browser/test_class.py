"""Leading a class."""

import os
import re
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from stillroom.script.built_in import practices
from stillroom.script.pace import Pace
from tests.support.accessibility import NARROWEST
from tests.support.browser import PHONE, button, shows, take_home, words, write
from tests.support.server import ServedRoom
from tests.support.waiting import eventually

BRITISH = {"locale": "en-GB", "timezone_id": "Europe/London"}
CLASS = """## Talk
> Begin with a story.
[activity 20 min] Why practise?
## Yoga
[activity 30 min] Stretching
## Tea
[recess 10 min]
## Sharing
[pairs 2 min x5] What stays with you?
"""
COUNT_LOCKS = """
window.locks = 0;
const request = async () => (window.locks++, { release: async () => window.locks-- });
Object.defineProperty(navigator, "wakeLock", { value: { request } });
"""


def clock_in(zone, moment):
    return datetime.fromtimestamp(moment / 1000, ZoneInfo(zone)).strftime("%H:%M").removeprefix("0")


def part(console, name):
    return console.locator("#outline details", has=console.get_by_role("heading", name=name, exact=True))


def close_and_read(console, question):
    console.locator("#questions li", has_text=question).first.get_by_role("button").click()
    console.get_by_role("dialog").get_by_role("button", name="Close and read").click()
    expect(console.locator("#reading")).to_be_visible()


class Evening:
    """The built-in workshop, with a console, a wall, and phones in three languages and time zones."""

    def __init__(self, venue):
        self.venue, self.steps, self.step = venue, practices()["self-forgiveness-workshop"].script.steps, 0
        self.console = venue.laptop("/console", **BRITISH)
        self.console.get_by_role("link", name="A workshop on self-forgiveness").click()
        button(self.console, "Open a room").click()
        expect(self.console.locator("#phones")).to_have_text("0 phones")
        code = self.console.locator(".facts .code").inner_text()
        self.room = ServedRoom(venue.server, self.console.url.rpartition("/")[2], code)
        self.wall = venue.wall(self.room, **BRITISH)
        self.phones = [
            venue.phone(self.room, **BRITISH),
            venue.phone(self.room, **{**BRITISH, "locale": "de-DE", "timezone_id": "Europe/Berlin"}),
            venue.phone(self.room, **{**BRITISH, "locale": "es-ES", "timezone_id": "Asia/Kolkata"}),
        ]
        self.screens = [self.wall, *self.phones]
        expect(self.console.locator("#phones")).to_have_text("3 phones")

    def look(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            self.console.wait_for_timeout(300)
            for screen, page in zip(["console", "wall", "phone"], [self.console, *self.screens], strict=False):
                page.screenshot(path=Path(folder, f"class-{self.step:02}-{name}-{screen}.png"))

    def arrives(self):
        for screen in self.screens:
            expect(screen.locator("#stage")).to_have_attribute("data-step", str(self.step))
        expect(self.console.locator(f"#outline [data-step='{self.step}']")).to_have_attribute("aria-current", "step")

    def lead_on(self, *, spent=False):
        """Lets the step take its planned time, unless that is already spent, and goes to the next."""
        step, here = self.steps[self.step], self.room.snapshot
        if not spent:
            ends = here["schedule"][0]["starts"] + Pace().total([step])
            self.venue.pass_time(max(0, ends - here["now"]) / 1000)
        self.console.keyboard.press("PageDown")
        self.step += 1
        if self.step < len(self.steps) - 1 and self.steps[self.step].kind == "bell":  # It moves on by itself.
            eventually(lambda: self.room.snapshot["step"] >= self.step)
            self.venue.pass_time(Pace().total([self.steps[self.step]]) / 1000)
            self.step += 1
        if self.step < len(self.steps):
            self.arrives()

    def lead_to(self, kind):
        while self.steps[self.step].kind != kind:
            self.lead_on()
        self.look(kind)

    def answer(self, fill_in):
        for place, phone in enumerate(self.phones):
            card = phone.locator(".card.current")
            fill_in(card, place)
            card.locator(".primary:visible").click()
            expect(card.locator("[data-when=sent]")).to_be_visible()
        self.look("answered")


def test_the_workshop_is_led_from_start_to_review_with_a_restart_in_the_break(venue):
    evening = Evening(venue)
    console, wall, phones, room = evening.console, evening.wall, evening.phones, evening.room
    expect(console.locator("#ends")).to_contain_text("would end")
    evening.look("lobby")
    button(console, "Start").click()
    evening.arrives()
    evening.lead_to("activity")
    expect(console.locator("#drift")).to_have_text("on time")
    expect(console.locator("#note")).to_contain_text("Welcome people")

    evening.lead_to("word")
    shows(phones[0], "Your word may be shown to everyone here")
    evening.answer(lambda card, place: card.get_by_role("textbox").fill(["Tired", "tired.", "rubbish"][place]))
    close_and_read(console, "One word")
    button(console, "Strike “rubbish”, 1").click()
    expect(button(console, "Bring back “rubbish”, 1")).to_be_visible()
    evening.look("striking")
    button(console, "Show the words to the group").click()
    for screen in evening.screens:
        expect(words(screen).locator("li")).to_have_text(["tired"])
    evening.look("cloud")
    evening.lead_to("scale")
    evening.answer(lambda card, place: card.get_by_role("radio").nth(place).check())
    evening.lead_on()
    evening.lead_on()
    evening.look("talk")
    venue.pass_time(minutes=13 + 4)
    expect(console.locator("#countdown")).to_have_text("4:00 over")
    expect(console.locator("#drift")).to_have_text("4 min behind")
    evening.look("overrun")
    evening.lead_on(spent=True)

    evening.lead_to("silence")
    evening.lead_to("pairs")
    evening.lead_to("recess")
    back = room.snapshot["schedule"][0]["ends"]
    captions = [
        f"Back at {clock_in('Europe/London', back)}",
        f"Back at {clock_in('Europe/London', back)}",
        f"Weiter um {clock_in('Europe/Berlin', back)}",
        f"Hora de volver: {clock_in('Asia/Kolkata', back)}",
    ]
    expect(wall.locator(".big-code")).to_be_visible()
    expect(phones[0].locator("#way-in")).to_contain_text(room.code)
    venue.server.kill()
    shows(console, "Reconnecting")
    venue.pass_time(minutes=5)
    venue.server.start()
    phones[1].reload()
    expect(console.locator("#message")).to_be_empty()
    for screen, caption in zip(evening.screens, captions, strict=True):
        expect(screen.locator("#countdown")).to_have_text(re.compile("^10:00"))
        assert re.sub(r" 0(\d:)", r" \1", screen.locator("#caption").inner_text()) == caption
    evening.look("restarted")
    strikes = console.evaluate("strikes")
    venue.pass_time((back - room.snapshot["now"]) / 1000)
    expect(wall.locator("#caption")).to_have_text("Time to come back")
    eventually(lambda: console.evaluate("strikes") > strikes)
    evening.look("called-back")
    evening.lead_on(spent=True)

    evening.lead_to("reflect")
    written = ["That a need was underneath it.", "To ask before I scold.", "Only for the teacher."]

    def reflect(card, place):
        card.get_by_role("textbox").fill(written[place])
        card.locator(f"[value={'group' if place < 2 else 'facilitator'}]").check()

    evening.answer(reflect)
    evening.lead_on()
    close_and_read(console, "What would you like to remember")
    evening.look("reading")
    button(console, "Show the 2 shared ones in turn").click()
    shown = []
    for turn in (1, 2):
        expect(console.locator("#turn-where")).to_contain_text(f"{turn} of 2", ignore_case=True)
        shown.append(console.locator("#turn-text").inner_text())
        expect(words(wall)).to_contain_text(shown[-1])
        evening.look("in-turn")
        console.keyboard.press("PageDown")
    assert set(shown) == set(written[:2])
    expect(words(wall)).to_have_text("We hear what some of us wrote.")
    while evening.step < len(evening.steps):
        evening.lead_on()
    evening.look("finished")
    button(console, "End and review").click()
    button(console, "End the room").click()

    expect(button(console, "Strike “tired”, 2")).to_be_visible()
    for text in written:
        shows(console, text)
    expect(console.locator(".figures tr", has_text="Talk")).to_have_text(re.compile(r"13:00\s*17:00\s*\+4 min"))
    expect(console.locator(".figures tr", has_text="In all")).to_contain_text("89:")
    evening.look("review")


def test_the_forecast_follows_skipped_parts_and_minutes_added_or_taken_off(venue):
    room = venue.server.open(CLASS).start()
    console, phone = venue.console(room, **BRITISH), venue.phone(room)
    drift = console.locator("#drift")
    expect(console.locator("#part-in-hand")).to_have_text("Talk")
    expect(button(part(console, "Yoga"), "Skip")).to_be_hidden()

    button(part(console, "Talk"), "+5 min").click()
    expect(drift).to_have_text("5 min behind")
    expect(phone.locator("#countdown")).to_have_text("25:00")
    part(console, "Yoga").locator("summary").click()
    button(part(console, "Yoga"), "−5 min").dblclick()
    expect(drift).to_have_text("5 min ahead")
    expect(part(console, "Yoga").locator(".timing")).to_contain_text("20 min")
    button(part(console, "Yoga"), "Skip").dblclick()
    expect(drift).to_have_text("25 min ahead")
    expect(console.locator("#coming > p").first).to_have_text("Break · 10 min")

    console.reload()
    expect(drift).to_have_text("25 min ahead")
    part(console, "Yoga").locator("summary").click()
    button(part(console, "Yoga"), "Put it back").click()
    expect(drift).to_have_text("5 min ahead")
    button(part(console, "Talk"), "Skip").click()
    expect(words(phone)).to_have_text("Stretching")
    expect(console.locator("#part-in-hand")).to_have_text("Yoga")
    button(part(console, "Talk"), "Put it back").click()
    expect(phone.locator("#countdown")).to_have_text("25:00")
    expect(console.locator("#where")).to_have_text("Talk · Activity · 25 min")
    expect(part(console, "Yoga").locator(".cue")).to_have_text("Activity · 20 min")


def test_a_remote_keeps_its_panel_open_for_minutes_and_closes_it_for_a_jump(venue):
    remote = venue.console(venue.server.open(CLASS).start(), viewport=PHONE)
    button(remote, "More").click()
    for minutes in (1, 2):
        button(part(remote, "Talk"), "+1 min").click()
        expect(remote.locator("#drift")).to_have_text(f"{minutes} min behind")
    part(remote, "Tea").locator("summary").click()
    part(remote, "Tea").locator("[data-step]").click()

    expect(remote.locator("#side")).to_be_hidden()
    expect(remote.locator("#timer-words")).to_contain_text("Back at")


@pytest.mark.parametrize("locale", ["en-US", "en-CA"])
def test_the_class_clock_is_whole_on_a_small_remote_when_its_times_are_longest(venue, locale):
    room = venue.server.open(CLASS.replace("Talk", "A talk about why anyone should practise at all")).start()
    remote = venue.console(room, viewport=NARROWEST, locale=locale)
    room.do("skip", step=1)

    expect(remote.locator("#drift")).to_have_text("30 min ahead")
    expect(remote.locator("#ends")).to_have_text(re.compile(r"^Class ends 1[01]:"))
    for fact in ("#time-of-day", "#part-in-hand", "#ends", "#drift"):
        expect(remote.locator(fact)).to_be_in_viewport(ratio=1)
    assert remote.locator("#part-in-hand").bounding_box()["width"] >= 40


def test_a_long_outline_is_folded_but_for_the_part_in_hand(venue):
    text = "".join(f"## Part {number}\n\n" + "Breathe.\n\n[silence 5s]\n\n" * 10 for number in range(10))
    room = venue.server.open(text).start()
    console = venue.console(room)
    expect(console.locator("#outline [data-step]:visible")).to_have_count(20)

    room.do("goto", step=150)

    expect(console.locator("#outline [data-step='150']")).to_be_in_viewport()
    expect(console.locator("#outline [open] h3")).to_have_text(["Part 7"])


def test_a_phone_may_sleep_in_a_break_and_stays_awake_after_it(venue):
    room = venue.server.open(CLASS).start()
    phone = venue.phone(room, script=COUNT_LOCKS)
    eventually(lambda: phone.evaluate("locks") > 0)

    room.do("goto", step=2)
    eventually(lambda: phone.evaluate("locks") == 0)
    venue.pass_time(minutes=10)

    expect(phone.locator("#caption")).to_have_text("Time to come back")
    eventually(lambda: phone.evaluate("locks") > 0)


def test_a_word_survives_a_reload_and_a_lost_network_and_leaves_the_cloud_when_withdrawn(venue):
    room = venue.server.open("[word] One word", minimum=1).start()
    phone, wall = venue.phone(room), venue.wall(room)
    phone.get_by_role("textbox").fill("<b>calm")
    phone.reload()
    expect(phone.get_by_role("textbox")).to_have_value("<b>calm")
    phone.context.set_offline(True)
    write(phone, "<b>calm")
    shows(phone, "Not sent yet")
    phone.context.set_offline(False)
    shows(phone, "Sent. You can change it")
    room.answer(0, "warm")
    room.do("close", step=0)
    room.do("show", step=0)
    expect(words(wall).locator("li")).to_have_text(["warm", "<b>calm"])

    button(phone, "Withdraw").click()
    button(phone, "Withdraw for good").click()

    expect(words(wall)).not_to_contain_text("calm")


def test_a_class_plays_at_home_with_no_break_and_waits_after_an_activity(venue, tmp_path):
    room = venue.server.open("[activity 1s] Stretching\n[recess 10 min] Tea\n[word] One word\n\nGo well.").start()
    phone = venue.phone(room)
    room.do("end")
    saved = take_home(phone, tmp_path)
    home = venue.device(PHONE)
    home.goto(saved)

    button(home, "Begin").click()
    expect(words(home)).to_have_text("Stretching")
    venue.pass_time(5)
    expect(words(home)).to_have_text("Stretching")
    button(home, "Next").click()
    expect(words(home)).to_have_text("One word")


def test_next_goes_on_with_the_reflections_after_the_one_on_show_is_withdrawn(venue):
    room = venue.server.open("[reflect] Well?\n\nGoodbye.", minimum=1).start()
    for number in "12":
        room.answer(0, f"Card {number}", share="group", receipt=number * 32)
    room.do("close", step=0)
    first, second = room.texts()
    room.do("show", step=0, turn="first")
    console = venue.console(room)

    venue.server.call("/api/answers/withdraw", {"pass": room.room_pass, "step": 0, "receipt": first[-1] * 32})

    shows(console, "Next goes on with the reflections")
    button(console, "Next").click()
    expect(console.locator("#turn-text")).to_have_text(second)
    button(console, "Next").click()
    expect(console.locator("#current")).to_be_visible()
    assert room.snapshot["step"] == 0


def test_two_askings_of_one_scale_can_be_told_apart_and_a_remote_held_sideways_shows_next(venue):
    room = venue.server.open("[scale 1-5] How settled?\n\n[scale 1-5] How settled?\n\n" + CLASS).start()
    room.do("next")
    remote = venue.console(room, viewport={"width": 700, "height": 320}, has_touch=True, is_mobile=True)
    askings = ["How settled? (first time)", "How settled? (second time)"]

    expect(button(remote, "Next")).to_be_in_viewport(ratio=1)
    expect(remote.locator("#questions p")).to_have_text(askings[::-1])
    expect(venue.laptop(f"/console/rooms/{room.id}/review").locator(".questions h2")).to_have_text(askings)
