"""Leading from the console: keys, clicker, bell and questions."""

from playwright.sync_api import expect

from tests.support.browser import button, seconds_left, shows
from tests.support.server import ROOT
from tests.support.waiting import eventually


def current(console):
    return console.locator("#current")


def test_start_warns_of_too_few_phones_and_the_keys_lead_the_room(venue):
    room = venue.server.open("First.\n\n[silence 10 min]\n\nLast.")
    console = venue.console(room)
    press = console.keyboard.press

    press("Escape")
    press("PageDown")
    shows(console, "0 phones here so far")
    press("PageDown")
    expect(current(console)).to_have_text("First.")
    press("Space")
    expect(current(console)).to_have_text("Silence")
    press("F5")
    shows(console, "On hold")
    held = seconds_left(console)
    press("+")
    eventually(lambda: seconds_left(console) == held + 30)
    press("Escape")
    expect(button(console, "Hold")).to_be_visible()
    press("PageUp")
    expect(current(console)).to_have_text("First.")
    button(console, "Last.").click()
    expect(current(console)).to_have_text("Last.")
    press("e")
    button(console, "End the room").click()

    console.wait_for_url("**/review")


def test_a_frozen_page_wakes_on_the_right_step_and_rings_no_late_bell(venue):
    room = venue.server.open("[silence 6s]\n\n[bell]\n\n[silence 1s]\n\n[silence 10 min]", pace="timed")
    console = venue.console(room)
    button(console, "Sound test").click()
    eventually(lambda: console.evaluate("strikes") == 1)
    room.start()
    expect(current(console)).to_have_text("Silence")

    venue.pass_time(6 + 4 + 1)  # In one leap, as a page that was frozen finds it.

    assert (room.snapshot["step"], seconds_left(console), console.evaluate("strikes")) == (3, 600, 1)


def test_next_pressed_while_offline_is_not_saved_up(venue):
    room = venue.server.open("One.\n\nTwo.\n\nThree.\n\nFour.").start()
    console = venue.console(room)
    venue.server.kill()
    shows(console, "Reconnecting")

    for _ in range(3):
        button(console, "Next").click()
    shows(console, "That press did not reach the room.")
    venue.server.start()
    expect(console.get_by_text("Reconnecting")).to_be_hidden()
    button(console, "Next").click()

    expect(current(console)).to_have_text("Two.")
    assert room.snapshot["revision"] == 2


def test_i_ring_my_own_keeps_the_speaker_silent(venue):
    room = venue.server.open("Before.\n\n[bell]\n\nAfter.").start()
    console = venue.console(room)
    console.get_by_text("Set up the room").click()
    console.get_by_label("I ring my own").check()

    button(console, "Next").click()
    expect(current(console)).to_contain_text("Bell")
    venue.pass_time(4)

    expect(current(console)).to_have_text("After.")
    assert console.evaluate("strikes") == 0


def test_the_bell_never_clips_and_dies_away_fully(venue):
    page = venue.laptop()
    page.route("/source/**", lambda route: route.fulfill(path=ROOT / route.request.url.partition("/source/")[2]))

    peaks = page.evaluate("""async () => {
      const { strike } = await import("/source/static/shared/bell.js");
      const audio = new OfflineAudioContext(1, 16 * 8000, 8000);
      strike(audio);
      const samples = (await audio.startRendering()).getChannelData(0).map(Math.abs);
      return [0, 4, 13.5, 15].map((second) => Math.max(...samples.slice(second * 8000, (second + 1) * 8000)));
    }""")

    assert 0.2 < peaks[0] < 0.8
    assert peaks[1] > 0.01
    assert peaks[2] < 0.001
    assert peaks[3] == 0


def test_a_question_is_closed_and_read_during_the_workshop_but_not_below_the_minimum(venue):
    room = venue.server.open("[reflect] Well?\n\nThank you.", minimum=2).start()
    console = venue.console(room)
    room.answer(0, "calm")

    def close():
        button(console, "Close and read").click()
        button(console.get_by_role("dialog"), "Close and read").click()

    close()
    button(console, "Wait for more").click()
    room.answer(0, "warm")
    close()

    expect(console.get_by_role("dialog").locator(".reflection")).to_have_count(2)
    console.keyboard.press("PageDown")
    expect(console.get_by_role("dialog")).to_have_count(0)
    assert room.snapshot["step"] == 0
