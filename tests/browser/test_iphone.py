"""An iPhone's rules for sound and files, imitated in Chromium from what WebKit's source says."""

import requests
from playwright.sync_api import expect

from tests.support.browser import PHONE, button, shows
from tests.support.waiting import eventually

IPHONE = """
navigator.audioSession = { type: "auto" };
window.spoken = [];
window.videos = [];
let unlocked = false;
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [
  ["Albert", "speech.synthesis.voice"], ["Eddy", "eloquence.en-US"], ["Samantha", "voice.compact.en-US"],
].map(([name, family]) => (
  { name, voiceURI: `com.apple.${family}.${name}`, lang: "en-US", localService: true, default: true }));
speechSynthesis.speak = ({ voice, text }) => {
  unlocked ||= ["click", "input"].includes(window.event?.type);
  if (unlocked && text) spoken.push(`${voice.name}: ${text}`);
};
HTMLMediaElement.prototype.play = async () => videos.push(navigator.audioSession?.type);
"""
NO_SOUND_DEVICE = "AudioContext.prototype.resume = () => new Promise(() => {});"


def take_home(venue, room, folder, **options):
    (folder / "home.html").write_bytes(requests.get(f"{venue.server.url}/r/{room.code}/take-home").content)
    home = venue.device(PHONE, **options)
    home.goto((folder / "home.html").as_uri())
    return home


def test_a_voice_chosen_in_the_lobby_speaks_later_and_again_after_a_reload_and_a_tap(venue):
    room = venue.server.open("Let it be.\n\nThis is the end.")
    phone = venue.phone(room, script=IPHONE)
    button(phone, "Settings").click()
    phone.get_by_label("Read the words aloud").check()

    room.start()

    eventually(lambda: phone.evaluate("spoken") == ["Samantha: Let it be."])
    phone.reload()
    phone.get_by_text("Tap once to allow sound").click()
    room.do("next")
    eventually(lambda: phone.evaluate("spoken")[-1:] == ["Samantha: This is the end."])


def test_the_owners_music_plays_on_until_they_ask_for_the_bell(venue):
    phone = venue.phone(venue.server.open("Hello."), script=IPHONE)
    button(phone, "Settings").click()
    assert phone.evaluate("videos") == ["ambient"]
    sessions = []

    for wanted in (True, False):
        phone.get_by_label("Ring the bell on this device").set_checked(wanted)
        sessions.append(phone.evaluate("navigator.audioSession.type"))

    assert sessions == ["playback", "ambient"]


def test_an_iphone_too_old_to_mix_sound_plays_no_video(venue):
    old = {"script": IPHONE + "delete navigator.audioSession;", "user_agent": "Mozilla/5.0 (iPhone)"}
    phone = venue.phone(venue.server.open("Hello."), **old)

    button(phone, "Settings").click()

    assert phone.evaluate("videos") == []


def test_the_take_home_speaks_and_begins_even_if_the_bell_never_can(venue, tmp_path):
    room = venue.server.open("[silence 1s]\n\nLet it be.\n\n[silence 10 min]")
    home = take_home(venue, room, tmp_path, script=IPHONE + NO_SOUND_DEVICE)
    home.get_by_label("Read the words aloud").check()

    button(home, "Begin").click()
    venue.pass_time(1)

    eventually(lambda: home.evaluate("spoken") == ["Samantha: Let it be."])
    assert home.evaluate("navigator.audioSession.type") == "playback"


def test_the_take_home_reads_whole_with_no_javascript(venue, tmp_path):
    room = venue.server.open("## Arriving\nLet it be.\n\n[silence 90s]\n\n[bell]\n\n[poll] Which?\n- Rest\n- Play")

    home = take_home(venue, room, tmp_path, java_script_enabled=False)

    for text in ("Arriving", "Let it be.", "Silence · 1:30", "Bell", "Which?", "Rest", "Open this file in a browser"):
        shows(home, text)
    expect(home.get_by_role("button")).to_have_count(0)
